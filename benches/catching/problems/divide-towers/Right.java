import java.util.Scanner;

public class Right {
    static final int TOP = 1000000;

    public static void main(String[] args) {
        byte[] factors = new byte[TOP + 1];
        for (int p = 2; p <= TOP; p++) {
            if (factors[p] > 0) continue;
            for (long power = p; power <= TOP; power *= p)
                for (int multiple = (int) power; multiple <= TOP; multiple += power) factors[multiple]++;
        }
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            int value = 0;
            for (int n = in.nextInt(); n > 0; n--) value ^= factors[in.nextInt()];
            System.out.println(value != 0 ? 1 : 2);
        }
    }
}
