#include <cstdio>

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n, nim_sum = 0;
        scanf("%d", &n);
        for (int place = 0, coins; place < n; place++) {
            scanf("%d", &coins);
            if (coins % 2 == 1) nim_sum ^= place;
        }
        puts(nim_sum ? "First" : "Second");
    }
}
