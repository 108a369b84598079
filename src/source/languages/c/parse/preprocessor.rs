//! The part of C's preprocessor that a formula may use: system headers, plain macros and `#ifdef`.

use std::collections::HashMap;

use super::directives::{Conditionals, loosens_floats};
use crate::model::SourceText;
use crate::source::parse::rewritten::Rewritten;
use crate::source::syntax::{Reading, Span};

const MAX_EXPANDED_BYTES: usize = 128 << 10;
const MAX_MACRO_DEPTH: usize = 32;

const CONTINUATION: &str = "\\\n";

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

/// Macros that choose among what a header offers, and change the meaning of none of it.
const SWITCHES: &str = "_CRT_SECURE_NO_DEPRECATE _CRT_SECURE_NO_WARNINGS _DEFAULT_SOURCE _GLIBCXX_DEBUG \
                        _GNU_SOURCE _POSIX_C_SOURCE _USE_MATH_DEFINES _XOPEN_SOURCE";

struct Macro<'a> {
    /// `None` for one that takes no brackets.
    parameters: Option<Vec<&'a str>>,
    /// Whether it takes further arguments, none of which it uses.
    is_variadic: bool,
    replacement: Vec<&'a str>,
}

/// Each macro, or what it is that keeps it from being used.
type Macros<'a> = HashMap<&'a str, Result<Macro<'a>, &'static str>>;

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    origin: Span,
    /// Whether it stands where the user wrote it.
    is_own: bool,
    /// Whether it was met within its own macro, and so is never expanded.
    is_final: bool,
}

/// Drops comments and directives, and expands macros.
pub(super) fn expand(text: &SourceText) -> Reading<Rewritten> {
    let (tokens, mut conditionals) = (tokens(text)?, Conditionals::default());
    let (mut out, mut macros, mut room) = (Rewritten::default(), Macros::new(), MAX_EXPANDED_BYTES);
    for line in tokens.split_inclusive(|token| token.of(text) == "\n") {
        let words: Vec<Span> =
            line.iter().copied().filter(|token| !is_blank(token.of(text))).collect();
        if words.first().is_some_and(|first| first.of(text) == "#") {
            let whole = Span { start: words[0].start, end: words[words.len() - 1].end };
            let spelled = Vec::from_iter(words[1..].iter().map(|word| word.of(text)));
            let is_defined = |name: &str| match text.facts().macros.get(name) {
                _ if macros.contains_key(name) => Some(true),
                Some(known) => (known.is_predefined && !out.macros.contains(name)).then_some(true),
                // The compiler has macros of its own that it never lists.
                None => (!name.starts_with("__") && name != "_Pragma").then_some(false),
            };
            if conditionals.obey(&spelled, &is_defined, whole)? || !conditionals.keep_lines() {
                continue;
            }
            match spelled[..] {
                ["pragma", ref pragma @ ..] => match loosens_floats(pragma) {
                    Some(true) => out.loose_floats = Some(whole),
                    Some(false) => {}
                    None => return whole.outside("this directive"),
                },
                ["include", name]
                    if text.facts().system_headers.contains(name.trim_matches('"')) =>
                {
                    include(&mut macros, whole)?;
                }
                _ => obey(text, &words, &mut macros)?,
            }
            if let ["define" | "undef", name, ..] = spelled[..] {
                out.macros.insert(name.to_owned());
            }
            continue;
        }
        if !conditionals.keep_lines() {
            continue;
        }
        let line = line.iter().map(|&origin| Token {
            text: origin.of(text),
            origin,
            is_own: true,
            is_final: false,
        });
        for token in replace(&line.collect::<Vec<_>>(), &macros, &mut Vec::new(), &mut room)? {
            match token.text {
                word if UNSETTLING.contains(&word) => {
                    return token.origin.outside("this extension");
                }
                blank if is_blank(blank) => out.substitute(" ", token.origin),
                own if token.is_own => out.copy(own, token.origin.start),
                other => out.substitute(other, token.origin),
            }
        }
    }
    Ok(out)
}

