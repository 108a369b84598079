//! Writes conditions as a person would, in C.

/// Joins conditions by `&&` or `||`, leaving out a `neutral` first one.
pub(super) fn joined(
    joint: &str,
    neutral: &str,
    first: &str,
    rest: impl Iterator<Item = String>,
) -> String {
    let mut parts: Vec<String> = std::iter::once(first.to_owned()).chain(rest).collect();
    if parts.len() > 1 && first == neutral {
        parts.remove(0);
    }
    let other = if joint == " && " { " || " } else { " && " };
    let is_alone = parts.len() == 1;
    let part = |text: &String| {
        if is_alone || !text.contains(other) { text.clone() } else { format!("({text})") }
    };
    parts.iter().map(part).collect::<Vec<_>>().join(joint)
}

/// The condition that `text` has one of the values that are in. The last stands for all above it.
pub(super) fn membership(text: &str, is_in: &[bool]) -> Option<String> {
    let outside: Vec<usize> = (0..is_in.len()).filter(|&value| !is_in[value]).collect();
    match outside[..] {
        [] => return None,
        [only] if only + 1 < is_in.len() => return Some(format!("{text} != {only}")),
        _ => {}
    }
    let (mut parts, mut first) = (Vec::new(), 0);
    for run in is_in.chunk_by(|a, b| a == b) {
        let last = first + run.len() - 1;
        if run[0] {
            let is_open = last + 1 == is_in.len() && (run.len() > 1 || !is_residue(text));
            parts.push(if is_open {
                format!("{text} >= {first}")
            } else {
                between(text, first, last)
            });
        }
        first = last + 1;
    }
    (!parts.is_empty()).then(|| parts.join(" || "))
}

fn between(text: &str, first: usize, last: usize) -> String {
    if first == last {
        format!("{text} == {first}")
    } else if first == 0 {
        format!("{text} <= {last}")
    } else if first + 1 == last {
        format!("{text} == {first} || {text} == {last}")
    } else {
        format!("({text} >= {first} && {text} <= {last})")
    }
}

fn is_residue(text: &str) -> bool {
    text.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with("% ")
}
