// Wrong: the first player is given the win when both paint exactly half of the tree.
#include <cstdio>
#include <vector>
using namespace std;

vector<int> neighbours[100005];
int from_first[100005], from_second[100005];

void measure(int node, int parent, int *distance) {
    for (int next : neighbours[node]) {
        if (next == parent) continue;
        distance[next] = distance[node] + 1;
        measure(next, node, distance);
    }
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        neighbours[u].push_back(v);
        neighbours[v].push_back(u);
    }
    measure(1, 0, from_first);
    measure(n, 0, from_second);
    int painted = 0;
    for (int node = 1; node <= n; node++) painted += from_first[node] <= from_second[node];
    puts(painted >= (n + 1) / 2 ? "First" : "Second");
}
