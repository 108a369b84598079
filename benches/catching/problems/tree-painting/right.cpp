// Each node goes to the nearer player, and to the first if both are as near.
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<vector<int>> neighbours(n + 1);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        neighbours[u].push_back(v);
        neighbours[v].push_back(u);
    }
    vector<int> owner(n + 1), order = {1, n};
    owner[1] = 1;
    owner[n] = -1;
    int lead = 0;
    for (size_t i = 0; i < order.size(); i++) {
        int node = order[i];
        lead += owner[node];
        for (int next : neighbours[node]) {
            if (owner[next] != 0) continue;
            owner[next] = owner[node];
            order.push_back(next);
        }
    }
    puts(lead > 0 ? "First" : "Second");
}
