//! What the variables and lists hold, with a trail by which a branch's changes are undone.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::markers::ListedItems;
use crate::ir::{Circuit, Id, Type};
use crate::source::syntax::{Intrinsic, Opaque, Reading, Span, Stream};

/// A value while a program is lowered. Only scalars are left in the operations.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Datum {
    Scalar(Id),
    Nothing,
    /// It differs between paths in a way that no scalar can say. Any use is refused.
    Unknown,
    /// Texts that follow each other.
    Rope(Rc<[Id]>),
    /// Node's `Buffer` of a text.
    Bytes(Id),
    Tuple(Rc<[Datum]>),
    List(usize),
    /// An iterator that works on other iterators' items as they are asked for.
    Lazy(Rc<Lazy>),
    /// What a list's own slot holds. A later run covers the earlier ones.
    Runs(Rc<[ItemRun]>),
    /// Rust's `Option` or `Result`: whether there is a value, and the value.
    Optional(Id, Rc<Datum>),
    /// Its number, and that of the call in which it was made.
    Routine(usize, usize),
    Class(Rc<[(String, usize)]>),
    Instance(Rc<[(String, usize)]>),
    /// A module, a function or an object of the library, by its dotted path.
    Library(Rc<str>),
    Stream(Stream),
    Intrinsic(Intrinsic),
    Opaque(Opaque),
}

impl Datum {
    /// For a language in which a name that does not exist is an error only once it is used.
    pub fn known_name(path: &str, known: &str, span: Span) -> Reading<Self> {
        if known.split(' ').any(|name| name == path) {
            Ok(Self::Library(path.into()))
        } else {
            span.outside("this name")
        }
    }

    pub fn is_library(&self, wanted: &str) -> bool {
        matches!(self, Self::Library(path) if **path == *wanted)
    }

    /// Whether only the language's library can say what it holds.
    pub fn is_foreign(&self) -> bool {
        matches!(self, Self::Library(_) | Self::Stream(_) | Self::Opaque(_))
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum Lazy {
    /// An iterator, and a function.
    Mapped(Datum, Datum),
    Filtered(Datum, Datum),
    /// Each item is converted to the type.
    Converted(Datum, Type),
    Zipped(Vec<Datum>),
}

/// Places of a list that follow each other.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ItemRun {
    pub start: Id,
    pub length: Id,
    pub content: Content,
    /// Elsewhere it was not written.
    pub only_if: Id,
}

/// What a run holds, by the offset from its start.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Content {
    Same(Datum),
    /// The items of one of the game's lists, as numbers of this type or else as letters.
    Input(usize, Option<Type>),
    Words(ListedItems),
    /// Each with this line end.
    Lines(ListedItems, &'static str),
    Counting {
        first: Id,
        step: i128,
        ty: Type,
    },
    /// Places of a list that never changes.
    Slice {
        list: usize,
        first: Id,
        step: i128,
    },
    /// What the rounds of a pass wrote, one each.
    Written {
        item: Template,
        is_reversed: bool,
    },
    /// What some rounds of a pass wrote. The template gives whether one did, and then the item.
    Kept {
        item: Template,
        rounds: Id,
    },
    /// The text that each case of a file has added.
    OfEachCase(Datum),
    Unknown,
}

/// Values of a pass's body. An input is a node from before the pass, or else the round.
#[derive(Debug, Clone)]
pub(crate) struct Template(pub Rc<Circuit<Option<Id>>>);

impl PartialEq for Template {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// A value, and the condition on which it has been given.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Held {
    pub datum: Datum,
    pub is_set: Id,
}

/// Whose a slot is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Home {
    Global,
    Routine(usize),
    List(usize),
    Stream,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListKind {
    Array,
    /// It cannot be indexed, and going through it uses it up.
    Iterator,
    /// Those of a string, which cannot be changed.
    Letters,
    /// Java's `StringBuilder`, whose one item is its text.
    Buffer,
}

pub(crate) struct ListInMemory {
    pub kind: ListKind,
    pub element: Option<Type>,
    /// The slots that hold the place of its first item, and the place after its last.
    pub ends: [usize; 2],
    /// The slot of each place that has been written.
    pub cells: BTreeMap<usize, usize>,
    /// What the other places hold.
    pub fill: Option<Held>,
    /// The slot of its [`ItemRun`]s, which cover the cells. Once it has one, every write is a run.
    pub runs: usize,
    /// An iterator has taken a copy of its items, and would miss a change to them.
    pub has_an_iterator: bool,
}

pub(crate) type Changes = BTreeMap<usize, Option<Held>>;

/// The variables' slots come first, by their numbers.
#[derive(Default)]
pub(crate) struct Slots {
    slots: Vec<(Home, Option<Held>)>,
    /// Each slot that was written, with what it held before.
    trail: Vec<(usize, Option<Held>)>,
    pub lists: Vec<ListInMemory>,
}

impl Slots {
    /// The slot holds this on every path, since no path has written it yet.
    pub fn allocate(&mut self, home: Home, held: Option<Held>) -> usize {
        self.slots.push((home, held));
        self.slots.len() - 1
    }

    /// For a slot that is new, and that no path has written.
    pub fn initialise(&mut self, slot: usize, held: Held) {
        self.slots[slot].1 = Some(held);
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether it was there when there were so many slots and lists. A list's cells all were.
    pub fn is_older(&self, slot: usize, slots: usize, lists: usize) -> bool {
        slot < slots || matches!(self.home(slot), Home::List(list) if list < lists)
    }

    /// Lets the slots that are not older keep their values, as if they had been made with them.
    pub fn keep_newer(&mut self, mark: usize, slots: usize, lists: usize) {
        let mut written = self.trail.split_off(mark.min(self.trail.len()));
        written.retain(|&(slot, _)| self.is_older(slot, slots, lists));
        self.trail.extend(written);
    }

    /// What it held at the mark.
    pub fn held_at(&self, slot: usize, mark: usize) -> Option<&Held> {
        let first = self.trail[mark..].iter().find(|(written, _)| *written == slot);
        first.map_or(self.get(slot), |(_, held)| held.as_ref())
    }

    pub fn home(&self, slot: usize) -> Home {
        self.slots[slot].0
    }

    pub fn get(&self, slot: usize) -> Option<&Held> {
        self.slots[slot].1.as_ref()
    }

    pub fn set(&mut self, slot: usize, held: Option<Held>) {
        if self.slots[slot].1 != held {
            self.trail.push((slot, std::mem::replace(&mut self.slots[slot].1, held)));
        }
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn written_since(&self, mark: usize) -> impl Iterator<Item = usize> {
        self.trail[mark..].iter().map(|&(slot, _)| slot)
    }

    pub fn changes_since(&self, mark: usize, matters: impl Fn(Home) -> bool) -> Changes {
        let mut changes = Changes::new();
        for slot in self.written_since(mark).filter(|&slot| matters(self.home(slot))) {
            changes.entry(slot).or_insert_with(|| self.get(slot).cloned());
        }
        changes
    }

    pub fn undo(&mut self, mark: usize) {
        for (slot, held) in self.trail.drain(mark..).rev() {
            self.slots[slot].1 = held;
        }
    }
}
