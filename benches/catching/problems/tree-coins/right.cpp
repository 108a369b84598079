// A move shortens the diameter by 1 or 2.
#include <cstdio>
#include <utility>
#include <vector>
using namespace std;

// The node that is farthest from `from`, and its distance.
pair<int, int> farthest(const vector<vector<int>> &adjacent, int from) {
    vector<int> distance(adjacent.size(), -1), queue{from};
    distance[from] = 0;
    for (size_t i = 0; i < queue.size(); i++)
        for (int next : adjacent[queue[i]])
            if (distance[next] < 0) {
                distance[next] = distance[queue[i]] + 1;
                queue.push_back(next);
            }
    return {queue.back(), distance[queue.back()]};
}

int main() {
    int n;
    scanf("%d", &n);
    vector<vector<int>> adjacent(n + 1);
    for (int i = 1; i < n; i++) {
        int a, b;
        scanf("%d %d", &a, &b);
        adjacent[a].push_back(b);
        adjacent[b].push_back(a);
    }
    int diameter = farthest(adjacent, farthest(adjacent, 1).first).second;
    puts(diameter % 3 == 1 ? "Second" : "First");
}
