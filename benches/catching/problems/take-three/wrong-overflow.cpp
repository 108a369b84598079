// Wrong: a player's share is kept in an int, which a long row of large numbers overflows.
#include <algorithm>
#include <cstdio>
using namespace std;

int a[50005], share[50005];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    long long total = 0;
    for (int i = n - 1; i >= 0; i--) {
        total += a[i];
        share[i] = total - min({share[i + 1], share[i + 2], share[i + 3]});
    }
    long long alice = share[0], bob = total - alice;
    puts(alice > bob ? "Alice" : alice < bob ? "Bob" : "Tie");
}
