// Multiples of 3 pass the turn, so only their parity counts.
#include <cstdio>
#include <cstdlib>

int main() {
    int n, count[3] = {};
    scanf("%d", &n);
    while (n--) {
        int value;
        scanf("%d", &value);
        count[value % 3]++;
    }
    bool wins = count[0] % 2 ? abs(count[1] - count[2]) > 2 : count[1] > 0 && count[2] > 0;
    puts(wins ? "Alice" : "Bob");
}
