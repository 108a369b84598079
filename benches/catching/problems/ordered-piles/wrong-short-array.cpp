// Wrong: the array holds 10^5 piles, half of what a case may have.
#include <iostream>
using namespace std;

int piles[100005];

int main() {
    ios::sync_with_stdio(false);
    int cases;
    cin >> cases;
    while (cases--) {
        int n;
        cin >> n;
        for (int i = 0; i < n; i++) {
            int pile;
            cin >> pile;
            piles[i] = pile;
        }
        bool wins = false;
        for (int i = n - 1; i >= 0; i--) wins = piles[i] > 1 || !wins;
        cout << (wins ? "First" : "Second") << '\n';
    }
}
