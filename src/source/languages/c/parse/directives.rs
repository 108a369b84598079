//! The directives that choose among lines, and the pragmas that leave a program's meaning alone.

use crate::source::syntax::{Reading, Span};

/// What `#pragma GCC optimize` may ask for. At most floats come out otherwise.
const OPTIMISATIONS: &str = "0 1 2 3 O0 O1 O2 O3 Os Ofast fast-math inline inline-functions \
                             no-stack-protector omit-frame-pointer tree-vectorize unroll-all-loops \
                             unroll-loops";

/// The `#if`s that are open.
#[derive(Default)]
pub(super) struct Conditionals(Vec<Lines>);

#[derive(Clone, Copy, PartialEq)]
enum Lines {
    Kept,
    /// A later branch may yet be kept.
    Awaited,
    Dropped,
}

impl Conditionals {
    pub fn keep_lines(&self) -> bool {
        self.0.iter().all(|&lines| lines == Lines::Kept)
    }

    /// Says whether the directive was one of its own. `is_defined` gives nothing if it is not sure.
    pub fn obey(
        &mut self,
        words: &[&str],
        is_defined: &dyn Fn(&str) -> Option<bool>,
        span: Span,
    ) -> Reading<bool> {
        let test = || {
            let holds = match words {
                ["ifdef", name] => is_defined(name),
                ["ifndef", name] => is_defined(name).map(|it| !it),
                ["else"] => Some(true),
                _ => condition(&words[1..], is_defined),
            };
            let lines = holds.map(|holds| if holds { Lines::Kept } else { Lines::Awaited });
            lines.map_or_else(|| span.outside("this condition"), Ok)
        };
        let lines = match words.first().copied() {
            Some("if" | "ifdef" | "ifndef") if self.keep_lines() => test()?,
            Some("if" | "ifdef" | "ifndef") => Lines::Dropped,
            Some("elif" | "else") if self.0.pop() == Some(Lines::Awaited) => test()?,
            Some("elif" | "else") => Lines::Dropped,
            Some("elifdef" | "elifndef") => return span.outside("this directive"),
            Some("endif") => return Ok(self.0.pop().is_some()),
            _ => return Ok(false),
        };
        self.0.push(lines);
        Ok(true)
    }
}

/// `0`, `1` and `defined`, with `!`, `&&` and `||` and no brackets around those.
fn condition(words: &[&str], is_defined: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
    for (sign, decides) in [("|", true), ("&", false)] {
        if let Some(at) = words.windows(2).position(|pair| pair == [sign; 2]) {
            let [a, b] = [&words[..at], &words[at + 2..]].map(|side| condition(side, is_defined));
            return Some(if a? == decides { decides } else { b? });
        }
    }
    match words {
        ["!", rest @ ..] => condition(rest, is_defined).map(|it| !it),
        ["defined", name] | ["defined", "(", name, ")"] => is_defined(name),
        [digit @ ("0" | "1")] => Some(*digit == "1"),
        // A name that is no macro counts as 0.
        [name] if name.starts_with(char::is_uppercase) => is_defined(name).filter(|&it| !it),
        _ => None,
    }
}

/// Of a pragma that changes nothing else, whether it may change how floats are worked out.
pub(super) fn loosens_floats(pragma: &[&str]) -> Option<bool> {
    let is_known = |word: &&str| {
        let mut options = word.split(['"', ',', '(', ')', ' ']).filter(|it| !it.is_empty());
        options.all(|option| {
            let option = option.strip_prefix("-f").or(option.strip_prefix('-')).unwrap_or(option);
            OPTIMISATIONS.split(' ').any(|known| known == option)
        })
    };
    match pragma {
        ["once"] | ["comment" | "warning" | "region" | "endregion", ..] => Some(false),
        ["GCC", "diagnostic", ..] => Some(false),
        ["GCC", "target", ..] => Some(true),
        ["GCC", "optimize", options @ ..] => options.iter().all(is_known).then_some(true),
        _ => None,
    }
}
