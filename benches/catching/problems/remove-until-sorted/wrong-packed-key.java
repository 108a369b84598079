// Wrong: the memo's key packs four bits for each number into an int, which keeps only the last eight.
import java.util.*;

class Main {
    static Map<Integer, Boolean> memo = new HashMap<>();

    static boolean wins(List<Integer> row) {
        int key = 0, previous = 0;
        boolean increasing = true;
        for (int value : row) {
            key = key << 4 | value;
            if (value < previous) increasing = false;
            previous = value;
        }
        if (increasing) return false;
        Boolean known = memo.get(key);
        if (known != null) return known;
        boolean found = false;
        for (int i = 0; i < row.size() && !found; i++) {
            int removed = row.remove(i);
            found = !wins(row);
            row.add(i, removed);
        }
        memo.put(key, found);
        return found;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            List<Integer> row = new ArrayList<>();
            for (int n = in.nextInt(); n > 0; n--) row.add(in.nextInt());
            memo.clear();
            System.out.println(wins(row) ? "Alice" : "Bob");
        }
    }
}
