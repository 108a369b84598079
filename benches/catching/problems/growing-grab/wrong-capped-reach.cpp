// Wrong: the largest move so far is capped at 16, as if good play never went further.
#include <algorithm>
#include <iostream>
using namespace std;

const int CAP = 16;
int rest[105], share[105][CAP + 1];

int main() {
    int n;
    cin >> n;
    for (int i = 0; i < n; i++) cin >> rest[i];
    for (int i = n - 1; i >= 0; i--) {
        rest[i] += rest[i + 1];
        for (int most = 1; most <= CAP; most++)
            for (int taken = 1; taken <= 2 * most && i + taken <= n; taken++) {
                int next = min(CAP, max(most, taken));
                share[i][most] = max(share[i][most], rest[i] - share[i + taken][next]);
            }
    }
    cout << share[0][1] << '\n';
}
