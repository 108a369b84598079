// Wrong: a total that needs every number is taken to be out of reach.
import java.util.*;

class Main {
    static int m;
    static Boolean[] memo;

    static boolean wins(int used, int missing) {
        if (missing <= 0) return false;
        if (memo[used] != null) return memo[used];
        for (int i = m - 1; i >= 0; i--) {
            if ((used >> i & 1) == 0 && !wins(used | 1 << i, missing - i - 1)) return memo[used] = true;
        }
        return memo[used] = false;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            m = in.nextInt();
            int target = in.nextInt();
            memo = new Boolean[1 << m];
            System.out.println(m * (m + 1) / 2 > target && wins(0, target));
        }
    }
}
