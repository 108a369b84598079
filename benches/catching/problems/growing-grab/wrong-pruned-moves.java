// Wrong: only the twelve shortest and the twelve longest moves are tried.
import java.util.Scanner;

class Main {
    static int n;
    static int[] rest;
    static int[][] memo;

    static int share(int first, int most) {
        if (first + 2 * most >= n) return rest[first];
        if (memo[first][most] > 0) return memo[first][most];
        int best = 0;
        for (int taken = 1; taken <= 2 * most; taken++) {
            if (taken > 12 && taken <= 2 * most - 12) continue;
            best = Math.max(best, rest[first] - share(first + taken, Math.max(most, taken)));
        }
        return memo[first][most] = best;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        rest = new int[n + 1];
        memo = new int[n][n];
        for (int i = 0; i < n; i++) rest[i] = in.nextInt();
        for (int i = n - 1; i >= 0; i--) rest[i] += rest[i + 1];
        System.out.println(share(0, 1));
    }
}
