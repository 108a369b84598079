// Alice can answer Bob on every number that comes twice, and save one that comes once.
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n;
        scanf("%d", &n);
        vector<int> count(n + 1);
        for (int i = 0; i < n; i++) {
            int value;
            scanf("%d", &value);
            count[value]++;
        }
        int mex = 0, singles = 0;
        while (count[mex] > 1 || (count[mex] == 1 && ++singles == 1)) mex++;
        printf("%d\n", mex);
    }
}
