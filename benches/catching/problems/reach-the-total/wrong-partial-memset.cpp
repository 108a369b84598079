// Wrong: memset is given a number of entries, not of bytes, so part of the memo survives from an earlier case.
#include <cstdio>
#include <cstring>

int m, memo[1 << 20];

bool wins(int used, int missing) {
    if (memo[used] != 0) return memo[used] > 0;
    for (int number = m; number >= 1; number--) {
        int bit = 1 << (number - 1);
        if (used & bit) continue;
        if (number >= missing || !wins(used | bit, missing - number)) {
            memo[used] = 1;
            return true;
        }
    }
    memo[used] = -1;
    return false;
}

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int target;
        scanf("%d %d", &m, &target);
        memset(memo, 0, 1 << m);
        puts(m * (m + 1) / 2 >= target && wins(0, target) ? "true" : "false");
    }
}
