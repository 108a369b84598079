// Wrong: the lead may pass 2^31.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto &item : a) cin >> item;
    vector<long long> lead = a;
    for (int span = 1; span < n; span++)
        for (int i = 0; i + span < n; i++) lead[i] = max(a[i] - lead[i + 1], a[i + span] - lead[i]);
    cout << int(lead[0]) << "\n";
}
