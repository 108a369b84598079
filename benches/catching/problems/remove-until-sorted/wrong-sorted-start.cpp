// Wrong: the order is tested only after a move, so Alice wins a permutation that is increasing from the start.
#include <cstdio>
#include <cstring>

int n, p[15];
signed char memo[1 << 15];

bool increasing(int left) {
    int previous = 0;
    for (int i = 0; i < n; i++) {
        if (!(left >> i & 1)) continue;
        if (p[i] < previous) return false;
        previous = p[i];
    }
    return true;
}

bool wins(int left) {
    if (memo[left] >= 0) return memo[left];
    bool found = false;
    for (int i = 0; i < n && !found; i++) {
        if (left >> i & 1) found = increasing(left ^ 1 << i) || !wins(left ^ 1 << i);
    }
    memo[left] = found;
    return found;
}

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &p[i]);
        memset(memo, -1, sizeof memo);
        puts(wins((1 << n) - 1) ? "Alice" : "Bob");
    }
}