fn include(macros: &mut Macros<'_>, directive: Span) -> Reading<()> {
    if !macros.keys().all(|name| is_unknown_to_headers(name)) {
        return directive.outside("an #include below a macro that may change it");
    }
    let unsure = "a macro that a later #include may redefine";
    for replacement in macros.values_mut() {
        *replacement = Err(unsure);
    }
    if macros.contains_key("NDEBUG") {
        macros.insert("assert", Err("an assertion that `NDEBUG` turns off"));
    }
    Ok(())
}

fn obey<'a>(text: &'a str, words: &[Span], macros: &mut Macros<'a>) -> Reading<()> {
    let whole = Span { start: words[0].start, end: words[words.len() - 1].end };
    match words.iter().map(|word| word.of(text)).collect::<Vec<_>>()[1..] {
        // Its macros give `sqrt` another type.
        ["include", "<", "tgmath", ..] => whole.outside("this header"),
        ["include", "<", "/" | ".", ..] => whole.outside("a header of your own"),
        ["include", "<", .., ">"] => include(macros, whole),
        [] => Ok(()),
        ["include", ..] => whole.outside("a header of your own"),
        ["define", name, ref rest @ ..] if name.starts_with(is_word_character) => {
            let takes_arguments = rest.first() == Some(&"(") && words[2].end == words[3].start;
            let head =
                if takes_arguments { rest.iter().position(|&word| word == ")") } else { None };
            let mut parameters: Option<Vec<&str>> =
                head.map(|end| rest[1..end].iter().copied().filter(|&it| it != ",").collect());
            let is_variadic = parameters.as_ref().is_some_and(|all| all.ends_with(&["."; 3]));
            let mut further = "__VA_ARGS__";
            if let (Some(all), Some(end), true) = (&mut parameters, head, is_variadic) {
                all.truncate(all.len() - 3);
                if !["(", ","].contains(&rest[end - 4]) {
                    further = all.pop().unwrap_or(further);
                }
            }
            let mut body = rest[head.map_or(0, |end| end + 1)..].iter();
            // Blanks keep `- -` apart, and their absence keeps `<=` together.
            let spaced = words[2 + head.map_or(0, |end| end + 1)..].windows(2).flat_map(|pair| {
                [if pair[0].end == pair[1].start { "" } else { " " }, pair[1].of(text)]
            });
            let is_plain = !rest.contains(&"#")
                && !rest.windows(2).any(|pair| pair == ["%", ":"])
                && !body.any(|word| [further, "__VA_OPT__"].contains(word))
                && takes_arguments == head.is_some()
                && parameters.iter().flatten().all(|it| it.starts_with(is_word_character));
            let definition = if is_plain {
                Ok(Macro {
                    parameters,
                    is_variadic,
                    replacement: spaced.filter(|it| !it.is_empty()).collect(),
                })
            } else {
                Err("a macro with `#` or `__VA_ARGS__`")
            };
            macros.insert(name, definition);
            Ok(())
        }
        ["undef", name] => {
            macros.remove(name);
            Ok(())
        }
        _ => whole.outside("this directive"),
    }
}

/// Headers keep to names in small letters, and to those that start with `_`.
fn is_unknown_to_headers(name: &str) -> bool {
    SWITCHES.split(' ').any(|it| it == name)
        || !name.starts_with('_') && !name.contains(char::is_lowercase)
}

