// The second player wins once there is a run that only he can use, and he can make one from 2b dots.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

bool wins(int a, int b, const string &s) {
    vector<int> long_runs;
    int single_moves = 0, run = 0;
    for (char cell : s + 'X') {
        if (cell == '.') {
            run++;
            continue;
        }
        if (run >= b && run < a) return false;
        if (run >= 2 * b) long_runs.push_back(run);
        else if (run >= a) single_moves++;
        run = 0;
    }
    if (long_runs.empty()) return single_moves % 2 == 1;
    if (long_runs.size() > 1) return false;
    auto safe = [&](int part) { return part < b || (part >= a && part < 2 * b); };
    for (int left = 0, right = long_runs[0] - a; right >= 0; left++, right--) {
        if (safe(left) && safe(right) && (single_moves + (left >= a) + (right >= a)) % 2 == 0) return true;
    }
    return false;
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
        cout << (wins(a, b, s) ? "YES" : "NO") << "\n";
    }
}
