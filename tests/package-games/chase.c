#include <stdio.h>

int main(void) {
    int n, count[8], next[8][8], value[8] = {0};
    if (scanf("%d %*d", &n) != 1) return 1;
    for (int from = 0; from < n && scanf("%d", &count[from]) == 1; from++)
        for (int at = 0; at < count[from] && scanf("%d", &next[from][at]) == 1;) at++;
    for (int round = 0; round < n * n; round++) {
        int from = round % n, best = -1;
        for (int at = 0; at < count[from]; at++)
            if (-value[next[from][at]] > best) best = -value[next[from][at]];
        value[from] = best;
    }
    puts(value[0] > 0 ? "First" : value[0] < 0 ? "Second" : "Draw");
}
