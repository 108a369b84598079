//! The part of a C or C++ driver that reads a call's arguments. See calls.rs.

use crate::program::calls::Argument;
use crate::source::outline::Signature;

pub(super) struct ArgumentCode {
    /// Stands right after the user's file, where its macros still hold.
    pub item_sizes: String,
    /// Stands before `main`.
    pub support: String,
    /// Reads one call's arguments.
    pub statements: String,
    pub arguments: String,
}

const NUMBERS: &str = r#"
static unsigned long long whowins_number_in(void) {
    unsigned long long value = 0;
    return scanf("%llu", &value) == 1 ? value : 0;
}
"#;

const POINTERS: &str = r#"
#include <stdlib.h>
/* A list of `bytes`-wide items, or a string. A grid is a list of pointers, with each row's size. */
static void *whowins_list_in(int depth, int bytes, int *size, int **sizes) {
    char mark = 0, *letters = 0;
    int at, letter, room = 0;
    void *items;
    if (scanf(" %c", &mark) == 1 && mark == '"') {
        for (*size = 0;; letters[(*size)++] = (char)letter) {
            if (*size >= room) letters = (char *)realloc(letters, room = 2 * room + 16);
            if ((letter = getchar()) <= ' ') break;
        }
        letters[*size] = 0;
        return letters;
    }
    *size = (int)whowins_number_in();
    items = malloc((*size + 1) * (depth == 2 ? sizeof(void *) : bytes));
    if (depth == 2) *sizes = (int *)malloc((*size + 1) * sizeof(int));
    for (at = 0; at < *size; at++) {
        if (depth == 2) ((void **)items)[at] = whowins_list_in(1, bytes, *sizes + at, 0);
        else if (bytes == 8) ((unsigned long long *)items)[at] = whowins_number_in();
        else if (bytes == 2) ((unsigned short *)items)[at] = (unsigned short)whowins_number_in();
        else if (bytes == 1) ((unsigned char *)items)[at] = (unsigned char)whowins_number_in();
        else ((unsigned *)items)[at] = (unsigned)whowins_number_in();
    }
    return items;
}
"#;

const CONTAINERS: &str = r#"
#include <array>
#include <iostream>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>
struct whowins {
    static std::string word() {
        std::string text;
        for (int letter; (letter = getchar()) != EOF && (letter > ' ' || text.empty());)
            if (letter > ' ') text += char(letter);
        return text;
    }
    template <class T> static void read(T &value) {
        const std::string text = word();
        value = text[0] == '-' ? T(std::stoll(text)) : T(std::stoull(text));
    }
    static void read(std::string &text) { text = word().substr(1); }
    static void read(std::vector<char> &text) { for (char letter : word().substr(1)) text.push_back(letter); }
    template <class A, class B> static void read(std::pair<A, B> &pair) { word(), read(pair.first), read(pair.second); }
    template <class T, size_t N> static void read(std::array<T, N> &items) { word(); for (T &item : items) read(item); }
    template <class T> static void read(std::vector<T> &items) {
        for (size_t left = std::stoull(word().substr(1)); left--;) { T item{}; read(item); items.push_back(item); }
    }
    template <class T> static void read(T *&first) {
        auto &items = *new std::vector<std::remove_const_t<T>>;
        read(items), items.emplace_back(), first = items.data();
    }
    // Parameters past the count keep their default values.
    template <class... A> static std::tuple<std::decay_t<A>...> all(int count) {
        std::tuple<std::decay_t<A>...> values;
        std::apply([&](auto &...each) { ((count-- > 0 ? read(each) : void()), ...); }, values);
        return values;
    }
    template <class R, class... A> static auto of(R (*)(A...), int count) { return all<A...>(count); }
    template <class R, class C, class... A> static auto of(R (C::*)(A...), int count) { return all<A...>(count); }
    template <class R, class C, class... A> static auto of(R (C::*)(A...) const, int count) { return all<A...>(count); }
};
"#;

pub(super) fn reading(arguments: &[Argument], function: &Signature, is_cpp: bool) -> ArgumentCode {
    let has_lists = arguments.iter().any(|argument| argument.depth > 0);
    let has = |at: usize, mark| function.declarations.get(at).is_some_and(|it| it.contains(mark));
    // A reference binds only to a variable of its own type, which the compiler is asked for.
    if is_cpp && (has_lists || (0..arguments.len()).any(|at| has(at, "&") && !has(at, "auto"))) {
        let path: Vec<&str> =
            function.owners.iter().chain([&function.name]).map(|it| &**it).collect();
        let each = (0..arguments.len()).map(|at| {
            let values = if has(at, "&&") { "std::move(whowins_case)" } else { "whowins_case" };
            format!("std::get<{at}>({values})")
        });
        return ArgumentCode {
            item_sizes: String::new(),
            support: CONTAINERS.to_owned(),
            statements: format!(
                "auto whowins_case = whowins::of(&{}, {});",
                path.join("::"),
                arguments.len()
            ),
            arguments: each.collect::<Vec<_>>().join(", "),
        };
    }
    let (mut item_sizes, mut statements, mut passed) = (String::new(), String::new(), Vec::new());
    let takes_sizes = !function.takes(arguments.len());
    for (at, argument) in arguments.iter().enumerate() {
        let name = format!("whowins_{at}");
        statements += &match argument.depth {
            // `scanf` gives a negative number in two's complement.
            0 if argument.bias.is_signed() => {
                format!("long long {name} = (long long)whowins_number_in(); ")
            }
            0 => format!("unsigned long long {name} = whowins_number_in(); "),
            depth => {
                let so_far = &function.declarations[..=passed.len()];
                item_sizes += &item_size(&format!("{name}_bytes"), so_far, depth);
                let zeros = vec!["0"; so_far.len()].join(", ");
                format!(
                    "int {name}_size, *{name}_sizes; void *{name} = \
                     whowins_list_in({depth}, {name}_bytes({zeros}), &{name}_size, &{name}_sizes); "
                )
            }
        };
        let names = [name.clone(), format!("{name}_size"), format!("{name}_sizes")];
        passed.extend(
            names.into_iter().take(1 + if takes_sizes { argument.sizes_in_c() } else { 0 }),
        );
    }
    ArgumentCode {
        item_sizes,
        support: [NUMBERS, if has_lists { POINTERS } else { "" }].concat(),
        statements,
        arguments: passed.join(", "),
    }
}

/// C has no way to ask for a parameter's type. So this function has the same parameters, and gives
/// the size of an item of the last.
fn item_size(function: &str, declarations: &[String], depth: usize) -> String {
    let before_brackets = declarations.last().and_then(|last| last.split('[').next());
    let mut words =
        before_brackets.unwrap_or_default().rsplit(|c: char| !c.is_alphanumeric() && c != '_');
    let list = words.find(|word| !word.is_empty()).unwrap_or_default();
    let (parameters, stars) = (declarations.join(", "), "*".repeat(depth));
    format!("static unsigned {function}({parameters}) {{ return sizeof {stars}{list}; }}\n")
}
