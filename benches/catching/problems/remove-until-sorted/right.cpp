// A table over the sets of places that are left.
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n;
        scanf("%d", &n);
        vector<int> p(n);
        for (int &value : p) scanf("%d", &value);
        vector<char> wins(1 << n);
        for (int left = 1; left < 1 << n; left++) {
            bool increasing = true, good_move = false;
            int previous = 0;
            for (int i = 0; i < n; i++) {
                if (!(left >> i & 1)) continue;
                if (p[i] < previous) increasing = false;
                previous = p[i];
                if (!wins[left ^ 1 << i]) good_move = true;
            }
            wins[left] = !increasing && good_move;
        }
        puts(wins.back() ? "Alice" : "Bob");
    }
}
