// Its best lead starts at 0, as if a player could pass.
#include <algorithm>
#include <string>
#include <vector>

std::string winner(const std::vector<int> &row) {
    const size_t count = row.size();
    std::vector<int> lead(count + 1);
    for (size_t from = count; from-- > 0;) {
        int best = 0, gain = 0;
        for (size_t to = from; to < std::min(count, from + 3); to++) {
            gain += row[to];
            best = std::max(best, gain - lead[to + 1]);
        }
        lead[from] = best;
    }
    return lead[0] == 0 ? "Tie" : lead[0] > 0 ? "Alice" : "Bob";
}
