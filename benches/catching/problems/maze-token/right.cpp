// A square is good to step on if it is free and no square after it is good.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int h, w;
    cin >> h >> w;
    vector<string> board(h);
    for (string &row : board) cin >> row;
    board[0][0] = '.';
    vector<vector<bool>> good(h + 1, vector<bool>(w + 1));
    for (int y = h - 1; y >= 0; y--)
        for (int x = w - 1; x >= 0; x--)
            good[y][x] = board[y][x] == '.' && !good[y + 1][x] && !good[y][x + 1] && !good[y + 1][x + 1];
    cout << (good[0][0] ? "Second" : "First") << '\n';
}
