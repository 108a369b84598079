#include <cstdio>
#include <vector>

int main() {
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    std::vector<std::vector<int>> sources(n + 1);
    std::vector<int> open_edges(n + 1), settled;
    for (int from, to; m-- > 0 && scanf("%d %d", &from, &to) == 2;) {
        sources[to].push_back(from);
        open_edges[from]++;
    }
    for (int vertex = 1; vertex <= n; vertex++)
        if (open_edges[vertex] == 0) settled.push_back(vertex);
    std::vector<bool> wins(n + 1);
    for (size_t at = 0; at < settled.size(); at++)
        for (int from : sources[settled[at]]) {
            if (!wins[settled[at]]) wins[from] = true;
            if (--open_edges[from] == 0) settled.push_back(from);
        }
    puts(wins[1] ? "First" : "Second");
}
