//! An answer that is a line of text, in eight bytes.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex};

use crate::support::lock;

/// For each of the two stores.
const KEPT_BYTES: usize = 128 << 20;
const SHORT_BYTES: usize = 256;
const BYTES_TO_KEEP_ONE: usize = 96;

/// Compared by a hash. The most recent texts are kept, so that they can be shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TextAnswer(u64);

#[derive(Default)]
struct Spellings {
    texts: HashMap<u64, Arc<str>>,
    oldest_first: VecDeque<u64>,
    bytes: usize,
}

/// Two stores, so that a few long texts cannot push out the short ones that reports show.
static KEPT: LazyLock<[Mutex<Spellings>; 2]> = LazyLock::new(Default::default);

impl TextAnswer {
    pub fn new(text: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        let hash = hasher.finish();
        lock(&KEPT[usize::from(text.len() > SHORT_BYTES)]).keep(hash, text);
        Self(hash)
    }

    /// Nothing if it has been pushed out since a solver last gave it.
    pub fn text(self) -> Option<Arc<str>> {
        KEPT.iter().find_map(|kept| lock(kept).texts.get(&self.0).cloned())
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
