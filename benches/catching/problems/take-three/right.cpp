// The best lead on each suffix.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> a(n);
    for (int &value : a) scanf("%d", &value);
    vector<long long> lead(n + 1);
    for (int i = n - 1; i >= 0; i--) {
        long long taken = 0;
        lead[i] = LLONG_MIN;
        for (int j = i; j < min(n, i + 3); j++) {
            taken += a[j];
            lead[i] = max(lead[i], taken - lead[j + 1]);
        }
    }
    puts(lead[0] > 0 ? "Alice" : lead[0] < 0 ? "Bob" : "Tie");
}
