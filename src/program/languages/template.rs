//! A row's command: a list of words with placeholders, which no shell ever sees.

use std::ffi::OsString;
use std::path::Path;

use serde::Deserialize;

use crate::support::text::quote;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Placeholder {
    Source,
    Program,
    Folder,
    Flags,
    MemoryMib,
    StackMib,
}

const PLACEHOLDERS: [(&str, Placeholder); 6] = [
    ("{source}", Placeholder::Source),
    ("{program}", Placeholder::Program),
    ("{folder}", Placeholder::Folder),
    ("{flags}", Placeholder::Flags),
    ("{memory_mib}", Placeholder::MemoryMib),
    ("{stack_mib}", Placeholder::StackMib),
];

#[derive(Debug, Clone, PartialEq, Eq)]
enum Fragment {
    Text(String),
    Blank(Placeholder),
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(super) struct CommandTemplate {
    words: Vec<Vec<Fragment>>,
}

/// What the placeholders stand for.
#[derive(Clone, Copy)]
pub(super) struct Substitutions<'a> {
    pub folder: &'a Path,
    /// The source's name in that folder.
    pub file: &'a str,
    pub flags: &'a [String],
    pub memory_bytes: u64,
    pub stack_bytes: u64,
}

impl TryFrom<Vec<String>> for CommandTemplate {
    type Error = String;

    fn try_from(written: Vec<String>) -> Result<Self, String> {
        let words = written.iter().map(|word| fragments(word)).collect::<Result<Vec<_>, _>>()?;
        let has_flags = |word: &Vec<_>| word.contains(&Fragment::Blank(Placeholder::Flags));
        if words.iter().any(|word| word.len() > 1 && has_flags(word)) {
            return Err("`{flags}` must be a word by itself".to_owned());
        }
        match words.first().map_or(&[][..], Vec::as_slice) {
            [] => Err("a command needs a first word".to_owned()),
            [Fragment::Text(tool)] if !tool.starts_with('/') && tool.contains(' ') => {
                Err(format!("{} is several words; give each in quotes of its own", quote(tool)))
            }
            // A relative path would let the present folder supply the tool.
            [Fragment::Text(tool)] if tool.starts_with('/') || !tool.contains('/') => {
                Ok(Self { words })
            }
            [Fragment::Blank(Placeholder::Program | Placeholder::Folder), ..] => Ok(Self { words }),
            _ => Err(format!(
                "a command starts with a name on the PATH, an absolute path or `{{program}}`, not {}",
                quote(&written[0])
            )),
        }
    }
}

/// Braces around anything but a name are text, and so is the one that `{{` stands for.
fn fragments(word: &str) -> Result<Vec<Fragment>, String> {
    if word.contains('\0') {
        return Err(format!("{} holds a NUL, which no command can", quote(word)));
    }
    let (mut fragments, mut rest) = (Vec::new(), word);
    while let Some(first) = rest.chars().next() {
        let is_a_letter = |c: char| c.is_ascii_alphabetic() || c == '_';
        let name = rest.strip_prefix('{').and_then(|it| it.split_once('}')).map(|it| it.0);
        if let Some(name) = name.filter(|it| !it.is_empty() && it.chars().all(is_a_letter)) {
            let written;
            (written, rest) = rest.split_at(name.len() + 2);
            let known = PLACEHOLDERS.iter().find(|it| it.0 == written).ok_or_else(|| {
                let all = PLACEHOLDERS.map(|it| it.0).join(", ");
                format!("unknown placeholder {}; there are {all}", quote(written))
            })?;
            fragments.push(Fragment::Blank(known.1));
            continue;
        }
        rest = rest.strip_prefix("{{").unwrap_or(&rest[first.len_utf8()..]);
        match fragments.last_mut() {
            Some(Fragment::Text(text)) => text.push(first),
            _ => fragments.push(Fragment::Text(first.into())),
        }
    }
    Ok(fragments)
}

impl CommandTemplate {
    pub fn has(&self, placeholder: Placeholder) -> bool {
        self.words.iter().flatten().any(|it| *it == Fragment::Blank(placeholder))
    }

    /// The installed program that it starts, unless it starts what a build has made.
    pub fn tool(&self) -> Option<&str> {
        match &self.words[0][..] {
            [Fragment::Text(name)] => Some(name),
            _ => None,
        }
    }

    pub fn filled(&self, with: Substitutions) -> Vec<OsString> {
        let text = |fragment: &Fragment| -> OsString {
            match fragment {
                Fragment::Text(text) => text.into(),
                Fragment::Blank(Placeholder::Source) => with.folder.join(with.file).into(),
                Fragment::Blank(Placeholder::Program) => with.folder.join("program").into(),
                Fragment::Blank(Placeholder::Folder) => with.folder.into(),
                Fragment::Blank(Placeholder::Flags) => unreachable!("it is a word by itself"),
                // No JVM starts with less.
                Fragment::Blank(Placeholder::MemoryMib) => {
                    (with.memory_bytes >> 20).max(16).to_string().into()
                }
                Fragment::Blank(Placeholder::StackMib) => {
                    (with.stack_bytes >> 20).to_string().into()
                }
            }
        };
        let words = |word: &Vec<Fragment>| match word[..] {
            [Fragment::Blank(Placeholder::Flags)] => with.flags.iter().map(Into::into).collect(),
            _ => vec![OsString::from_iter(word.iter().map(text))],
        };
        self.words.iter().flat_map(words).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_filled_in_stays_one_word_and_is_not_read_again() {
        let written = ["cc", "{flags}", "-o{program}.x", "{{source} {1} {}", "{memory_mib}é", ""];
        let command = CommandTemplate::try_from(written.map(String::from).to_vec()).unwrap();
        let with = Substitutions {
            folder: Path::new("/it's {source}"),
            file: "Main.x",
            flags: &["-a b".into(), "{folder}".into()],
            memory_bytes: 1 << 29,
            stack_bytes: 1 << 20,
        };
        let program = "-o/it's {source}/program.x";
        let filled = ["cc", "-a b", "{folder}", program, "{source} {1} {}", "512é", ""];
        assert_eq!(command.filled(with), filled);
    }
}
