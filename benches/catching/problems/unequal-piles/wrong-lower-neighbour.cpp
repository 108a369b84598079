// Wrong: it misses that taking from one of two equal piles can make it equal to a third.
#include <algorithm>
#include <cstdio>
using namespace std;

int a[100005];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    sort(a, a + n);
    int twins = 0;
    long long moves = a[0];
    for (int i = 1; i < n; i++) {
        twins += a[i] == a[i - 1];
        moves += a[i] - i;
    }
    bool stuck = twins > 1 || (n > 1 && a[1] == 0);
    puts(!stuck && moves % 2 == 1 ? "First" : "Second");
}
