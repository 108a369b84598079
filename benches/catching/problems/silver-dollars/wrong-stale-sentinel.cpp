// Wrong: the extra coin for an odd n is taken to be 0, but an earlier case may have left a value there.
#include <algorithm>
#include <cstdio>
using namespace std;

int square[1005];

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &square[i]);
        if (n % 2) n++;
        sort(square, square + n);
        int value = 0;
        for (int i = 0; i < n; i += 2) value ^= square[i + 1] - square[i] - 1;
        puts(value ? "First" : "Second");
    }
}
