// Nim on the numbers of prime factors.
#include <cstdio>

int factors(int height) {
    int count = 0;
    for (int d = 2; d * d <= height; d++)
        for (; height % d == 0; height /= d) count++;
    return count + (height > 1);
}

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n, value = 0;
        scanf("%d", &n);
        while (n--) {
            int height;
            scanf("%d", &height);
            value ^= factors(height);
        }
        puts(value ? "1" : "2");
    }
}
