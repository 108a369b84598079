// Wrong: palindromes are told by masks in a long, whose shifts wrap round after 64 bits.
import java.io.*;

class Main {
    static String verdict(int n, String bits) {
        long left = 0, right = 0;
        for (int i = 0; i < n / 2; i++) {
            if (bits.charAt(i) == '0') left ^= 1L << i;
            if (bits.charAt(n - 1 - i) == '0') right ^= 1L << i;
        }
        long zeros = bits.chars().filter(bit -> bit == '0').count();
        boolean middle = n % 2 == 1 && bits.charAt(n / 2) == '0';
        if (zeros == 0) return "DRAW";
        if (left == right) return middle && zeros > 1 ? "ALICE" : "BOB";
        return middle && zeros == 2 ? "DRAW" : "ALICE";
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (int cases = Integer.parseInt(in.readLine()); cases > 0; cases--) {
            int n = Integer.parseInt(in.readLine());
            System.out.println(verdict(n, in.readLine()));
        }
    }
}
