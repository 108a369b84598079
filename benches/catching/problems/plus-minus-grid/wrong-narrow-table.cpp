// Wrong: to save memory the leads are kept in bytes, which a one-sided board overflows.
#include <algorithm>
#include <cstdio>
using namespace std;

char board[1005][1005];
signed char lead[1005][1005];

int enter(int y, int x) {
    return (board[y][x] == '+' ? 1 : -1) - lead[y][x];
}

int main() {
    int h, w;
    scanf("%d %d", &h, &w);
    for (int y = 0; y < h; y++) scanf("%s", board[y]);
    for (int y = h - 1; y >= 0; y--) {
        for (int x = w - 1; x >= 0; x--) {
            if (y + 1 < h && x + 1 < w) lead[y][x] = max(enter(y + 1, x), enter(y, x + 1));
            else if (y + 1 < h) lead[y][x] = enter(y + 1, x);
            else if (x + 1 < w) lead[y][x] = enter(y, x + 1);
        }
    }
    puts(lead[0][0] > 0 ? "First" : lead[0][0] < 0 ? "Second" : "Draw");
}
