#include <cstdio>

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n, with_bit[30] = {};
        scanf("%d", &n);
        for (int i = 0, pile; i < n; i++) {
            scanf("%d", &pile);
            for (int bit = 0; bit < 30; bit++) with_bit[bit] += pile >> bit & 1;
        }
        bool wins = false;
        for (int count : with_bit) wins |= count % 3 != 0;
        puts(wins ? "First" : "Second");
    }
}
