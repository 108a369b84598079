//! An answer in one byte, so that the long runs of a sweep compare at once.

use super::Answer;

const UNPACKED: [Answer; 10] = [
    Answer::First,
    Answer::Second,
    Answer::WrongFormat,
    Answer::Overflow,
    Answer::Crash,
    Answer::Timeout,
    Answer::Memory,
    Answer::OutputLimit,
    Answer::Draw,
    Answer::Unanswered,
];

/// A number or a text does not fit, and is packed as unanswered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Packed(u8);

impl Packed {
    /// It does not stop early, which lets it run on whole vectors.
    pub fn are_all_winners(answers: &[Self]) -> bool {
        answers.iter().fold(0, |bits, answer| bits | answer.0) <= 1
    }

    /// As bytes, since the C library compares those with the processor's widest vectors.
    pub fn are_the_same(left: &[Self], right: &[Self]) -> bool {
        // SAFETY: a `Packed` is laid out as the byte that it holds.
        let bytes =
            |it: &[Self]| unsafe { std::slice::from_raw_parts(it.as_ptr().cast::<u8>(), it.len()) };
        bytes(left) == bytes(right)
    }
}

impl From<Answer> for Packed {
    #[inline(always)]
    fn from(answer: Answer) -> Self {
        Self(match answer {
            Answer::First => 0,
            Answer::Second => 1,
            Answer::WrongFormat => 2,
            Answer::Overflow => 3,
            Answer::Crash => 4,
            Answer::Timeout => 5,
            Answer::Memory => 6,
            Answer::OutputLimit => 7,
            Answer::Draw => 8,
            Answer::Number(_) | Answer::Text(_) | Answer::Unanswered => 9,
        })
    }
}

impl From<Packed> for Answer {
    fn from(packed: Packed) -> Self {
        UNPACKED[usize::from(packed.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_but_values_survive_packing() {
        assert_eq!(UNPACKED.map(|answer| Answer::from(Packed::from(answer))), UNPACKED);
        assert_eq!(Answer::from(Packed::from(Answer::Number(0))), Answer::Unanswered);
    }
}
