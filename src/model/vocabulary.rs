//! How a game's answers are spelt, whether a program prints them or a function returns them.

use std::borrow::Cow;

use super::Texts;
use super::answer::{Answer, Player};

const PLAYERS: [Player; 2] = [Player::First, Player::Second];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Vocabulary {
    words: [String; 2],
    /// The third word.
    pub draw: Option<String>,
    /// What is printed in place of any of the words.
    pub values: Option<ValueKind>,
    /// Whether the judge takes `Yes` for `YES`.
    pub is_any_case: bool,
    /// What the game file says parts the answers. Where it does not say, lines do.
    pub separator: Option<Separator>,
    pub texts: Texts,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    LineEnd,
    WhiteSpace,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueKind {
    Number,
    Text,
}

impl Vocabulary {
    pub fn new(words: [String; 2]) -> Self {
        Self {
            words,
            draw: None,
            values: None,
            is_any_case: false,
            separator: None,
            texts: Texts::default(),
        }
    }

    /// The first player's word, then the second's.
    pub fn words(&self) -> &[String; 2] {
        &self.words
    }

    pub fn word(&self, winner: Player) -> &str {
        &self.words[winner as usize]
    }

    /// Whether every answer is one of the two players.
    pub fn names_a_winner(&self) -> bool {
        self.draw.is_none() && self.values.is_none()
    }

    /// Each verdict, with its word.
    pub fn verdicts(&self) -> Vec<(Answer, &str)> {
        if self.values.is_some() {
            return Vec::new();
        }
        let winners = PLAYERS.into_iter().map(|it| (it.into(), self.word(it)));
        winners.chain(self.draw.as_deref().map(|word| (Answer::Draw, word))).collect()
    }

    pub fn is_by_tokens(&self) -> bool {
        self.separator == Some(Separator::WhiteSpace)
    }

    /// Whether what follows this output cannot run into its answer.
    pub fn is_closed(&self, output: &str) -> bool {
        if self.is_by_tokens() {
            return output.ends_with(|c: char| c.is_ascii_whitespace());
        }
        output.strip_suffix('\n').is_some_and(|line| !line.contains('\n'))
    }

    /// Whether the tokens alone show where each answer ends: no answer is the start of another.
    pub fn is_prefix_free(&self) -> bool {
        let words = Vec::from_iter(self.verdicts().into_iter().map(|(_, word)| word));
        let starts_with = |longer: &str, word: &str| {
            let tokens = Vec::from_iter(longer.split_ascii_whitespace());
            (1..tokens.len()).any(|count| self.is_alike(word, &tokens[..count].join(" ")))
        };
        self.values != Some(ValueKind::Text)
            && !words.iter().any(|longer| words.iter().any(|word| starts_with(longer, word)))
    }

    /// The answers that the tokens begin with, each as short as it can be, and the tokens after them.
    pub fn read_tokens<'a>(&self, output: &'a str, most: usize) -> (Vec<Answer>, Vec<&'a str>) {
        let tokens = Vec::from_iter(output.split_ascii_whitespace());
        let lengths = self.verdicts().into_iter().map(|it| it.1.split_ascii_whitespace().count());
        let (longest, mut answers, mut rest) =
            (lengths.max().unwrap_or(1), Vec::new(), &tokens[..]);
        while answers.len() < most
            && let Some((answer, count)) = (1..=longest.min(rest.len()))
                .find_map(|count| Some((self.read(&rest[..count].join(" "))?, count)))
        {
            answers.push(answer);
            rest = &rest[count..];
        }
        (answers, rest.to_vec())
    }

    /// With one space between its tokens, where only those count.
    fn spaced<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.is_by_tokens() && text.contains(|c: char| c.is_ascii_whitespace()) {
            return Vec::from_iter(text.split_ascii_whitespace()).join(" ").into();
        }
        text.into()
    }

    /// Reads one case's output. A number must be in its plainest form, as a judge compares text.
    pub fn read(&self, line: &str) -> Option<Answer> {
        let line = &*self.spaced(line);
        let digits = line.strip_prefix('-').unwrap_or(line);
        let is_a_number = line == "0"
            || digits.starts_with(|c| c != '0') && digits.bytes().all(|it| it.is_ascii_digit());
        let text = |text: &str| Answer::Text(self.texts.answer(text));
        match self.values {
            None => self.printed(line).map(Answer::from).or_else(|| {
                self.draw.as_ref().filter(|word| self.is_alike(word, line)).map(|_| Answer::Draw)
            }),
            Some(ValueKind::Number) => {
                is_a_number.then(|| line.parse().map_or_else(|_| text(line), Answer::Number))
            }
            Some(ValueKind::Text) if line.is_empty() || line.contains('\n') => None,
            Some(ValueKind::Text) if self.is_any_case => Some(text(&line.to_lowercase())),
            Some(ValueKind::Text) => Some(text(line)),
        }
    }

    /// A result as the judge prints it.
    pub fn spell(&self, answer: Answer) -> Option<String> {
        match answer {
            Answer::Draw => self.draw.clone(),
            Answer::Number(number) => Some(number.to_string()),
            Answer::Text(text) => self.texts.text(text).map(|text| text.to_string()),
            _ => answer.winner().map(|winner| self.word(winner).to_owned()),
        }
    }

    /// What a function returns for this winner: the word itself where both are numbers, else 1 or 2.
    pub fn number(&self, winner: Player) -> Option<i128> {
        let own = |word: &String| word.parse().ok().filter(|it: &i128| it.to_string() == *word);
        let [first, second] = self.words.each_ref().map(own);
        match first.zip(second) {
            Some(both) => Some(<[i128; 2]>::from(both)[winner as usize]),
            // One number would stand for both players.
            None if first == Some(2) || second == Some(1) => None,
            None => Some(winner as i128 + 1),
        }
    }

    /// `true` is a win for the first player, unless the words themselves say otherwise.
    pub fn truth(&self, winner: Player) -> bool {
        let [first, second] = &self.words;
        let is_reversed =
            first.eq_ignore_ascii_case("false") || second.eq_ignore_ascii_case("true");
        (winner == Player::First) != is_reversed
    }

    /// Reads one of the two players' words.
    pub fn printed(&self, line: &str) -> Option<Player> {
        PLAYERS.into_iter().find(|&it| self.is_alike(self.word(it), line))
    }

    fn is_alike(&self, ours: &str, theirs: &str) -> bool {
        let (ours, theirs) = (self.spaced(ours), self.spaced(theirs));
        ours == theirs || self.is_any_case && ours.to_lowercase() == theirs.to_lowercase()
    }

    /// Whether these answers are all known, and the output is them, however it is spaced.
    pub fn has_the_tokens_of(&self, output: &str, answers: &[Answer]) -> bool {
        let lines: Option<Vec<String>> = answers.iter().map(|&it| self.spell(it)).collect();
        let Some(lines) = lines else { return false };
        let mut theirs = output.split_ascii_whitespace();
        let mut ours = lines.iter().flat_map(|line| line.split_ascii_whitespace());
        ours.all(|ours| theirs.next().is_some_and(|theirs| self.is_alike(ours, theirs)))
            && theirs.next().is_none()
    }

    pub fn longest_bytes(&self) -> usize {
        match self.values {
            None => self.verdicts().iter().map(|(_, word)| word.len()).max().unwrap_or(0),
            Some(ValueKind::Number) => 40,
            Some(ValueKind::Text) => 0,
        }
    }

    /// The verdicts that stand as words in a line, in any letter case: what a wrong format meant.
    pub fn found_in(&self, line: &str) -> Vec<Answer> {
        if self.values == Some(ValueKind::Number) {
            let words = line.split(|c: char| !c.is_alphanumeric() && !"-.".contains(c));
            return words.filter_map(|word| self.read(word.trim_end_matches(".0"))).collect();
        }
        let (mut found, mut rest, verdicts) = (Vec::new(), line, self.verdicts());
        while let Some(next) = rest.chars().next() {
            let starts_here = |(_, own): &&(Answer, &str)| {
                rest.split_at_checked(own.len()).is_some_and(|(word, after)| {
                    word.eq_ignore_ascii_case(own) && !after.starts_with(char::is_alphanumeric)
                })
            };
            let fit = |(_, own): &&(Answer, &str)| (own.len(), rest.starts_with(own));
            let verdict = verdicts.iter().filter(starts_here).max_by_key(fit);
            let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
            rest = &rest[verdict.map_or(word.max(next.len_utf8()), |it| it.1.len())..];
            found.extend(verdict.map(|it| it.0));
        }
        found
    }

    /// Reads a value that a function returned, as its language prints it.
    pub fn returned(&self, value: &str) -> Option<Player> {
        // A driver reads one line of it.
        if self.values.is_some() || value.contains('\n') {
            return None;
        }
        let stands_for = |&it: &Player| {
            value.eq_ignore_ascii_case(&self.truth(it).to_string())
                || self.number(it).is_some_and(|number| number.to_string() == value)
        };
        self.printed(value).or_else(|| PLAYERS.into_iter().find(stands_for))
    }
}
