// Wrong: two Integer objects are compared with ==, which tells equal values apart from 128 up.
import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            int n = in.nextInt();
            int[] square = new int[n + 1];
            for (int i = 1; i <= n; i++) square[i] = in.nextInt();
            Arrays.sort(square);
            List<Integer> gaps = new ArrayList<>();
            for (int i = n; i > 0; i -= 2) gaps.add(square[i] - square[i - 1] - 1);
            Integer others = gaps.stream().skip(1).reduce(0, (a, b) -> a ^ b);
            System.out.println(others == gaps.get(0) ? "Second" : "First");
        }
    }
}
