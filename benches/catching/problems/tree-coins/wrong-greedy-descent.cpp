// Wrong: only paths that turn on the way from the root to its largest subtrees are measured.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const int MOST = 200005;
vector<int> adjacent[MOST];
int nodes[MOST], height[MOST], through[MOST], heavy[MOST];

void measure(int node, int parent) {
    nodes[node] = 1;
    for (int next : adjacent[node]) {
        if (next == parent) continue;
        measure(next, node);
        nodes[node] += nodes[next];
        through[node] = max(through[node], height[node] + height[next] + 1);
        height[node] = max(height[node], height[next] + 1);
        if (nodes[next] > nodes[heavy[node]]) heavy[node] = next;
    }
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int a, b;
        scanf("%d %d", &a, &b);
        adjacent[a].push_back(b);
        adjacent[b].push_back(a);
    }
    measure(1, 0);
    int diameter = 0;
    for (int node = 1; node; node = heavy[node]) diameter = max(diameter, through[node]);
    puts(diameter % 3 == 1 ? "Second" : "First");
}
