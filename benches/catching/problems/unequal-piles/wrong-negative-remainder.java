// Wrong: the number of moves overflows an int, and an odd negative number leaves -1, not 1.
import java.io.*;
import java.util.*;

class Main {
    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int n = (int) in.nval;
        Set<Integer> seen = new HashSet<>();
        int moves = 0, twin = -1;
        for (int i = 0; i < n; i++) {
            in.nextToken();
            int pile = (int) in.nval;
            if (!seen.add(pile)) twin = pile;
            moves += pile - i;
        }
        boolean stuck = seen.size() < n - 1 || twin == 0 || seen.contains(twin - 1);
        System.out.println(!stuck && moves % 2 == 1 ? "First" : "Second");
    }
}
