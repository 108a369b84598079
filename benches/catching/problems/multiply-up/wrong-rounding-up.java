// Wrong: n / 18 is rounded up by adding 1, even where it is whole.
import java.util.Scanner;

class Main {
    static boolean wins(long n) {
        if (n <= 18) return n <= 9;
        return wins(n / 18 + 1);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--)
            System.out.println(wins(in.nextLong()) ? "Stan" : "Ollie");
    }
}
