// Wrong: the count of opening ones runs past n, into piles that an earlier case left in the array.
import java.io.*;

class Main {
    static final StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static final int[] piles = new int[200005];

    static int readInt() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        for (int cases = readInt(); cases > 0; cases--) {
            int n = readInt();
            for (int i = 0; i < n; i++) piles[i] = readInt();
            int ones = 0;
            while (piles[ones] == 1) ones++;
            boolean wins = ones == n ? n % 2 == 1 : ones % 2 == 0;
            System.out.println(wins ? "First" : "Second");
        }
    }
}
