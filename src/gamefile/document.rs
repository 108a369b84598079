//! A TOML file as keys and values that know their lines, with errors for what is mistyped.

use std::fmt::Display;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::support::number::parse_number;
use crate::support::text::{excerpt, nearest, quote};
use crate::support::{Error, Result};

/// Those that stand outside any table.
pub const TOP_KEYS: &[&str] = &[
    "format",
    "name",
    "summary",
    "verdicts",
    "letter_case",
    "compare",
    "input",
    "cases",
    "function",
    "samples",
    "play",
    "endless",
    "parameter",
    "state",
    "move",
    "sum",
    "reference",
    "rules",
    "solution",
    "layout",
    "valid",
    "answer",
];

/// A value, and the key that it stands under.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub key: &'a str,
    pub line: usize,
    value: &'a DeValue<'a>,
    file: &'a str,
}

/// A table whose keys are all known ones.
pub struct TomlTable<'a> {
    whole: Item<'a>,
    items: Vec<Item<'a>>,
}

/// Parses the text, and hands its top level to `read`.
pub fn read<T>(text: &str, read: impl FnOnce(Item<'_>) -> Result<T>) -> Result<T> {
    // Text that is copied from a web page has no-break spaces, which look like any other.
    let text = &text.replace('\u{A0}', " ");
    let table = DeTable::parse(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let written = quote(text.lines().nth(line - 1).unwrap_or_default());
        Error::on_line(line, format!("not TOML: {}, in {written}", excerpt(error.message(), 200)))
    })?;
    read(Item { key: "", line: 1, value: &DeValue::Table(table.into_inner()), file: text })
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count()
}

impl<'a> Item<'a> {
    pub fn error(&self, cause: impl Display) -> Error {
        Error::on_line(self.line, cause)
    }

    pub fn must_be(&self, what: &str) -> Error {
        self.error(format!("{} must be {what}", quote(self.key)))
    }

    fn inner(&self, key: &'a str, value: &'a Spanned<DeValue<'a>>) -> Self {
        let line = line_at(self.file, value.span().start);
        Self { key, line, value: value.get_ref(), file: self.file }
    }

    /// A string without the space around it, or the digits of an integer.
    pub fn text(&self) -> Result<String> {
        match self.value {
            DeValue::String(text) => Ok(text.trim().to_owned()),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map(|number| number.to_string())
                .map_err(|_| self.must_be("a smaller number")),
            _ => Err(self.must_be("text in quotes, or a whole number")),
        }
    }

    pub fn number(&self) -> Result<u64> {
        parse_number(&self.text()?).map_err(|error| self.error(error))
    }

    pub fn choice<T: Copy, const N: usize>(&self, options: [(&str, T); N]) -> Result<T> {
        let typed = self.text()?.to_lowercase().replace('è', "e");
        let chosen = options.iter().find(|(word, _)| *word == typed).map(|&(_, value)| value);
        let words = options.map(|(word, _)| format!("\"{word}\""));
        let expected =
            || format!("{} or {}, not {}", words[..N - 1].join(", "), words[N - 1], quote(&typed));
        chosen.ok_or_else(|| self.must_be(&expected()))
    }

    pub fn truth(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn is_list(&self) -> bool {
        self.value.is_array()
    }

    /// A value that stands alone is a list of one.
    pub fn list(&self) -> Vec<Self> {
        match self.value {
            DeValue::Array(values) => values.iter().map(|it| self.inner(self.key, it)).collect(),
            _ => vec![*self],
        }
    }

    /// A table's items, in the order of the file.
    pub fn items(&self) -> Result<Vec<Self>> {
        let table = self.value.as_table().ok_or_else(|| self.must_be("a table of NAME = VALUE"))?;
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        Ok(entries.into_iter().map(|(key, value)| self.inner(key.get_ref(), value)).collect())
    }

    /// Keys may be in any letter case.
    pub fn section(&self, known: &[&str]) -> Result<TomlTable<'a>> {
        let items = self.items()?;
        for (at, item) in items.iter().enumerate() {
            if !known.iter().any(|key| key.eq_ignore_ascii_case(item.key)) {
                let is_misplaced = TOP_KEYS.iter().any(|key| key.eq_ignore_ascii_case(item.key));
                let misplaced = format!("{} belongs above the first table", quote(item.key));
                return Err(if is_misplaced {
                    item.error(misplaced)
                } else {
                    item.unknown("key", known)
                });
            }
            if items[..at].iter().any(|earlier| earlier.key.eq_ignore_ascii_case(item.key)) {
                return Err(item.error(format!("{} is given twice", quote(item.key))));
            }
        }
        Ok(TomlTable { whole: *self, items })
    }

    pub fn unknown(&self, what: &str, known: &[&str]) -> Error {
        let one_slip_away = || {
            let is_close = |key: &&str| strsim::damerau_levenshtein(self.key, key) == 1;
            known.iter().copied().filter(|key| key.len() > 1).find(is_close)
        };
        let hint = match one_slip_away().or_else(|| nearest(self.key, known.iter().copied())) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("here it may be {}", known.join(", ")),
        };
        self.error(format!("unknown {what} {}; {hint}", quote(self.key)))
    }
}

impl<'a> TomlTable<'a> {
    pub fn get(&self, key: &str) -> Option<Item<'a>> {
        self.items.iter().find(|item| item.key.eq_ignore_ascii_case(key)).copied()
    }

    pub fn require(&self, key: &str) -> Result<Item<'a>> {
        self.get(key).ok_or_else(|| self.whole.error(format!("the key `{key}` is missing")))
    }

    /// What `read` makes of a key's value, if the key is there.
    pub fn read<T>(&self, key: &str, read: impl Fn(Item<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }
}
