// A table over the sets of used numbers, from the fullest down.
import java.util.*;

class Main {
    static boolean firstWins(int m, int target) {
        int all = (1 << m) - 1;
        int[] sum = new int[all + 1];
        for (int used = 1; used <= all; used++) {
            sum[used] = sum[used & (used - 1)] + Integer.numberOfTrailingZeros(used) + 1;
        }
        if (sum[all] < target) return false;
        boolean[] wins = new boolean[all + 1];
        for (int used = all; used >= 0; used--) {
            if (sum[used] >= target) continue;
            for (int free = all ^ used; free != 0 && !wins[used]; free &= free - 1) {
                wins[used] = !wins[used | Integer.lowestOneBit(free)];
            }
        }
        return wins[0];
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            System.out.println(firstWins(in.nextInt(), in.nextInt()));
        }
    }
}
