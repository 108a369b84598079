// Wrong: the memo is keyed by whole substrings, which do not fit in memory for the longest strings.
import java.util.*;

class Main {
    static Map<String, Integer> memo = new HashMap<>();

    static int outcome(String rest, char alice, char bob) {
        int later = best(rest);
        return later != 0 ? later : Integer.signum(bob - alice);
    }

    static int best(String s) {
        int n = s.length();
        if (n == 0) return 0;
        Integer known = memo.get(s);
        if (known != null) return known;
        char first = s.charAt(0), last = s.charAt(n - 1);
        String middle = s.substring(1, n - 1);
        int left = Math.min(outcome(s.substring(2), first, s.charAt(1)), outcome(middle, first, last));
        int right = Math.min(outcome(s.substring(0, n - 2), last, s.charAt(n - 2)), outcome(middle, last, first));
        int result = Math.max(left, right);
        memo.put(s, result);
        return result;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            in.nextInt();
            memo.clear();
            int result = best(in.next());
            System.out.println(result > 0 ? "Alice" : result < 0 ? "Bob" : "Draw");
        }
    }
}
