// Wrong: where both ends are equal it tries only the left one, as if the choice made no difference.
#include <algorithm>
#include <cstdio>
using namespace std;

int a[1005], prefix[1005], memo[1005][1005];

int lead(int l, int r) {
    if (l == r) return 0;
    int &best = memo[l][r];
    if (best > 0) return best;
    best = prefix[r] - prefix[l] - lead(l + 1, r);
    if (a[l] != a[r]) best = max(best, prefix[r - 1] - prefix[l - 1] - lead(l, r - 1));
    return best;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &a[i]);
        prefix[i] = prefix[i - 1] + a[i];
    }
    printf("%d\n", lead(1, n));
}
