#include <cstdio>

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n, nim_sum = 0;
        short single_stones = 0;
        scanf("%d", &n);
        for (int i = 0, pile; i < n; i++) {
            scanf("%d", &pile);
            nim_sum ^= pile;
            single_stones += pile == 1;
        }
        bool wins = single_stones == n ? n % 2 == 0 : nim_sum != 0;
        puts(wins ? "First" : "Second");
    }
}
