//! Makes a [`Solver`] of a Rust function.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Account, Answer, Block, Domain, Input, Player, Solver, Source, Syntax, panics};

/// What a function said of one case.
pub(crate) enum Reply {
    Winner(Player),
    /// The winner here, and of every case up to this value of the last parameter.
    WinnerUpTo(Player, u64),
    /// Text that is not a verdict word.
    Malformed(&'static str),
    #[cfg(test)]
    OutOfReach,
}

impl Reply {
    #[inline]
    fn answer(&self) -> Answer {
        match *self {
            Self::Winner(winner) | Self::WinnerUpTo(winner, _) => winner.into(),
            Self::Malformed(_) => Answer::WrongFormat,
            #[cfg(test)]
            Self::OutOfReach => Answer::Unanswered,
        }
    }
}

impl From<Player> for Reply {
    fn from(winner: Player) -> Self {
        Self::Winner(winner)
    }
}

/// The name and reach of a function, waiting for the function itself.
pub(crate) struct Function {
    name: String,
    reach: Domain,
    source: Option<Source>,
}

impl Function {
    pub fn new(name: &str, reach: Domain) -> Self {
        Self { name: name.to_owned(), reach, source: None }
    }

    /// Offers the prover the function `winner` in the file that it is compiled from.
    pub fn written_in(mut self, path: &str, text: &str) -> Self {
        self.source = Some(Source {
            syntax: Syntax::Rust,
            origin: path.to_owned(),
            text: text.to_owned(),
            function: Some("winner".to_owned()),
        });
        self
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
        Arc::new(Running { function: self, decide, idle_memories: Mutex::new(Vec::new()) })
    }
}

struct Running<F, M> {
    function: Function,
    decide: F,
    idle_memories: Mutex<Vec<M>>,
}

impl<F: Fn(&mut M, &[u64]) -> Reply, M: Default> Running<F, M> {
    /// A panic may leave a table half updated, so its memory is not used again.
    fn guarded<T>(&self, work: impl FnOnce(&mut M) -> T) -> Result<T, String> {
        let idle = || self.idle_memories.lock().unwrap_or_else(PoisonError::into_inner);
        let mut memory = idle().pop().unwrap_or_default();
        let result = panics::catch(|| work(&mut memory))?;
        idle().push(memory);
        Ok(result)
    }

    fn answer_from(&self, next: &mut usize, memory: &mut M, block: Block, answers: &mut [Answer]) {
        match block {
            Block::List(inputs) => {
                for (input, answer) in inputs.iter().zip(answers).skip(*next) {
                    *answer = (self.decide)(memory, input).answer();
                    *next += 1;
                }
            }
            Block::Run { mut start, .. } => {
                let (first, input) = (start.last(), &mut start[..]);
                while *next < answers.len() {
                    let value = first + *next as u64;
                    input[input.len() - 1] = value;
                    let reply = (self.decide)(memory, input);
                    if let Reply::WinnerUpTo(_, last) = reply {
                        let further = (last - value).min((answers.len() - *next - 1) as u64);
                        answers[*next..][..further as usize].fill(reply.answer());
                        *next += further as usize;
                    }
                    answers[*next] = reply.answer();
                    *next += 1;
                }
            }
        }
    }
}

impl<F, M> Solver for Running<F, M>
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

    fn answer(&self, block: Block<'_>, answers: &mut [Answer]) {
        let mut next = 0;
        while let Err(message) =
            self.guarded(|memory| self.answer_from(&mut next, memory, block, answers))
        {
            answers[next] = if is_overflow(&message) { Answer::Overflow } else { Answer::Crash };
            next += 1;
        }
    }

    fn account(&self, input: &Input) -> Account {
        let (got, detail) = match self.guarded(|memory| (self.decide)(memory, input)) {
            Ok(Reply::Malformed(text)) => (Some(text), None),
            Ok(_) => (None, None),
            Err(message) if is_overflow(&message) => (Some("an overflow"), Some(message)),
            Err(message) => (Some("a panic"), Some(message)),
        };
        Account { got: got.map(str::to_owned), detail, input_file: None }
    }

    fn source(&self) -> Option<&Source> {
        self.function.source.as_ref()
    }

    fn fingerprint(&self) -> Option<String> {
        Some(self.function.name.clone())
    }
}

fn is_overflow(panic_message: &str) -> bool {
    panic_message.starts_with("attempt to") && panic_message.contains("with overflow")
}
