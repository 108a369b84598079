// Wrong: the search for the best lead starts from -100000, and a lead can be lower.
import java.io.*;

class Main {
    static final int INFINITY = 100000;

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int n = (int) in.nval;
        int[] a = new int[n];
        for (int i = 0; i < n; i++) {
            in.nextToken();
            a[i] = (int) in.nval;
        }
        long[] lead = new long[n + 1];
        for (int i = n - 1; i >= 0; i--) {
            long taken = 0;
            lead[i] = -INFINITY;
            for (int j = i; j < Math.min(n, i + 3); j++) {
                taken += a[j];
                lead[i] = Math.max(lead[i], taken - lead[j + 1]);
            }
        }
        System.out.println(lead[0] > 0 ? "Alice" : lead[0] < 0 ? "Bob" : "Tie");
    }
}
