// Wrong: powers of two are told by a quotient of logarithms, which is not whole for one of them.
import java.util.*;

class Main {
    static final Map<Integer, Boolean> memo = new HashMap<>();

    static boolean isPrime(int n) {
        for (int d = 2; d * d <= n; d++)
            if (n % d == 0) return false;
        return true;
    }

    static boolean wins(int n) {
        if (n == 1) return false;
        if (n == 2 || n % 2 == 1) return true;
        double exponent = Math.log(n) / Math.log(2);
        if (exponent == Math.floor(exponent)) return false;
        return n % 4 == 0 || !isPrime(n / 2);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--)
            System.out.println(memo.computeIfAbsent(in.nextInt(), Main::wins) ? "First" : "Second");
    }
}
