// Cells are solved from the greatest number down.
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> cell(n + 1);
    for (int i = 0; i < n; i++) {
        int number;
        scanf("%d", &number);
        cell[number] = i;
    }
    vector<bool> loses(n);
    int winning = 0;
    for (int number = n; number >= 1; number--) {
        bool wins = false;
        for (int other = cell[number] % number; other < n; other += number)
            if (loses[other]) wins = true;
        loses[cell[number]] = !wins;
        winning += wins;
    }
    printf("%d\n", winning);
}
