#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, k;
    cin >> n >> k;
    vector<int> takes(k);
    for (int &taken : takes) cin >> taken;
    string outcome(n + 1, 'L');
    for (int pile = 0; pile <= n; pile++) {
        if (outcome[pile] == 'W') continue;
        for (int taken : takes) {
            if (pile + taken > n) continue;
            outcome[pile + taken] = 'W';
        }
    }
    cout << outcome.substr(1) << "\n";
}
