// Wrong: the nodes that are equally far from both players are shared out, though the first gets them all.
import java.io.*;
import java.util.*;

class Main {
    static List<List<Integer>> neighbours = new ArrayList<>();

    static int[] distances(int source) {
        int[] distance = new int[neighbours.size()];
        Arrays.fill(distance, -1);
        distance[source] = 0;
        Deque<Integer> queue = new ArrayDeque<>(List.of(source));
        while (!queue.isEmpty()) {
            int node = queue.poll();
            for (int next : neighbours.get(node)) {
                if (distance[next] >= 0) continue;
                distance[next] = distance[node] + 1;
                queue.add(next);
            }
        }
        return distance;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        in.nextToken();
        int n = (int) in.nval;
        for (int i = 0; i <= n; i++) neighbours.add(new ArrayList<>());
        for (int i = 1; i < n; i++) {
            in.nextToken();
            int u = (int) in.nval;
            in.nextToken();
            int v = (int) in.nval;
            neighbours.get(u).add(v);
            neighbours.get(v).add(u);
        }
        int[] first = distances(1), second = distances(n);
        int lead = 0, shared = 0;
        for (int node = 1; node <= n; node++) {
            if (first[node] < second[node]) lead++;
            else if (first[node] > second[node]) lead--;
            else shared++;
        }
        System.out.println(lead + shared % 2 > 0 ? "First" : "Second");
    }
}
