// Takes every edge to lead to a higher vertex.
#include <cstdio>
#include <vector>

int main() {
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    std::vector<std::vector<int>> targets(n + 1);
    for (int from, to; m-- > 0 && scanf("%d %d", &from, &to) == 2;) targets[from].push_back(to);
    std::vector<bool> wins(n + 1);
    for (int from = n; from >= 1; from--)
        for (int to : targets[from])
            if (!wins[to]) wins[from] = true;
    puts(wins[1] ? "First" : "Second");
}
