// Wrong: beside the corner it counts the piles that equal the corner's pile, not all that reach its row.
#include <algorithm>
#include <cstdio>
#include <functional>
using namespace std;

int a[100005];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", &a[i]);
    sort(a + 1, a + n + 1, greater<int>());
    int corner = 1;
    while (a[corner + 1] >= corner + 1) corner++;
    int last = corner;
    while (a[last + 1] == a[corner]) last++;
    bool wins = (a[corner] - corner) % 2 || (last - corner) % 2;
    puts(wins ? "First" : "Second");
}
