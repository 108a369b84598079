// Wrong: the cell with 1 is counted as a win since it can jump to n, though it may be the only cell.
import java.io.*;

class Main {
    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int n = (int) in.nval;
        int[] cell = new int[n + 1];
        for (int i = 0; i < n; i++) {
            in.nextToken();
            cell[(int) in.nval] = i;
        }
        boolean[] loses = new boolean[n];
        int winning = 1;
        for (int number = n; number > 1; number--) {
            boolean wins = false;
            for (int other = cell[number] % number; other < n; other += number) wins |= loses[other];
            loses[cell[number]] = !wins;
            if (wins) winning++;
        }
        System.out.println(winning);
    }
}
