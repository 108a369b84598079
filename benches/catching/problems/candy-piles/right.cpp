// The sorted piles form a staircase, and the verdict is the same all along its diagonal.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> a(n);
    for (int &pile : a) scanf("%d", &pile);
    sort(a.rbegin(), a.rend());
    int corner = 0;
    while (corner + 1 < n && a[corner + 1] > corner + 1) corner++;
    int above = a[corner] - corner - 1, beside = 0;
    for (int i = corner + 1; i < n && a[i] > corner; i++) beside++;
    puts(above % 2 || beside % 2 ? "First" : "Second");
}
