#include <algorithm>
#include <climits>
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> row(n), lead(n + 1);
    for (int &item : row) std::cin >> item;
    for (int from = n - 1; from >= 0; from--) {
        int best = INT_MIN, gain = 0;
        for (int to = from; to < std::min(n, from + 3); to++) {
            gain += row[to];
            best = std::max(best, gain - lead[to + 1]);
        }
        lead[from] = best;
    }
    std::cout << (lead[0] == 0 ? "Tie" : lead[0] > 0 ? "Alice" : "Bob") << "\n";
}
