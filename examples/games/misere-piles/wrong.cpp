// Wrong: it solves normal play.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int n, nim_sum = 0, largest = 0;
        cin >> n;
        for (int pile; n-- && cin >> pile;) nim_sum ^= pile, largest = max(largest, pile);
        puts(nim_sum ? "First" : "Second");
    }
}
