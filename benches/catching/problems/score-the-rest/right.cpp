// The best lead on each part of the row, by length.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> prefix(n + 1), lead(n);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &prefix[i]);
        prefix[i] += prefix[i - 1];
    }
    for (int length = 2; length <= n; length++) {
        for (int l = 0, r = length; r <= n; l++, r++) {
            lead[l] = max(prefix[r] - prefix[l + 1] - lead[l + 1], prefix[r - 1] - prefix[l] - lead[l]);
        }
    }
    printf("%d\n", lead[0]);
}
