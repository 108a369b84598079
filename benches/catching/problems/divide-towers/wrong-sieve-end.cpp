// Wrong: the sieve stops one short of the greatest height.
#include <cstdio>

const int TOP = 1000000;
char factors[TOP + 5];

int main() {
    for (int p = 2; p < TOP; p++) {
        if (factors[p]) continue;
        for (int k = 1; k * p < TOP; k++) factors[k * p] = factors[k] + 1;
    }
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n, value = 0;
        scanf("%d", &n);
        while (n--) {
            int height;
            scanf("%d", &height);
            value ^= factors[height];
        }
        puts(value ? "1" : "2");
    }
}
