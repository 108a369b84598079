// Wrong: the pairs in the middle are aligned to the start of the string, not to the end of the mirrored part.
#include <iostream>
#include <string>
using namespace std;

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int n;
        string s;
        cin >> n >> s;
        int l = 0, r = n - 1;
        while (l < r && s[l] == s[r]) l++, r--;
        bool paired = true;
        for (int i = l; i <= r; i++) {
            if (s[i] != s[i ^ 1]) paired = false;
        }
        cout << (paired ? "Draw" : "Alice") << "\n";
    }
}
