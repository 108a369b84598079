// Wrong: two digits are swapped in the table of the last n of each run of verdicts.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

const vector<long long> LAST = {
    9, 18,
    162, 324,
    2916, 5832,
    52488, 104976,
    944784, 1889568,
    17006112, 34012224,
    306110016, 612220032,
    5509980288, 11019960576,
    99179645184, 198359290386,
    1785233613312, 3570467226624,
    32134205039616, 64268410079232,
    578415690713088, 1156831381426176,
    10411482432835584, 20822964865671168,
    187406683791040512, 374813367582081024,
};

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        long long n;
        cin >> n;
        int run = lower_bound(LAST.begin(), LAST.end(), n) - LAST.begin();
        cout << (run % 2 ? "Ollie" : "Stan") << '\n';
    }
}
