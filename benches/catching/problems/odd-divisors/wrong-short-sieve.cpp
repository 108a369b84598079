// Wrong: the table of primes ends at 20000, short of the root of the largest n / 2.
#include <iostream>
#include <vector>
using namespace std;

const int SIEVE = 20000;
vector<int> primes;

bool is_prime(int n) {
    for (int p : primes)
        if (p < n && n % p == 0) return false;
    return true;
}

bool wins(int n) {
    if (n == 1) return false;
    if (n == 2 || n % 2) return true;
    if ((n & (n - 1)) == 0) return false;
    return n % 4 == 0 || !is_prime(n / 2);
}

int main() {
    vector<bool> composite(SIEVE);
    for (int p = 2; p < SIEVE; p++) {
        if (composite[p]) continue;
        primes.push_back(p);
        for (int multiple = 2 * p; multiple < SIEVE; multiple += p) composite[multiple] = true;
    }
    int cases;
    cin >> cases;
    while (cases--) {
        int n;
        cin >> n;
        cout << (wins(n) ? "First" : "Second") << '\n';
    }
}
