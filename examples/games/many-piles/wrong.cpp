// Wrong: it keeps only 32 bits.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int n;
        int nim_sum = 0;
        cin >> n;
        for (long long pile; n-- && cin >> pile;) nim_sum ^= pile;
        puts(nim_sum ? "First" : "Second");
    }
}
