// Wrong: boxed piles are compared with ==, which fails for equal values above 127.
import java.io.*;
import java.util.*;

class Main {
    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int n = (int) in.nval;
        Integer[] a = new Integer[n];
        for (int i = 0; i < n; i++) {
            in.nextToken();
            a[i] = (int) in.nval;
        }
        Arrays.sort(a, Collections.reverseOrder());
        int side = 1;
        while (side < n && a[side] > side) side++;
        int beside = 0;
        if (side < n && a[side] == side) {
            while (side + beside < n && a[side + beside] == a[side]) beside++;
        }
        boolean wins = (a[side - 1] - side) % 2 == 1 || beside % 2 == 1;
        System.out.println(wins ? "First" : "Second");
    }
}
