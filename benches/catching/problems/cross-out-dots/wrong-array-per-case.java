// Wrong: every case allocates an array for the longest string, which is too slow for many short cases.
import java.io.*;
import java.util.*;

class Main {
    static final int LONGEST = 300005;

    static boolean wins(int a, int b, String s) {
        int[] runs = new int[LONGEST];
        int last = 0;
        for (char cell : s.toCharArray()) {
            if (cell == '.') runs[last]++;
            else last++;
        }
        int usable = 0, splittable = 0, longest = 0;
        for (int i = 0; i <= last; i++) {
            if (runs[i] < b) continue;
            if (runs[i] < a) return false;
            usable++;
            if (runs[i] >= 2 * b) splittable++;
            longest = Math.max(longest, runs[i]);
        }
        if (splittable > 1) return false;
        for (int left = 0, right = longest - a; left <= right; left++, right--) {
            if (right >= 2 * b || (left >= b && left < a) || (right >= b && right < a)) continue;
            int moves = usable - 1 + (left >= a ? 1 : 0) + (right >= a ? 1 : 0);
            if (moves % 2 == 0) return true;
        }
        return false;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder out = new StringBuilder();
        for (int cases = Integer.parseInt(in.readLine().trim()); cases > 0; cases--) {
            StringTokenizer line = new StringTokenizer(in.readLine());
            int a = Integer.parseInt(line.nextToken()), b = Integer.parseInt(line.nextToken());
            out.append(wins(a, b, in.readLine().trim()) ? "YES\n" : "NO\n");
        }
        System.out.print(out);
    }
}
