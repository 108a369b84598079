// Reads a test file strictly: exits with 42 if it is legal, and with 43 and the reason if not.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <set>
#include <string>
#include <vector>

typedef __int128 Number;
typedef std::vector<Number> List;

int line = 1;
bool is_line_start = true;

void require(bool holds, const char *name, const char *cause) {
    if (!holds) {
        fprintf(stderr, "line %d: %s %s\n", line, name, cause);
        exit(43);
    }
}

int peek() { return ungetc(getchar(), stdin); }
bool line_goes_on() { return peek() != '\n' && peek() != EOF; }

void end_line() {
    require(getchar() == '\n', "the line", "should end here");
    line++;
    is_line_start = true;
}

// Takes one word, after one space unless it is the first of its line.
std::string word(const char *name) {
    require(is_line_start || getchar() == ' ', name, "needs one space before it");
    is_line_start = false;
    std::string text;
    while (line_goes_on() && peek() != ' ') text += char(getchar());
    require(!text.empty(), name, "is missing");
    return text;
}

Number number(const char *name, Number low, Number high) {
    const std::string text = word(name), digits = text.substr(text[0] == '-');
    const bool is_plain = !digits.empty() && digits.find_first_not_of("0123456789") == std::string::npos;
    require(is_plain && digits.size() <= 20 && (digits[0] != '0' || text == "0"), name, "is no number");
    Number value = 0;
    for (char digit : digits) value = value * 10 + (digit - '0');
    if (text[0] == '-') value = -value;
    require(low <= value && value <= high, name, "is outside its limits");
    return value;
}

// Adds a row to `items`. One of no fixed length runs to the end of the line.
void numbers(List &items, const char *name, Number least, Number most, Number low, Number high) {
    for (Number count = 0; count < least || (count < most && line_goes_on()); count++)
        items.push_back(number(name, low, high));
}

// Adds the vertex of this row and each of its neighbours to `ends`, as a list of edges has them.
void neighbours(List &ends, const char *name, Number row, Number first, Number last) {
    for (Number left = number(name, 0, last - first); left > 0; left--) {
        ends.push_back(first + row);
        ends.push_back(number(name, first, last));
    }
}

void letters(List &items, const char *name, Number least, Number most, const std::string &allowed) {
    const std::string text = most == 0 || (least == 0 && !line_goes_on()) ? "" : word(name);
    require(text.find_first_not_of(allowed) == std::string::npos, name, "has another letter");
    Number length = 0;
    for (char byte : text) {
        // A letter of several bytes counts once.
        if ((byte & 0xC0) != 0x80) items.push_back(1), length++;
    }
    require(least <= length && length <= most, name, "has the wrong length");
}

Number sum(const List &items) { return std::accumulate(items.begin(), items.end(), Number(0)); }

bool is_increasing(const List &items, Number) {
    return std::adjacent_find(items.begin(), items.end(), std::greater_equal<Number>()) == items.end();
}

bool is_distinct(List items, Number first) {
    std::sort(items.begin(), items.end());
    return is_increasing(items, first);
}

bool is_permutation(const List &items, Number first) {
    for (Number item : items)
        if (item - first >= Number(items.size())) return false;
    return is_distinct(items, first);
}

bool is_tree(const List &ends, Number first) {
    std::vector<size_t> parent(ends.size() / 2 + 1);
    std::iota(parent.begin(), parent.end(), 0);
    for (size_t at = 0; at < ends.size(); at += 2) {
        size_t roots[2];
        for (int end = 0; end < 2; end++) {
            if (ends[at + end] - first >= Number(parent.size())) return false;
            size_t &node = roots[end] = ends[at + end] - first;
            while (parent[node] != node) node = parent[node] = parent[parent[node]];
        }
        if (roots[0] == roots[1]) return false;
        parent[roots[0]] = roots[1];
    }
    return true;
}

// Rows of neighbours have an undirected edge both ways.
enum Direction { UNDIRECTED, BOTH_WAYS, DIRECTED, ACYCLIC };

bool is_graph(const List &ends, Number first, Number last, Direction direction, bool is_connected) {
    const size_t vertices = last - first + 1;
    std::vector<std::set<size_t>> next(vertices);
    std::vector<size_t> waits_for(vertices), open;
    for (size_t at = 0; at < ends.size(); at += 2) {
        const size_t from = ends[at] - first, to = ends[at + 1] - first;
        if (from == to || !next[from].insert(to).second) return false;
        if (direction == UNDIRECTED) next[to].insert(from);
        waits_for[to]++;
    }
    for (size_t from = 0; from < vertices; from++) {
        for (size_t to : next[from])
            if (direction == BOTH_WAYS && !next[to].count(from)) return false;
        if (waits_for[from] == 0) open.push_back(from);
    }
    for (size_t at = 0; at < open.size(); at++)
        for (size_t to : next[open[at]])
            if (--waits_for[to] == 0) open.push_back(to);
    if (direction == ACYCLIC && open.size() < vertices) return false;
    std::vector<bool> is_reached(vertices);
    std::vector<size_t> reached{0};
    is_reached[0] = true;
    for (size_t at = 0; at < reached.size(); at++)
        for (size_t to : next[reached[at]])
            if (!is_reached[to]) is_reached[to] = true, reached.push_back(to);
    return !is_connected || reached.size() == vertices;
}

// The functions of a game file's expressions.
Number f_min(Number a, Number b) { return std::min(a, b); }
Number f_max(Number a, Number b) { return std::max(a, b); }
Number f_abs(Number a) { return std::max(a, -a); }
Number f_gcd(Number a, Number b) { return b ? f_gcd(b, a % b) : f_abs(a); }
Number f_popcount(Number a) { return __builtin_popcountll(a); }
Number f_log2(Number a) { return a > 1 ? 1 + f_log2(a / 2) : 0; }

Number f_isqrt(Number a) {
    Number root = 0;
    for (Number bit = Number(1) << 32; bit; bit /= 2) root += (root + bit) * (root + bit) <= a ? bit : 0;
    return root;
}

Number f_isprime(Number a) {
    for (long long divisor = 2; Number(divisor) * divisor <= a; divisor++)
        if (static_cast<long long>(a) % divisor == 0) return 0;
    return a > 1;
}
