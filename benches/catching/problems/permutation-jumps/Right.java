import java.io.*;
import java.util.*;

public class Right {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine());
        int[] a = Arrays.stream(in.readLine().split(" ")).mapToInt(Integer::parseInt).toArray();
        Integer[] order = new Integer[n];
        Arrays.setAll(order, i -> i);
        Arrays.sort(order, (i, j) -> a[j] - a[i]);
        BitSet wins = new BitSet(n);
        for (int cell : order)
            for (int step : new int[] {-a[cell], a[cell]})
                for (int other = cell + step; other >= 0 && other < n; other += step)
                    if (a[other] > a[cell] && !wins.get(other)) wins.set(cell);
        System.out.println(wins.cardinality());
    }
}
