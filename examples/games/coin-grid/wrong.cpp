// Wrong: a coin is two piles, not one.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int h, w, nim_sum = 0;
        cin >> h >> w;
        for (int y = 0; y < h; y++) {
            string row;
            cin >> row;
            for (int x = 0; x < w; x++) nim_sum ^= row[x] == '#' ? y + x : 0;
        }
        puts(nim_sum ? "First" : "Second");
    }
}