/// `open` are the macros that are being expanded, and `room` the bytes that they may still make.
fn replace<'a>(
    mut rest: &[Token<'a>],
    macros: &Macros<'a>,
    open: &mut Vec<&'a str>,
    room: &mut usize,
) -> Reading<Vec<Token<'a>>> {
    let mut out = Vec::new();
    while let Some((&name, after)) = rest.split_first() {
        rest = after;
        let is_final = name.is_final || open.contains(&name.text);
        let definition = if is_final { None } else { macros.get(name.text) };
        let Macro { parameters, is_variadic, replacement } = match definition {
            None => {
                out.push(Token { is_final, ..name });
                continue;
            }
            Some(Err(what)) => return name.origin.outside(what),
            Some(Ok(known)) => known,
        };
        let (mut origin, mut values) = (name.origin, Vec::<Vec<Token>>::new());
        if let Some(parameters) = parameters {
            let found = arguments(rest).filter(|(all, _)| {
                all.len() == parameters.len().max(1) || *is_variadic && all.len() > parameters.len()
            });
            let Some((all, length)) = found else {
                return origin.outside("this use of a macro with arguments");
            };
            (origin.end, rest) = (rest[length - 1].origin.end.max(origin.end), &rest[length..]);
            // An argument is expanded before the macro that takes it is open.
            open.push("");
            values = all
                .into_iter()
                .take(parameters.len())
                .map(|it| within_limits(it, origin, macros, open, room))
                .collect::<Reading<_>>()?;
            open.pop();
        }
        let made = |text| Token { text, origin, is_own: false, is_final: false };
        let mut body = vec![made(" ")];
        for &word in replacement {
            match parameters.iter().flatten().position(|&parameter| parameter == word) {
                Some(at) => {
                    let value = values[at]
                        .iter()
                        .map(|it| Token { is_final: it.is_final, ..made(it.text) });
                    body.extend([made(" ")].into_iter().chain(value).chain([made(" ")]));
                }
                None => body.push(made(word)),
            }
            if body.len() > *room {
                break;
            }
        }
        body.push(made(" "));
        open.push(name.text);
        out.extend(within_limits(&body, origin, macros, open, room)?);
        open.pop();
    }
    Ok(out)
}

fn within_limits<'a>(
    tokens: &[Token<'a>],
    origin: Span,
    macros: &Macros<'a>,
    open: &mut Vec<&'a str>,
    room: &mut usize,
) -> Reading<Vec<Token<'a>>> {
    let bytes: usize = tokens.iter().map(|token| token.text.len().max(1)).sum();
    if bytes > *room || open.len() > MAX_MACRO_DEPTH {
        return origin.refuse("this macro expands past the limit of depth or size");
    }
    *room -= bytes;
    replace(tokens, macros, open, room)
}

/// The arguments in the brackets that come next, and the number of tokens up to their end.
fn arguments<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(Vec<&'t [Token<'a>]>, usize)> {
    let first = tokens
        .iter()
        .position(|token| !is_blank(token.text))
        .filter(|&at| tokens[at].text == "(")?;
    let (mut all, mut start, mut depth) = (Vec::new(), first + 1, 0);
    for (at, token) in tokens.iter().enumerate().skip(start) {
        match (token.text, depth) {
            (")" | ",", 0) => {
                all.push(&tokens[start..at]);
                start = at + 1;
                if token.text == ")" {
                    return Some((all, start));
                }
            }
            ("(", _) => depth += 1,
            (")", _) => depth -= 1,
            _ => {}
        }
    }
    None
}

fn is_blank(token: &str) -> bool {
    token.starts_with("//")
        || token.starts_with("/*")
        || token.trim_ascii().is_empty()
        || token == CONTINUATION
}

fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '$') || !c.is_ascii()
}

/// Comments, literals, words and single characters, which together cover the text.
fn tokens(text: &str) -> Reading<Vec<Span>> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let is_oddly_continued = line.trim_end().ends_with('\\') && !line.ends_with(CONTINUATION);
        if is_oddly_continued || line.contains("??/") || line.contains('\r') {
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
        if token.ends_with('R') && rest[length..].starts_with('"') {
            return span.outside("this extension");
        }
        // Within a token, or between two that it would join, it is not just a blank.
        let is_joined = if token == CONTINUATION {
            !text[..start].ends_with([' ', '\t', ';', '{', '}', ',', ')'])
                && !rest[length..].starts_with([' ', '\t'])
        } else {
            token.contains(CONTINUATION) || token.starts_with("//") && token.ends_with('\\')
        };
        if is_joined {
            return span.outside("a continued line");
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
        [b'\\', b'\n', ..] => CONTINUATION.len(),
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
