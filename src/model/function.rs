//! Makes a [`Solver`] of a Rust function.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use super::{
    Answer, Biases, Block, Budget, Diagnostic, Domain, Input, Packed, Player, Point, Solver,
};
use crate::support::lock;
use crate::support::panics;

/// What a function said of one case.
pub(crate) enum Reply {
    Winner(Player),
    /// The winner here, and of every case up to this value of the last parameter.
    WinnerUpTo(Player, u64),
    /// The winner here. From here on, each case has the winner of the one so far before it.
    Repeating(Player, usize),
    /// Text that is not a verdict word.
    Malformed(&'static str),
    #[cfg(test)]
    OutOfReach,
}

impl Reply {
    #[inline]
    fn answer<A: From<Answer>>(&self) -> A {
        match *self {
            Self::Winner(winner) | Self::WinnerUpTo(winner, _) | Self::Repeating(winner, _) => {
                Answer::from(winner).into()
            }
            Self::Malformed(_) => Answer::WrongFormat.into(),
            #[cfg(test)]
            Self::OutOfReach => Answer::Unanswered.into(),
        }
    }
}

impl From<Player> for Reply {
    fn from(winner: Player) -> Self {
        Self::Winner(winner)
    }
}

/// The name and reach of a function, waiting for the function itself.
pub(crate) struct RustFunction {
    name: String,
    reach: Domain,
    biases: Biases,
}

impl RustFunction {
    pub fn new(name: &str, reach: Domain) -> Self {
        Self { name: name.to_owned(), reach, biases: Biases::NONE }
    }

    /// For a game that may have signed parameters.
    pub fn with_biases(self, biases: Biases) -> Self {
        Self { biases, ..self }
    }

    #[inline]
    fn words<'a>(&self, input: &'a Input) -> Cow<'a, [u64]> {
        if self.biases.has_signed() { self.biases.words(input).into() } else { input.words() }
    }

    pub fn plain<'a, R: Into<Reply>>(
        self,
        decide: impl Fn(&[u64]) -> R + Send + Sync + 'a,
    ) -> Arc<dyn Solver + 'a> {
        self.with_memory(move |(): &mut (), input| decide(input))
    }

    /// For a function that keeps a table between cases. Each thread gets its own.
    pub fn with_memory<'a, M: Default + Send + 'a, R: Into<Reply>>(
        self,
        decide: impl Fn(&mut M, &[u64]) -> R + Send + Sync + 'a,
    ) -> Arc<dyn Solver + 'a> {
        let decide = move |memory: &mut M, input: &[u64]| decide(memory, input).into();
        Arc::new(Calling { function: self, decide, idle_memories: Mutex::new(Vec::new()) })
    }
}

struct Calling<F, M> {
    function: RustFunction,
    decide: F,
    idle_memories: Mutex<Vec<M>>,
}

impl<F: Fn(&mut M, &[u64]) -> Reply, M: Default> Calling<F, M> {
    /// A panic may leave a table half updated, so its memory is not used again.
    fn guarded<T>(&self, work: impl FnOnce(&mut M) -> T) -> Result<T, String> {
        let idle = || lock(&self.idle_memories);
        let mut memory = idle().pop().unwrap_or_default();
        let result = panics::catch(|| work(&mut memory))?;
        idle().push(memory);
        Ok(result)
    }

    fn answer_all<A: Copy + From<Answer>>(&self, block: Block<'_>, answers: &mut [A]) {
        let mut next = 0;
        while let Err(message) =
            self.guarded(|memory| self.answer_from(&mut next, memory, block, answers))
        {
            let fault = if is_overflow(&message) { Answer::Overflow } else { Answer::Crash };
            answers[next] = fault.into();
            next += 1;
        }
    }

    fn answer_from<A: Copy + From<Answer>>(
        &self,
        next: &mut usize,
        memory: &mut M,
        block: Block,
        answers: &mut [A],
    ) {
        match block {
            Block::List(inputs) => {
                for (input, answer) in inputs.iter().zip(answers).skip(*next) {
                    *answer = (self.decide)(memory, &self.function.words(input)).answer();
                    *next += 1;
                }
            }
            Block::Run { mut start, .. } => {
                let (first, input) = (start.last(), &mut start[..]);
                while *next < answers.len() {
                    let value = first + *next as u64;
                    input[input.len() - 1] = value;
                    let reply = (self.decide)(memory, input);
                    match reply {
                        Reply::WinnerUpTo(_, last) => {
                            let further = (last - value).min((answers.len() - *next - 1) as u64);
                            answers[*next..][..further as usize].fill(reply.answer());
                            *next += further as usize;
                        }
                        Reply::Repeating(_, period) if period <= *next => {
                            return repeat(&mut answers[*next - period..], period);
                        }
                        _ => {}
                    }
                    answers[*next] = reply.answer();
                    *next += 1;
                }
            }
        }
    }
}

impl<F, M> Solver for Calling<F, M>
where
    F: Fn(&mut M, &[u64]) -> Reply + Send + Sync,
    M: Default + Send,
{
    fn name(&self) -> &str {
        &self.function.name
    }

    fn reach(&self) -> Domain {
        self.function.reach
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer], _: &Budget) {
        self.answer_all(block, answers);
    }

    fn answer_packed(&self, start: Point, packed: &mut [Packed], _: &Budget) {
        self.answer_all(Block::Run { start, len: packed.len() }, packed);
    }

    fn diagnose(&self, input: &Input, _: &Budget) -> Diagnostic {
        let (got, detail) =
            match self.guarded(|memory| (self.decide)(memory, &self.function.words(input))) {
                Ok(Reply::Malformed(text)) => (Some(text), None),
                Ok(_) => (None, None),
                Err(message) if is_overflow(&message) => (Some("an overflow"), Some(message)),
                Err(message) => (Some("a panic"), Some(message)),
            };
        Diagnostic { got: got.map(str::to_owned), detail, input_file: None }
    }

    fn fingerprint(&self) -> Option<String> {
        Some(self.function.name.clone())
    }
}

/// Fills the slice with copies of its first `period` items.
fn repeat<A: Copy>(answers: &mut [A], period: usize) {
    let mut filled = period;
    while filled < answers.len() {
        let count = filled.min(answers.len() - filled);
        answers.copy_within(..count, filled);
        filled += count;
    }
}

fn is_overflow(panic_message: &str) -> bool {
    panic_message.starts_with("attempt to") && panic_message.contains("with overflow")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_repeats_is_filled_in_from_its_period() {
        let winner = |n: u64| Player::first_if(n < 9 || n % 5 < 2);
        let repeating = RustFunction::new("f", Domain::new(&[0..=200])).plain(|n| match n[0] {
            ..14 => winner(n[0]).into(),
            _ => Reply::Repeating(winner(n[0]), 5),
        });
        for (first, len) in (0..20).flat_map(|first| (1..60).map(move |len| (first, len))) {
            let mut answers = vec![Answer::Unanswered; len];
            repeating.answer(
                Block::Run { start: Point::new(&[first]), len },
                &mut answers,
                &Budget::unlimited(),
            );
            assert_eq!(answers, Vec::from_iter((first..).take(len).map(|n| winner(n).into())));
        }
    }
}
