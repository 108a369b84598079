//! Random C functions that pass over a list, and random games on one.

use arbitrary::{Result, Unstructured};

pub(super) const FORWARDS: &str = "int i = 0; i < n; i++";
pub(super) const BACKWARDS: &str = "int i = n - 1; i >= 0; i--";
const ACCUMULATORS: [&str; 3] = ["x", "y", "z"];
const OPERATORS: [&str; 14] =
    ["+", "+", "-", "^", "^", "&", "|", "<", "<=", "==", "!=", ">", "&&", "||"];

/// The text of `winner(n, a)`. A `@` stands for a small number.
pub(super) fn function(bytes: &mut Unstructured) -> Result<String> {
    let mut text = "int winner(int n, int *a) {\n".to_owned();
    for name in ACCUMULATORS {
        let ty = bytes.choose(&["int", "int", "int", "unsigned char", "_Bool", "long long"])?;
        text += &format!(
            "{ty} {name} = {};\n",
            bytes.choose(&["0", "0", "0", "@", "n", "2147483640", "a[0]"])?
        );
    }
    for _ in 0..bytes.int_in_range(1..=3)? {
        let guard = if bytes.ratio(1, 5)? {
            format!("if ({}) ", term(bytes, &["x", "y", "n"], 1)?)
        } else {
            String::new()
        };
        text += &format!("{guard}{}\n", pass(bytes)?);
        if bytes.ratio(1, 5)? {
            text += "for (y = 0; x > @ && y < 9; y++) x /= 2;\n";
        }
    }
    let last = term(bytes, &["x", "y", "z", "x", "y", "z", "n", "(n > 0 ? a[n - 1] : 0)"], 2)?;
    Ok(format!("{text}return {last} ? 1 : 2;\n}}\n"))
}

fn pass(bytes: &mut Unstructured) -> Result<String> {
    let (head, items) = *bytes.choose(&[
        (FORWARDS, ["a[i]"; 2]),
        (FORWARDS, ["a[i]", "(i > 0 ? a[i - 1] : 1)"]),
        (FORWARDS, ["a[i]", "(i + 1 < n && a[i + 1])"]),
        ("int i = 1; i < n; i++", ["a[i]"; 2]),
        ("int i = 1; i < n; i++", ["a[i]", "a[i - 1]"]),
        ("int i = 0; i + 2 < n; i++", ["a[i]", "a[i + 2]"]),
        ("int i = @; i < n; i += 2", ["a[i]"; 2]),
        ("int i = 1; i <= n; i++", ["a[i - 1]", "a[0]"]),
        (BACKWARDS, ["a[i]"; 2]),
        ("int i = n - 1; i >= @; i -= 2", ["a[i]"; 2]),
        ("int i = 0; i < n / 2 + @; i++", ["a[i]", "a[n - 1]"]),
    ])?;
    let mut body = String::new();
    for _ in 0..bytes.int_in_range(1..=2)? {
        let (own, other) = (*bytes.choose(&ACCUMULATORS)?, *bytes.choose(&ACCUMULATORS)?);
        let leaves = [items[0], items[0], items[1], "i", other];
        let [value, test] = [term(bytes, &leaves, 1)?, term(bytes, &leaves, 1)?];
        body += &match bytes.int_in_range(0..=10)? {
            0 | 1 => format!("{own} ^= {value}; "),
            2 => format!("{own} += {value} * {}; ", bytes.choose(&[1, 1, 60])?),
            3 => format!("if ({test}) {own}++; "),
            4 => format!("if ({value} > {own}) {own} = {value}; "),
            5 => format!("{own} = {test} ? {own} + 1 : 0; "),
            6 => format!("if ({test}) return {value} ? 1 : 2; "),
            7 => format!("if ({test}) {{ {own} = {value}; break; }} "),
            8 => format!("if ({test}) continue; {own} = !{own}; "),
            9 if head.ends_with("i++") && bytes.ratio(1, 3)? => format!("if ({test}) i++; "),
            _ => format!("{own} = {value}; "),
        };
    }
    Ok(format!("for ({head}) {{ {body}}}"))
}

fn term(bytes: &mut Unstructured, leaves: &[&str], depth: u32) -> Result<String> {
    let leaf = bytes.choose(leaves)?;
    if depth == 0 || bytes.ratio(1, 4)? {
        return Ok((*leaf).to_owned());
    }
    let inner = term(bytes, leaves, depth - 1)?;
    Ok(match bytes.int_in_range(0..=4)? {
        0 => format!("({inner} % {})", bytes.int_in_range(2..=3)?),
        1 | 2 => format!("({inner} {} @)", bytes.choose(&OPERATORS)?),
        _ => format!("({inner} {} {leaf})", bytes.choose(&OPERATORS)?),
    })
}

/// The keys of a game file that give moves on the list `a`. They may loop or leave the list.
pub(super) fn moves(bytes: &mut Unstructured) -> Result<String> {
    let is_a_sum = bytes.ratio(1, 4)?;
    let mut text = format!("play = '{}'\n", bytes.choose(&["normal", "normal", "misere"])?);
    text += if is_a_sum { "sum = { h = 'a' }\n" } else { "" };
    for _ in 0..*bytes.choose(&[1, 1, 1, 2])? {
        let own = if is_a_sum { "h" } else { "a[i]" };
        let taken = bytes
            .choose(&["1..#", "1..#", "1..min(#, 1)", "1..min(#, 2)", "2..#"])?
            .replace('#', own);
        let first = bytes.int_in_range(0..=2)?;
        let (each, to) = match if is_a_sum { 0 } else { bytes.int_in_range(1..=6)? } {
            0 => (String::new(), String::new()),
            1 => (format!("i = '{first}..n - 1',"), String::new()),
            2 | 3 => (
                format!("i = '{first}..n - 1',"),
                format!(", 'a[i - {first}]' = 'a[i - {first}] + k'"),
            ),
            4 => ("i = '0..n - 2',".to_owned(), ", 'a[i + 1]' = 'a[i + 1] + k'".to_owned()),
            5 => (
                format!("i = '0..n - 1', j = '{}..i - 1',", first / 2),
                ", 'a[j]' = 'a[j] + k'".to_owned(),
            ),
            _ => (
                "i = '0..n - 1', j = '0..i - 1', m = '0..a[j]',".to_owned(),
                ", 'a[j]' = 'm'".to_owned(),
            ),
        };
        let when =
            bytes.choose(&["1", "1", "1", "1", "k != 3", "# != 2", "n != 4"])?.replace('#', own);
        text += &format!(
            "[[move]]\neach = {{ {each} k = '{taken}' }}\nwhen = '{when}'\nto = {{ '{own}' = '{own} - k'{to} }}\n"
        );
    }
    Ok(text)
}
