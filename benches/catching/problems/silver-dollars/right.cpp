// Nim on every other gap, counted from the right.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int n;
        cin >> n;
        vector<int> square(n + 1);
        for (int i = 1; i <= n; i++) cin >> square[i];
        sort(square.begin(), square.end());
        int value = 0;
        for (int i = n; i > 0; i -= 2) value ^= square[i] - square[i - 1] - 1;
        cout << (value ? "First" : "Second") << '\n';
    }
}
