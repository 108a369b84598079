// Wrong: a depth and a node are packed into one int, which overflows from a depth of 8192.
import java.io.*;
import java.util.*;

class Main {
    static final int BITS = 18, MASK = (1 << BITS) - 1;
    static final StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static final List<List<Integer>> adjacent = new ArrayList<>();

    static int readInt() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static int farthest(int from) {
        boolean[] seen = new boolean[adjacent.size()];
        Deque<Integer> queue = new ArrayDeque<>(List.of(from));
        seen[from] = true;
        int best = from;
        while (!queue.isEmpty()) {
            int packed = queue.poll();
            best = Math.max(best, packed);
            for (int next : adjacent.get(packed & MASK))
                if (!seen[next]) {
                    seen[next] = true;
                    queue.add(((packed >> BITS) + 1) << BITS | next);
                }
        }
        return best;
    }

    public static void main(String[] args) throws IOException {
        int n = readInt();
        for (int i = 0; i <= n; i++) adjacent.add(new ArrayList<>());
        for (int i = 1; i < n; i++) {
            int a = readInt(), b = readInt();
            adjacent.get(a).add(b);
            adjacent.get(b).add(a);
        }
        int diameter = farthest(farthest(1) & MASK) >> BITS;
        System.out.println(diameter % 3 == 1 ? "Second" : "First");
    }
}
