// The first player loses at 1, at powers of two from 4 up, and at twice an odd prime.
#include <iostream>
using namespace std;

bool is_prime(int n) {
    for (int d = 2; d * d <= n; d++)
        if (n % d == 0) return false;
    return true;
}

bool wins(int n) {
    if (n == 1) return false;
    if (n == 2 || n % 2) return true;
    if ((n & (n - 1)) == 0) return false;
    return n % 4 == 0 || !is_prime(n / 2);
}

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int n;
        cin >> n;
        cout << (wins(n) ? "First" : "Second") << '\n';
    }
}
