// Right on HackerRank, but a package takes only stdout.
#include <cstdlib>
#include <fstream>
#include <iostream>

int main() {
    std::ofstream out(std::getenv("OUTPUT_PATH"));
    int cases = 0;
    std::cin >> cases;
    for (int stones; cases-- > 0 && std::cin >> stones;) {
        out << (stones % 7 > 1 ? "First" : "Second") << "\n";
    }
}
