// Wrong: the sizes of two groups are subtracted unsigned, so a gap of 1 or 2 looks huge.
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> group[3];
    while (n--) {
        int value;
        scanf("%d", &value);
        group[value % 3].push_back(value);
    }
    bool wins;
    if (group[0].size() % 2 == 0) {
        wins = !group[1].empty() && !group[2].empty();
    } else {
        wins = group[1].size() - group[2].size() > 2 || group[2].size() - group[1].size() > 2;
    }
    puts(wins ? "Alice" : "Bob");
}
