// Wrong: the special case for a board without choices walks along the first row, even if it is a single column.
import java.util.*;

class Main {
    static int h, w;
    static String[] board;

    static int gain(int y, int x) {
        return board[y].charAt(x) == '+' ? 1 : -1;
    }

    static int firstLead() {
        int[][] lead = new int[h][w];
        for (int x = w - 2; x >= 0; x--) lead[h - 1][x] = gain(h - 1, x + 1) - lead[h - 1][x + 1];
        if (h == 1 || w == 1) return lead[0][0];
        for (int y = h - 2; y >= 0; y--) {
            lead[y][w - 1] = gain(y + 1, w - 1) - lead[y + 1][w - 1];
            for (int x = w - 2; x >= 0; x--) {
                lead[y][x] = Math.max(gain(y + 1, x) - lead[y + 1][x], gain(y, x + 1) - lead[y][x + 1]);
            }
        }
        return lead[0][0];
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        h = in.nextInt();
        w = in.nextInt();
        board = new String[h];
        for (int y = 0; y < h; y++) board[y] = in.next();
        int result = firstLead();
        System.out.println(result > 0 ? "First" : result < 0 ? "Second" : "Draw");
    }
}
