//! Splits source text into words and marks, leaving out comments and the insides of strings.

/// The family of a language's comments and quotes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::program) enum Dialect {
    /// C, C++ and Java.
    C,
    JavaScript,
    Python,
    Rust,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub offset: usize,
    /// How far it is indented, if it is the first on its line.
    pub indent: Option<usize>,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| is_word_character(c) && !c.is_ascii_digit())
    }
}

pub(super) fn tokens(source: &str, dialect: Dialect) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut offset = 0;
    let mut line_start = Some(0);
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        if let Some(len) = comment(rest, dialect) {
            offset += len;
        } else if first.is_whitespace() {
            offset += first.len_utf8();
            line_start = if first == '\n' { Some(offset) } else { line_start };
        } else {
            let word = rest.find(|c| !is_word_character(c)).unwrap_or(rest.len());
            let len = quoted(rest, dialect).unwrap_or(word.max(first.len_utf8()));
            let indent = line_start.take().map(|start| offset - start);
            tokens.push(Token { text: &rest[..len], offset, indent });
            offset += len;
        }
    }
    tokens
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

fn comment(rest: &str, dialect: Dialect) -> Option<usize> {
    let python = dialect == Dialect::Python;
    if rest.starts_with(if python { "#" } else { "//" }) {
        Some(rest.find('\n').unwrap_or(rest.len()))
    } else if !python && rest.starts_with("/*") {
        Some(rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
    } else {
        None
    }
}

/// The length of the literal that starts here. A quote that is never closed is only a mark.
fn quoted(rest: &str, dialect: Dialect) -> Option<usize> {
    let quote = ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|it| rest.starts_with(it))?;
    let is_lifetime = || !rest.starts_with("'\\") && rest.chars().nth(2) != Some('\'');
    if dialect == Dialect::Rust && quote == "'" && is_lifetime() {
        return None;
    }
    let spans_lines = quote.len() == 3 || quote == "`" || dialect == Dialect::Rust;
    let mut inside = rest.char_indices().skip(quote.len());
    while let Some((at, c)) = inside.next() {
        match c {
            '\\' => drop(inside.next()),
            '\n' if !spans_lines => return None,
            _ if rest[at..].starts_with(quote) => return Some(at + quote.len()),
            _ => {}
        }
    }
    None
}
