// Wrong: a double has 53 bits.
#include <bits/stdc++.h>
using namespace std;

int main() {
    double x, y;
    cin >> x >> y;
    puts(abs(x - y) > 1 ? "First" : "Second");
}
