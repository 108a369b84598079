// Wrong: the table has room for 499 pairs of a kind, and the longest strings have 500.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

const int PAIRS = 500;
// What the mover pays beyond the other, by pairs of zeros, unequal pairs, a middle zero and a reversal just made.
short loss[PAIRS][PAIRS][2][2];

void fill_in(int both, int one, int middle, int reversed) {
    if (both + one + middle == 0) return;
    int best = 10000;
    if (both) best = min(best, 1 - loss[both - 1][one + 1][middle][0]);
    if (one) best = min(best, 1 - loss[both][one - 1][middle][0]);
    if (middle) best = min(best, 1 - loss[both][one][0][0]);
    if (one && !reversed) best = min(best, -loss[both][one][middle][1]);
    loss[both][one][middle][reversed] = best;
}

int main() {
    ios::sync_with_stdio(false);
    for (int both = 0; both < PAIRS; both++)
        for (int one = 0; both + one < PAIRS; one++)
            for (int middle : {0, 1})
                for (int reversed : {1, 0}) fill_in(both, one, middle, reversed);
    int cases;
    cin >> cases;
    while (cases--) {
        int n, both = 0, one = 0;
        string bits;
        cin >> n >> bits;
        for (int i = 0; i < n / 2; i++) {
            if (bits[i] != bits[n - 1 - i]) one++;
            else if (bits[i] == '0') both++;
        }
        int result = loss[both][one][n % 2 && bits[n / 2] == '0'][0];
        cout << (result < 0 ? "ALICE" : result > 0 ? "BOB" : "DRAW") << '\n';
    }
}
