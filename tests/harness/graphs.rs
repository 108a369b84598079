//! Games on graphs, from the game file to a verdict.

use serde_json::json;

use crate::common::{Folder, ROOT, outside};

/// A token on a directed graph, as rows of neighbours.
const TOKEN: &str = "format = 1\nname = 'token'\nrules = 'r.py'\nendless = 'draw'\ninput = 'single'\n\
    function = 'winner'\nparameter = [{ name = 'n', limits = '1..40' }, \
    { name = 'g', items = 'digraph', length = 'n', limits = '0..n - 1' }]\n";
const RULES: &str =
    "def start(n, g): return g, 0\ndef moves(p): return [(p[0], to) for to in p[0][p[1]]]\n";
/// Looks `ROUNDS` moves ahead, and calls the rest a draw.
const LOOKING_AHEAD: &str = "const char *winner(int **g, int n, int *sizes) { int value[40] = {0}, next[40];\n\
    for (int round = 0; round < ROUNDS; round++) {\n\
    for (int v = 0; v < n; v++) { next[v] = -1;\n\
    for (int i = 0; i < sizes[v]; i++) if (-value[g[v][i]] > next[v]) next[v] = -value[g[v][i]]; }\n\
    for (int v = 0; v < n; v++) value[v] = next[v]; }\n\
    return value[0] > 0 ? \"First\" : value[0] < 0 ? \"Second\" : \"Draw\"; }\n";

fn token() -> Folder {
    outside::require("python3");
    let folder = Folder::empty();
    folder.write("g.toml", TOKEN);
    folder.write("r.py", RULES);
    folder
}

#[test]
#[ignore = "needs python3"]
fn rows_of_neighbours_reach_a_function_and_every_small_graph_is_tried() {
    let folder = token();
    folder.write("right.c", LOOKING_AHEAD.replace("ROUNDS", "n"));
    // A vertex of three has five rows, and one of two has two.
    let right = folder.run("check g.toml right.c --over n=1..3 --json").exits(0).result();
    assert_eq!([&right["evidence"], &right["cases"]], ["exhausted", "130"]);
    // With fewer labels some graphs are left out, and the result must show it.
    folder.run("check g.toml right.c --over n=1..3 --over g=0..1").exits(0).says("g = 0..1");
    folder.write("short.c", LOOKING_AHEAD.replace("ROUNDS", "5"));
    let wrong = folder.run("check g.toml short.c --json").exits(1).result()["first_wrong"].clone();
    assert_eq!(wrong["input"]["n"], "6");
    folder.write("wrong.in", wrong["input_file"].as_str().unwrap());
    folder.run("check g.toml short.c --input wrong.in").exits(1);
    folder.run("explain g.toml n=3 'g=[[1], [0, 2], []]'").exits(0).says("Second");
    folder.run("explain g.toml n=2 'g=1;0'").exits(0).says("Draw");
    folder.run("explain g.toml n=3 'g=1;0'").exits(2).says("a row for each vertex");
}

#[test]
#[ignore = "needs g++ and python3"]
fn a_dag_at_full_size_is_judged_by_rules_that_take_linear_time() {
    ["g++", "python3"].into_iter().for_each(outside::require);
    let (folder, example) = (Folder::empty(), format!("{ROOT}/examples/games/token-on-a-dag"));
    let right = std::fs::read_to_string(format!("{example}/right.cpp")).unwrap();
    let wrong =
        folder.run(&format!("check '{example}/game.toml' '{example}/wrong.cpp' --for 99s --json"));
    assert_eq!(wrong.exits(1).result()["first_wrong"]["input"]["n"], "4");
    folder.write(
        "large.cpp",
        right.replace("puts(wins[1] ?", "puts(wins[1] != (n + settled.size() == 200000) ?"),
    );
    let run = folder.run(&format!("check '{example}/game.toml' large.cpp --json")).exits(1);
    let first = &run.result()["first_wrong"];
    assert_eq!([&first["kind"], &first["input"]["n"]], [&json!("wrong-verdict"), &json!("100000")]);
}

#[test]
#[ignore = "needs python3"]
fn a_solution_that_calls_a_long_chase_a_draw_is_caught() {
    let folder = token();
    folder.write("g.toml", TOKEN.replace("'digraph'", "'graph'").replace("1..40", "2..40"));
    // The player who starts chases the other, and both must move.
    folder.write(
        "r.py",
        "def start(n, g): return g, 0, 1, True\n\
         def moves(p):\n    g, own, other, is_chasing = p\n\
         \x20   return [(g, other, to, not is_chasing) for to in g[own] if own != other]\n\
         def end(p):\n    from whowins import WIN, LOSE\n\
         \x20   return WIN if p[3] and p[1] == p[2] else LOSE\n",
    );
    let looking_ahead = "const char *winner(int **g, int n, int *sizes) { int value[2][40][40] = {0};\n\
        for (int left = MOVES; left >= 0; left--) { int chases = left % 2 == 0;\n\
        for (int own = 0; own < n; own++) for (int other = 0; other < n; other++) {\n\
        int best = own == other && chases ? 1 : -1;\n\
        for (int i = 0; own != other && i < sizes[own]; i++)\n\
        if (-value[!chases][other][g[own][i]] > best) best = -value[!chases][other][g[own][i]];\n\
        value[chases][own][other] = best; } }\n\
        return value[1][0][1] > 0 ? \"First\" : value[1][0][1] < 0 ? \"Second\" : \"Draw\"; }\n";
    folder.write("short.c", looking_ahead.replace("MOVES", "5 * n / 2 + 4"));
    let wrong = folder.run("check g.toml short.c --json").exits(1).result()["first_wrong"].clone();
    assert_eq!(wrong["got"], "Draw");
    folder.write("wrong.in", wrong["input_file"].as_str().unwrap());
    folder.write("right.c", looking_ahead.replace("MOVES", "2 * n * n"));
    folder.run("check g.toml right.c --input wrong.in").exits(0);
}
