// Wrong: only four binary columns are counted, and a height can have 19 prime factors.
import java.util.*;

class Main {
    static int factors(int height) {
        int count = 0;
        for (int d = 2; d * d <= height; d++)
            for (; height % d == 0; height /= d) count++;
        return height > 1 ? count + 1 : count;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            int[] column = new int[4];
            for (int n = in.nextInt(); n > 0; n--) {
                int pile = factors(in.nextInt());
                for (int bit = 0; bit < column.length; bit++) column[bit] += pile >> bit & 1;
            }
            System.out.println(Arrays.stream(column).allMatch(ones -> ones % 2 == 0) ? 2 : 1);
        }
    }
}
