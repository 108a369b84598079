// The first player's balance, row by row: a square's colour tells who enters it and who leaves it.
import java.io.*;
import java.util.*;

class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer line = new StringTokenizer(in.readLine());
        int h = Integer.parseInt(line.nextToken()), w = Integer.parseInt(line.nextToken());
        String[] board = new String[h];
        for (int y = 0; y < h; y++) board[y] = in.readLine();
        int[] balance = new int[w];
        for (int y = h - 1; y >= 0; y--) {
            for (int x = w - 1; x >= 0; x--) {
                boolean firstLeaves = (y + x) % 2 == 0;
                if (x < w - 1) {
                    int right = balance[x + 1];
                    boolean better = firstLeaves ? right > balance[x] : right < balance[x];
                    if (y == h - 1 || better) balance[x] = right;
                }
                if (y + x > 0) balance[x] += (board[y].charAt(x) == '+') == firstLeaves ? -1 : 1;
            }
        }
        System.out.println(balance[0] > 0 ? "First" : balance[0] < 0 ? "Second" : "Draw");
    }
}
