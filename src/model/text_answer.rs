//! An answer that is a line of text, in eight bytes.

use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

use crate::support::lock;

/// For each of the two stores.
const KEPT_BYTES: usize = 128 << 20;
const SHORT_BYTES: usize = 256;
const BYTES_TO_KEEP_ONE: usize = 96;

/// Compared by a hash. [`Texts`] keeps the most recent, so that they can be shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TextAnswer(u64);

#[derive(Default)]
struct Spellings {
    texts: HashMap<u64, Arc<str>>,
    oldest_first: VecDeque<u64>,
    bytes: usize,
}

/// The texts that one game's answers stand for. Its clones share them, and they go with the last.
///
/// There are two stores, so that a few long texts cannot push out the short ones that reports show.
#[derive(Clone, Default)]
pub(crate) struct Texts(Arc<[Mutex<Spellings>; 2]>);

impl Texts {
    pub fn answer(&self, text: &str) -> TextAnswer {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        let hash = hasher.finish();
        lock(&self.0[usize::from(text.len() > SHORT_BYTES)]).keep(hash, text);
        TextAnswer(hash)
    }

    /// Nothing if it has been pushed out since a solver last gave it.
    pub fn text(&self, answer: TextAnswer) -> Option<Arc<str>> {
        self.0.iter().find_map(|kept| lock(kept).texts.get(&answer.0).cloned())
    }

    /// Takes in the texts of a result that was read from another file.
    pub fn absorb(&self, other: &Self) {
        for kept in other.0.iter() {
            let texts: Vec<Arc<str>> = lock(kept).texts.values().cloned().collect();
            for text in texts {
                self.answer(&text);
            }
        }
    }
}

/// What has been answered so far does not tell two games apart.
impl PartialEq for Texts {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Texts {}

impl fmt::Debug for Texts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Texts").finish_non_exhaustive()
    }
}

impl Spellings {
    fn keep(&mut self, hash: u64, text: &str) {
        if self.texts.contains_key(&hash) {
            return;
        }
        while self.bytes > KEPT_BYTES
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.bytes -= self.texts.remove(&oldest).map_or(0, |it| it.len() + BYTES_TO_KEEP_ONE);
        }
        self.texts.insert(hash, text.into());
        self.oldest_first.push_back(hash);
        self.bytes += text.len() + BYTES_TO_KEEP_ONE;
    }
}
