// Wrong: it takes the period to start too early.
#include <bits/stdc++.h>
using namespace std;

int grundy(int pins) {
    static vector<int> values;
    for (int n = values.size(); n <= pins; n++) {
        bitset<64> reached;
        for (int fallen : {1, 2})
            for (int left = 0; left + fallen <= n; left++)
                reached[values[left] ^ values[n - fallen - left]] = true;
        values.push_back(0);
        while (reached[values[n]]) values[n]++;
    }
    return values[pins];
}

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int n, nim_sum = 0, run = 0;
        string row;
        cin >> n >> row;
        for (char pin : row + "X") {
            if (pin == 'I') run++;
            else nim_sum ^= grundy(run < 24 ? run : 12 + run % 12), run = 0;
        }
        puts(nim_sum ? "WIN" : "LOSE");
    }
}
