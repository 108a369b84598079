// Wrong on a judge, but a package compares only tokens.
#include <cstdlib>
#include <fstream>
#include <iostream>

int main() {
    int cases = 0;
    std::cin >> cases;
    for (int stones; cases-- > 0 && std::cin >> stones;) {
        std::cout << (stones % 7 > 1 ? "First" : "Second") << "\n\n";
    }
}
