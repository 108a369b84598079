// Wrong: the table has 1000 columns but is indexed from 1, so the longest rows run past it.
import java.util.*;

class Main {
    static int[][] lead = new int[1000][1000];

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        int[] prefix = new int[n + 1];
        for (int i = 1; i <= n; i++) prefix[i] = prefix[i - 1] + in.nextInt();
        for (int l = n - 1; l >= 1; l--) {
            for (int r = l + 1; r <= n; r++) {
                int dropLeft = prefix[r] - prefix[l] - lead[l + 1][r];
                int dropRight = prefix[r - 1] - prefix[l - 1] - lead[l][r - 1];
                lead[l][r] = Math.max(dropLeft, dropRight);
            }
        }
        System.out.println(lead[1][n]);
    }
}
