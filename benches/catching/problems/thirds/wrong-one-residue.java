// Wrong: with only one of the residues 1 and 2 present, it forgets that an odd number of passes turns the game.
import java.io.*;

class Main {
    static boolean wins(int zeros, int ones, int twos) {
        if (ones == 0 || twos == 0) return false;
        return zeros % 2 == 0 || Math.abs(ones - twos) > 2;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int n = (int) in.nval;
        int[] count = new int[3];
        for (int i = 0; i < n; i++) {
            in.nextToken();
            count[(int) in.nval % 3]++;
        }
        System.out.println(wins(count[0], count[1], count[2]) ? "Alice" : "Bob");
    }
}
