//! Users' text: decoding it as editors save it, and showing it without letting it act.

/// Decodes UTF-8 or UTF-16, drops a byte order mark and turns every line end into `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> =
            bytes.chunks(2).map(|pair| pair.try_into().map_or(0xFFFD, unit)).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Spells out the characters that a terminal would obey or hide, other than line ends and tabs.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        let reorders = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        let is_invisible = matches!(c, '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}');
        if reorders || is_invisible || c.is_control() && !matches!(c, '\n' | '\t') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// One printable line of at most `limit` characters and an ellipsis.
pub(crate) fn excerpt(text: &str, limit: usize) -> String {
    let kept: String = text.chars().take(limit).collect();
    let ellipsis = if kept.len() < text.len() { "…" } else { "" };
    printable(&kept).replace('\n', "\\n") + ellipsis
}

/// A short excerpt in backquotes, for a message.
pub(crate) fn quote(text: &str) -> String {
    format!("`{}`", excerpt(text, 60))
}

/// A command line that a POSIX shell splits back into these words.
pub(crate) fn shell_line(words: &[String]) -> String {
    let word = |word: &String| {
        let plain = |c: char| c.is_ascii_alphanumeric() || "_-+=.,/:@%^".contains(c);
        if !word.is_empty() && word.chars().all(plain) {
            word.clone()
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    };
    words.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// A name that is safe on any file system, and that differs for different texts.
pub(crate) fn file_name(text: &str) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let words = text.split(|c| !is_safe(c)).map(|word| word.trim_matches(['.', '-']));
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    name.truncate(80);
    if name == text { name } else { format!("{name}-{}", &super::files::digest([text])[..6]) }
}

/// The option that `typed` most likely meant, if any is close.
pub(crate) fn nearest<'a>(
    typed: &str,
    options: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = excerpt(typed, 60).to_lowercase();
    let scored = options.into_iter().map(|option| (strsim::jaro_winkler(&typed, option), option));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0));
    best.filter(|(score, _)| *score > 0.75).map(|(_, option)| option)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saved_files_decode_like_clean_ones() {
        assert_eq!(decode(b"\xEF\xBB\xBF1\r\n2\r3\n"), "1\n2\n3\n");
        assert_eq!(decode(b"\xFF\xFE1\0\r\0\n\0"), "1\n");
        assert_eq!(decode(b"\xFE\xFF\x001"), "1");
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(printable("a\x1b[2Jb"), "a\\u{1b}[2Jb");
        assert_eq!(printable("\u{FEFF}First"), "\\u{feff}First");
        assert_eq!(
            shell_line(&["a b".into(), "it's".into(), "n=1".into()]),
            r"'a b' 'it'\''s' n=1"
        );
    }
}
