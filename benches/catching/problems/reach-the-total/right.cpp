// A search over the sets of used numbers.
#include <cstdio>
#include <vector>
using namespace std;

int m;
vector<signed char> memo;

bool wins(int used, int missing) {
    if (missing <= 0) return false;
    if (memo[used] >= 0) return memo[used];
    bool found = false;
    for (int i = m - 1; i >= 0 && !found; i--) {
        if (!(used >> i & 1)) found = !wins(used | 1 << i, missing - i - 1);
    }
    memo[used] = found;
    return found;
}

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int target;
        scanf("%d %d", &m, &target);
        memo.assign(1 << m, -1);
        puts(m * (m + 1) / 2 >= target && wins(0, target) ? "true" : "false");
    }
}
