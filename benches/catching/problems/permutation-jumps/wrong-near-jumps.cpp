// Wrong: only the nearest 300 jumps in each direction are tried.
#include <cstdio>

const int MOST = 100005, REACH = 300;
int cell[MOST];
bool loses[MOST];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        int number;
        scanf("%d", &number);
        cell[number] = i;
    }
    int winning = 0;
    for (int number = n; number >= 1; number--) {
        bool wins = false;
        for (int jumps = 1; jumps <= REACH && jumps * number < n && !wins; jumps++) {
            int left = cell[number] - jumps * number, right = cell[number] + jumps * number;
            wins = (left >= 0 && loses[left]) || (right < n && loses[right]);
        }
        loses[cell[number]] = !wins;
        winning += wins;
    }
    printf("%d\n", winning);
}
