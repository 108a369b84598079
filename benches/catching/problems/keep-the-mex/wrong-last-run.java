// Wrong: a run of equal numbers is judged when the next one starts, so the last is never seen to be single.
import java.io.*;
import java.util.*;

class Main {
    static int mex(int[] a) {
        Arrays.sort(a);
        if (a[0] != 0) return 0;
        int singles = 0, run = 1;
        for (int i = 1; i < a.length; i++) {
            if (a[i] == a[i - 1]) {
                run++;
                continue;
            }
            if (run == 1 && ++singles == 2) return a[i - 1];
            if (a[i] > a[i - 1] + 1) return a[i - 1] + 1;
            run = 1;
        }
        return a[a.length - 1] + 1;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        StringBuilder out = new StringBuilder();
        in.nextToken();
        for (int cases = (int) in.nval; cases > 0; cases--) {
            in.nextToken();
            int[] a = new int[(int) in.nval];
            for (int i = 0; i < a.length; i++) {
                in.nextToken();
                a[i] = (int) in.nval;
            }
            out.append(mex(a)).append('\n');
        }
        System.out.print(out);
    }
}
