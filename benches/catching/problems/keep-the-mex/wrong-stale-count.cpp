// Wrong: only the counts below n are cleared, and the scan can read the next one from an earlier case.
#include <cstdio>

int times[200005];

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        int n;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) times[i] = 0;
        for (int i = 0; i < n; i++) {
            int value;
            scanf("%d", &value);
            times[value]++;
        }
        int mex = 0, singles = 0;
        for (; times[mex] > 0; mex++) {
            if (times[mex] == 1) singles++;
            if (singles == 2) break;
        }
        printf("%d\n", mex);
    }
}
