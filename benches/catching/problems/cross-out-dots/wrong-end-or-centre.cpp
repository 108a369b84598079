// Wrong: the first move is tried only at the end of the longest run and in its centre.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

bool second_loses(int a, int b, const vector<int> &runs) {
    int moves = 0;
    for (int run : runs) {
        if (run < b) continue;
        if (run < a || run >= 2 * b) return false;
        moves++;
    }
    return moves % 2 == 0;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int cases;
    cin >> cases;
    while (cases--) {
        int a, b;
        string s;
        cin >> a >> b >> s;
        vector<int> runs = {0};
        for (char cell : s) {
            if (cell == '.') runs.back()++;
            else runs.push_back(0);
        }
        sort(runs.begin(), runs.end());
        int rest = runs.back() - a;
        runs.pop_back();
        bool wins = false;
        for (int left : {0, rest / 2}) {
            vector<int> after = runs;
            after.push_back(left);
            after.push_back(rest - left);
            if (rest >= 0 && second_loses(a, b, after)) wins = true;
        }
        cout << (wins ? "YES" : "NO") << "\n";
    }
}
