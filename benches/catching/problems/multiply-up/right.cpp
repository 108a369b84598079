// The winner multiplies by 9 and the loser by 2.
#include <iostream>
using namespace std;

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        long long n, product = 1;
        cin >> n;
        bool stan_moved = false;
        while (product < n) {
            stan_moved = !stan_moved;
            product *= stan_moved ? 9 : 2;
        }
        cout << (stan_moved ? "Stan" : "Ollie") << '\n';
    }
}
