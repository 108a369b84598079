// The verdict follows from the number of zeros, the middle bit, and whether the string is a palindrome.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

const char *verdict(const string &bits) {
    int zeros = count(bits.begin(), bits.end(), '0');
    bool middle = bits.size() % 2 && bits[bits.size() / 2] == '0';
    if (zeros == 0) return "DRAW";
    if (equal(bits.begin(), bits.end(), bits.rbegin())) return middle && zeros > 1 ? "ALICE" : "BOB";
    return middle && zeros == 2 ? "DRAW" : "ALICE";
}

int main() {
    ios::sync_with_stdio(false);
    int cases;
    cin >> cases;
    while (cases--) {
        int n;
        string bits;
        cin >> n >> bits;
        cout << verdict(bits) << '\n';
    }
}
