//! The part of C's preprocessor that a formula may use: system headers and object-like macros.

use std::collections::HashMap;

use super::rewritten::Rewritten;
use crate::formula::syntax::{Reading, Span};

const MAX_EXPANDED_BYTES: usize = 128 << 10;
const MAX_MACRO_DEPTH: usize = 32;

/// Words that can change the meaning of a function from elsewhere in its file.
const UNSETTLING: [&str; 10] = [
    "gnu",
    "__gnu__",
    "__attribute__",
    "__attribute",
    "_Pragma",
    "asm",
    "__asm",
    "__asm__",
    "fesetround",
    "fesetenv",
];

/// A macro's replacement, or what it is that keeps it from being used.
type Macros<'a> = HashMap<&'a str, Result<Vec<&'a str>, &'static str>>;

/// Drops comments and directives, and expands macros.
pub(super) fn expand(text: &str) -> Reading<Rewritten> {
    let tokens = tokens(text)?;
    let (mut out, mut macros) = (Rewritten::default(), Macros::new());
    for line in tokens.split_inclusive(|token| token.of(text) == "\n") {
        let words: Vec<Span> =
            line.iter().copied().filter(|token| !is_blank(token.of(text))).collect();
        if words.first().is_some_and(|first| first.of(text) == "#") {
            obey(text, &words, &mut macros)?;
            continue;
        }
        for &span in line {
            match span.of(text) {
                token if is_blank(token) => out.substitute(" ", span),
                token if macros.contains_key(token) => {
                    replace(token, span, &macros, &mut Vec::new(), &mut out)?;
                }
                token => out.copy(token, span.start),
            }
        }
    }
    Ok(out)
}

fn obey<'a>(text: &'a str, words: &[Span], macros: &mut Macros<'a>) -> Reading<()> {
    let whole = Span { start: words[0].start, end: words[words.len() - 1].end };
    match words.iter().map(|word| word.of(text)).collect::<Vec<_>>()[1..] {
        // Its macros give `sqrt` another type.
        ["include", "<", "tgmath", ..] => whole.outside("this header"),
        ["include", "<", "/" | ".", ..] => whole.outside("a header of your own"),
        ["include", "<", .., ">"] => {
            let unsure = "a macro that a later #include may redefine";
            macros.values_mut().for_each(|replacement| *replacement = Err(unsure));
            Ok(())
        }
        ["pragma", "once"] | [] => Ok(()),
        ["include", ..] => whole.outside("a header of your own"),
        ["define", name, ref rest @ ..] if name.starts_with(is_word_character) => {
            let takes_arguments = rest.first() == Some(&"(") && words[2].end == words[3].start;
            // Blanks keep `- -` apart, and their absence keeps `<=` together.
            let spaced = words[2..].windows(2).flat_map(|pair| {
                [if pair[0].end == pair[1].start { "" } else { " " }, pair[1].of(text)]
            });
            let replacement = (!takes_arguments).then(|| spaced.collect());
            macros.insert(name, replacement.ok_or("a macro with arguments"));
            Ok(())
        }
        ["undef", name] => {
            macros.remove(name);
            Ok(())
        }
        _ => whole.outside("this directive"),
    }
}

fn replace<'a>(
    token: &'a str,
    origin: Span,
    macros: &Macros<'a>,
    open: &mut Vec<&'a str>,
    out: &mut Rewritten,
) -> Reading<()> {
    if open.len() > MAX_MACRO_DEPTH || out.text.len() > MAX_EXPANDED_BYTES {
        return origin.refuse("this macro expands past the limit of depth or size");
    }
    match macros.get(token).filter(|_| !open.contains(&token)) {
        None => out.substitute(token, origin),
        Some(Err(what)) => return origin.outside(what),
        Some(Ok(replacement)) => {
            open.push(token);
            for inner in [" "].iter().chain(replacement).chain(&[" "]) {
                replace(inner, origin, macros, open, out)?;
            }
            open.pop();
        }
    }
    Ok(())
}

fn is_blank(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*") || token.trim_ascii().is_empty()
}

fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '$') || !c.is_ascii()
}

/// Comments, literals, words and single characters, which together cover the text.
fn tokens(text: &str) -> Reading<Vec<Span>> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if line.trim_end().ends_with('\\') || line.contains("??/") || line.contains('\r') {
            return Span { start, end: start + line.len() }.outside("a continued line");
        }
        start += line.len();
    }
    let (mut tokens, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let rest = &text[start..];
        let Some(length) = token_length(rest) else {
            return Span { start, end: text.len() }.refuse("this is never closed");
        };
        let (span, token) = (Span { start, end: start + length }, &rest[..length]);
        if UNSETTLING.contains(&token) || token.ends_with('R') && rest[length..].starts_with('"') {
            return span.outside("this extension");
        }
        if token == "\\" {
            return span.outside("an escape in a name");
        }
        tokens.push(span);
        start = span.end;
    }
    Ok(tokens)
}

fn token_length(rest: &str) -> Option<usize> {
    let until = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
    Some(match rest.as_bytes() {
        [b'/', b'/', ..] => until(&|c| c == '\n'),
        [b'/', b'*', ..] => rest[2..].find("*/")? + 4,
        [quote @ (b'"' | b'\''), inside @ ..] => {
            let mut at = 0;
            while inside.get(at).filter(|&&byte| byte != b'\n')? != quote {
                at += if inside[at] == b'\\' { 2 } else { 1 };
            }
            at + 2
        }
        [b'0'..=b'9', ..] => until(&|c| !is_word_character(c) && !matches!(c, '.' | '\'')),
        _ => until(&|c| !is_word_character(c)).max(1),
    })
}
