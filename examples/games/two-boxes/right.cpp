#include <cstdio>

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n, nim_sum = 0;
        scanf("%d", &n);
        for (int i = 0, coins; i < n; i++) {
            scanf("%d", &coins);
            if (i / 2 % 2 == 1) nim_sum ^= coins;
        }
        puts(nim_sum ? "First" : "Second");
    }
}
