// Whoever first meets a pile of more than one stone, or else the last pile, wins.
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n;
        scanf("%d", &n);
        vector<int> piles(n);
        for (int &pile : piles) scanf("%d", &pile);
        int forced = 0;
        while (forced < n - 1 && piles[forced] == 1) forced++;
        puts(forced % 2 ? "Second" : "First");
    }
}
