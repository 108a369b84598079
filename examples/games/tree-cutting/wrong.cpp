// Wrong: branches add up by XOR.
#include <bits/stdc++.h>
using namespace std;

vector<vector<int>> adjacent;

int grundy(int node, int parent) {
    int value = 0;
    for (int next : adjacent[node])
        if (next != parent) value |= grundy(next, node) + 1;
    return value;
}

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int n;
        cin >> n;
        adjacent.assign(n + 1, {});
        for (int a, b; --n && cin >> a >> b;) adjacent[a].push_back(b), adjacent[b].push_back(a);
        puts(grundy(1, 0) ? "First" : "Second");
    }
}
