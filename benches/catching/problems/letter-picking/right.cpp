// Alice's outcome on each substring of even length: 1, 0 or -1.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int outcome(int later, char alice, char bob) {
    return later != 0 ? later : (alice < bob) - (alice > bob);
}

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int n;
        string s;
        cin >> n >> s;
        vector<int> best(n + 1);
        for (int length = 2; length <= n; length += 2) {
            for (int l = 0, r = length - 1; r < n; l++, r++) {
                int left = min(outcome(best[l + 2], s[l], s[l + 1]), outcome(best[l + 1], s[l], s[r]));
                int right = min(outcome(best[l], s[r], s[r - 1]), outcome(best[l + 1], s[r], s[l]));
                best[l] = max(left, right);
            }
        }
        cout << (best[0] > 0 ? "Alice" : best[0] < 0 ? "Bob" : "Draw") << "\n";
    }
}
