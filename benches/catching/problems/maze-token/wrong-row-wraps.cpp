// Wrong: the widest rows leave no border in the flat array, so the token runs on into the next row.
#include <iostream>
using namespace std;

const int SIDE = 100;
bool is_free[SIDE * (SIDE + 2)], good[SIDE * (SIDE + 2)];

int main() {
    int h, w;
    cin >> h >> w;
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) {
            char square;
            cin >> square;
            is_free[y * SIDE + x] = square == '.';
        }
    is_free[0] = true;
    for (int at = h * SIDE - 1; at >= 0; at--)
        good[at] = is_free[at] && !good[at + 1] && !good[at + SIDE] && !good[at + SIDE + 1];
    cout << (good[0] ? "Second" : "First") << '\n';
}
