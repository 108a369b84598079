// The mover's share for each suffix and each largest move so far.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> rest(n + 1);
    for (int i = 0; i < n; i++) cin >> rest[i];
    vector<vector<int>> share(n + 1, vector<int>(n + 1));
    for (int i = n - 1; i >= 0; i--) {
        rest[i] += rest[i + 1];
        for (int most = 1; most <= n; most++)
            for (int taken = 1; taken <= min(2 * most, n - i); taken++)
                share[i][most] = max(share[i][most], rest[i] - share[i + taken][max(most, taken)]);
    }
    cout << share[0][1] << '\n';
}
