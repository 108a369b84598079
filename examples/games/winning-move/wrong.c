// Wrong: it takes the XOR of the piles, though the move must flip those bits of one pile.
#include <stdio.h>

int main(void) {
    int cases, n, piles[3];
    scanf("%d", &cases);
    while (cases--) {
        int sum = 0, chosen = 0;
        scanf("%d", &n);
        for (int at = 0; at < n; at++) {
            scanf("%d", &piles[at]);
            sum ^= piles[at];
        }
        for (int at = 0; at < n; at++)
            if ((piles[at] ^ sum) < piles[at]) chosen = at;
        if (sum == 0) puts("Second");
        else printf("First %d %d\n", chosen + 1, sum);
    }
}
