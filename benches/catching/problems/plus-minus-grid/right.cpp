// The best lead from each square.
#include <algorithm>
#include <climits>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int h, w;
    cin >> h >> w;
    vector<string> board(h);
    for (string &row : board) cin >> row;
    vector<vector<int>> lead(h, vector<int>(w));
    auto enter = [&](int y, int x) {
        if (y == h || x == w) return INT_MIN;
        return (board[y][x] == '+' ? 1 : -1) - lead[y][x];
    };
    for (int y = h - 1; y >= 0; y--) {
        for (int x = w - 1; x >= 0; x--) {
            if (y < h - 1 || x < w - 1) lead[y][x] = max(enter(y + 1, x), enter(y, x + 1));
        }
    }
    cout << (lead[0][0] > 0 ? "First" : lead[0][0] < 0 ? "Second" : "Draw") << "\n";
}
