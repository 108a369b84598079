#include <bits/stdc++.h>
using namespace std;

int stake(pair<int, int> item) { return item.first + item.second; }

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int n, lead = 0;
        cin >> n;
        vector<pair<int, int>> items(n);
        for (auto &[a, b] : items) cin >> a >> b;
        sort(items.begin(), items.end(), [](auto x, auto y) { return stake(x) > stake(y); });
        for (int i = 0; i < n; i++) lead += i % 2 ? -items[i].second : items[i].first;
        puts(lead > 0 ? "First" : lead < 0 ? "Second" : "Tie");
    }
}
