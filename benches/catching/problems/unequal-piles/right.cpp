// If there is a first move at all, play ends at the piles 0, 1, 2 and so on.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> a(n);
    for (int &pile : a) scanf("%d", &pile);
    sort(a.begin(), a.end());
    long long moves = 0;
    for (int i = 0; i < n; i++) moves += a[i] - i;
    auto twin = adjacent_find(a.begin(), a.end());
    if (twin != a.end()) --*twin;
    bool stuck = a[0] < 0 || adjacent_find(a.begin(), a.end()) != a.end();
    puts(!stuck && moves % 2 == 1 ? "First" : "Second");
}
