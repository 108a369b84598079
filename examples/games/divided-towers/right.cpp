#include <cstdio>

int prime_factors(int number) {
    int count = 0;
    for (int factor = 2; factor * factor <= number; factor++)
        for (; number % factor == 0; number /= factor) count++;
    return count + (number > 1);
}

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n, nim_sum = 0;
        scanf("%d", &n);
        for (int i = 0, height; i < n; i++) {
            scanf("%d", &height);
            nim_sum ^= prime_factors(height);
        }
        puts(nim_sum ? "First" : "Second");
    }
}
