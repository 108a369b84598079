// Wrong: the search stops at a winning move but has no memo, so an open board takes exponential time.
import java.util.Scanner;

class Main {
    static int h, w;
    static String[] board;

    static boolean isGoodStep(int y, int x) {
        return y < h && x < w && board[y].charAt(x) == '.' && !wins(y, x);
    }

    static boolean wins(int y, int x) {
        return isGoodStep(y + 1, x + 1) || isGoodStep(y + 1, x) || isGoodStep(y, x + 1);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        h = in.nextInt();
        w = in.nextInt();
        board = new String[h];
        for (int y = 0; y < h; y++) board[y] = in.next();
        System.out.println(wins(0, 0) ? "First" : "Second");
    }
}
