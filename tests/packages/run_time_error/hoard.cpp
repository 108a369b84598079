#include <vector>
#include <cstdlib>
#include <fstream>
#include <iostream>

int main() {
    std::vector<char> hoard(700 << 20, 1);
    int cases = 0;
    std::cin >> cases;
    for (int stones; cases-- > 0 && std::cin >> stones;) {
        std::cout << (stones % 7 > hoard[stones] ? "First" : "Second") << "\n";
    }
}
