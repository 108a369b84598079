//! A fold's states as sets, for given ranges of its registers.
//!
//! The parameters have the first slots. Then come the letters, the guesses, the place and the registers,
//! each of which has a second slot for its next value.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::fold::{Fold, FoldState, Letter, Wire};
use super::inputs::ListSpace;
use crate::ir::Circuit;
use crate::ir::diagram::{BITS, DiagramError, DiagramResult, Diagrams, SLOTS, Set, Word};
use crate::model::MAX_PARAMETERS;

/// What each wire holds: now, at the start or after a step.
pub type WireWords<'a> = &'a dyn Fn(Wire) -> Word;

/// Where a register's or a guess's value lies.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct RegisterRange {
    pub low: i128,
    pub high: i128,
    /// Set if it follows one bit of the items. Its variables then lie beside that bit.
    pub level: Option<usize>,
}

#[derive(Clone)]
pub struct Holder {
    pub word: Word,
    /// From the lowest bit: each a slot and a level.
    variables: Vec<(usize, usize)>,
    is_signed: bool,
    pub level: Option<usize>,
}

/// A word for each item and each column of a letter, and the letters that there are.
#[derive(Clone)]
pub struct LetterWords {
    pub items: Vec<Word>,
    pub columns: Vec<Word>,
    pub possible: Set,
}

pub struct Machine<'a> {
    pub diagrams: &'a Diagrams,
    pub fold: &'a Fold,
    pub inputs: &'a ListSpace<'a>,
    pub alphabet: &'a Alphabet,
    pub letter: LetterWords,
    pub letter_slots: Range<usize>,
    pub guesses: Vec<Holder>,
    pub place: Holder,
    pub registers: Vec<Holder>,
    /// The length, and the fold's overrun.
    pub places: Word,
    /// The legal parameters, with everything else in its range.
    pub states: Set,
}

/// Hands out the variables.
struct Allotment {
    next_slot: usize,
    /// For each level, how many slots past the last common one are taken.
    taken: [usize; BITS],
}

impl Allotment {
    fn holder(
        &mut self,
        RegisterRange { low, high, level }: RegisterRange,
    ) -> DiagramResult<Holder> {
        if low == high {
            return Ok(Holder {
                word: Word::constant(low),
                variables: Vec::new(),
                is_signed: false,
                level,
            });
        }
        let is_signed = low < 0;
        let width = (i128::BITS - high.max(!low).leading_zeros()) as usize + usize::from(is_signed);
        let variables = Vec::from_iter((0..width).map(|bit| match level {
            Some(level) => (self.next_slot + self.taken[level] + 2 * bit, level),
            None => (self.next_slot, bit),
        }));
        match level {
            Some(level) => self.taken[level] += 2 * width,
            None => self.next_slot += 2,
        }
        if variables.iter().any(|&(slot, level)| slot + 1 >= SLOTS || level >= BITS) {
            return Err(DiagramError::Unsupported("so many accumulators, or such large ones"));
        }
        Ok(Holder { word: Word::of_variables(&variables, is_signed), variables, is_signed, level })
    }

    fn letter(
        &mut self,
        diagrams: &Diagrams,
        inputs: &ListSpace<'_>,
        alphabet: &Alphabet,
    ) -> DiagramResult<LetterWords> {
        let Some(rows) = &alphabet.rows else {
            let (mut items, mut possible) =
                (vec![Word::constant(0); inputs.parameters.len()], Set::all_if(true));
            for &list in &inputs.lists {
                let high = (*inputs.space.item_range(list).end()).into();
                items[list] = self.holder(RegisterRange { low: 0, high, level: None })?.word;
                let within = inputs.space.items_diagram(
                    diagrams,
                    list,
                    &items[list],
                    &inputs.parameters,
                    &inputs.legal,
                )?;
                possible = diagrams.and(&possible, &within)?;
            }
            return Ok(LetterWords { items, columns: Vec::new(), possible });
        };
        let flat = Vec::from_iter(rows.iter().map(|row| [&row.items[..], &row.columns].concat()));
        let mut words = Vec::new();
        for at in 0..flat[0].len() {
            let (low, high) = flat.iter().fold((i128::MAX, i128::MIN), |(low, high), row| {
                (low.min(row[at]), high.max(row[at]))
            });
            words.push(self.holder(RegisterRange { low, high, level: None })?.word);
        }
        let possible = flat.iter().try_fold(Set::all_if(false), |any, row| {
            diagrams.or(&any, &diagrams.equal_to(&words, row)?)
        })?;
        let columns = words.split_off(rows[0].items.len());
        Ok(LetterWords { items: words, columns, possible })
    }
}

impl Holder {
    /// The same in the second slots.
    pub fn next(&self) -> Word {
        self.word.renamed(|slot| slot + 1)
    }

    /// Whether a variable is one of its next value's.
    pub fn has_next(&self, slot: usize, level: usize) -> bool {
        match (self.level, &self.variables[..]) {
            (None, [(own, _), ..]) => slot == own + 1,
            _ => self.variables.contains(&(slot.wrapping_sub(1), level)),
        }
    }

    pub fn is_constant(&self) -> bool {
        self.variables.is_empty()
    }

    /// Where the next value is this. A constant has no other.
    pub fn becoming(&self, diagrams: &Diagrams, value: &Word) -> DiagramResult<Set> {
        if self.is_constant() { Ok(Set::all_if(true)) } else { diagrams.equal(&self.next(), value) }
    }

    /// Sets its bits among those of each slot. Says whether it has room for the value.
    fn write(&self, value: i128, slots: &mut [u128; SLOTS]) -> bool {
        for (bit, &(slot, level)) in self.variables.iter().enumerate() {
            slots[slot] |= (value as u128 >> bit & 1) << level;
        }
        let beyond = value >> (self.variables.len() - usize::from(self.is_signed));
        self.is_constant() || beyond == 0 || self.is_signed && beyond == -1
    }
}

impl<'a> Machine<'a> {
    /// `ranges` are those of the registers, and then of the guesses.
    pub fn new(
        diagrams: &'a Diagrams,
        fold: &'a Fold,
        inputs: &'a ListSpace<'a>,
        alphabet: &'a Alphabet,
        ranges: &[RegisterRange],
    ) -> DiagramResult<Self> {
        let mut allotment =
            Allotment { next_slot: MAX_PARAMETERS.next_multiple_of(2), taken: [0; BITS] };
        let (first_slot, letter) =
            (allotment.next_slot, allotment.letter(diagrams, inputs, alphabet)?);
        let letter_slots = first_slot..allotment.next_slot;
        let (of_registers, of_guesses) = ranges.split_at(fold.registers.len());
        let guesses = of_guesses
            .iter()
            .map(|&range| allotment.holder(range))
            .collect::<DiagramResult<Vec<_>>>()?;
        let high = inputs.longest(diagrams)?.max(1) + i128::from(fold.overrun);
        let place = allotment.holder(RegisterRange { low: 0, high, level: None })?;
        let mut registers = vec![place.clone(); of_registers.len()];
        for is_local in [false, true] {
            for (register, &range) in
                registers.iter_mut().zip(of_registers).filter(|it| it.1.level.is_some() == is_local)
            {
                *register = allotment.holder(range)?;
            }
        }
        let places = diagrams.add(inputs.length(), &Word::constant(fold.overrun))?;
        let mut states = diagrams.without(&inputs.legal, &diagrams.less(&places, &place.word)?)?;
        for (holder, range) in registers.iter().chain(&guesses).zip(ranges) {
            let [low, high] = [range.low, range.high].map(Word::constant);
            states = diagrams.and(&states, &diagrams.between(&holder.word, &low, &high)?)?;
        }
        Ok(Self {
            diagrams,
            fold,
            inputs,
            alphabet,
            letter,
            letter_slots,
            guesses,
            place,
            registers,
            places,
            states,
        })
    }

    /// Whether it is a slot of the place or of a register, for now or for the next step.
    pub fn is_of_the_state(&self, slot: usize) -> bool {
        slot >= self.place.variables[0].0
    }

    pub fn word(&self, wire: Wire) -> Word {
        match wire {
            Wire::Parameter(at) => &self.inputs.parameters[at],
            Wire::Register(at) => &self.registers[at].word,
            Wire::Guess(at) => &self.guesses[at].word,
            Wire::Place => &self.place.word,
            Wire::Item(list) => &self.letter.items[list],
            Wire::Column(at) => &self.letter.columns[at],
        }
        .clone()
    }

    /// A circuit's outputs, and where in `reached` it faults.
    pub fn outputs(
        &self,
        circuit: &Circuit<Wire>,
        reached: &Set,
    ) -> DiagramResult<(Vec<Word>, Set)> {
        let inputs = Vec::from_iter(circuit.inputs.iter().map(|&wire| self.word(wire)));
        self.diagrams.outputs(circuit, &inputs, reached)
    }

    pub fn next_place(&self) -> DiagramResult<Word> {
        self.diagrams.add(&self.place.word, &Word::constant(1))
    }

    /// The start of a list, with this letter's item as every guess. Nothing if that faults.
    pub fn first_state(&self, parameters: Vec<i128>, letter: &Letter) -> Option<FoldState> {
        let item = letter.items[self.inputs.lists[0]];
        let guesses = self.fold.guesses.iter().map(|ty| ty.wrap(item).0).collect();
        self.fold.first_state(parameters, guesses).ok()
    }

    /// Where the place is 0, and these of the registers have their first values.
    pub fn starts(&self, firsts: &[Word], is_asked: impl Fn(usize) -> bool) -> DiagramResult<Set> {
        let starts = self.diagrams.equal(&self.place.word, &Word::constant(0))?;
        (0..firsts.len()).filter(|&at| is_asked(at)).try_fold(starts, |starts, at| {
            self.diagrams.and(&starts, &self.diagrams.equal(&self.registers[at].word, &firsts[at])?)
        })
    }

    /// Those of the states that have so many steps before them.
    pub fn steps_before_the_end(&self, states: &Set, steps: u64) -> DiagramResult<Set> {
        let place = self.diagrams.add(&self.place.word, &Word::constant(steps))?;
        self.diagrams.and(states, &self.diagrams.equal(&place, &self.places)?)
    }

    /// Those of the states that are not at the end, each with any letter.
    pub fn stepping(&self, states: &Set) -> DiagramResult<Set> {
        let before_the_end =
            self.diagrams.and(states, &self.diagrams.less(&self.place.word, &self.places)?)?;
        self.diagrams.and(&before_the_end, &self.letter.possible)
    }

    /// The states that these steps lead to from those.
    pub fn after(&self, states: &Set, steps: &Set) -> DiagramResult<Set> {
        let is_past = |slot, _| {
            self.letter_slots.contains(&slot) || self.is_of_the_state(slot) && slot % 2 == 0
        };
        let next = self.diagrams.exists_in_both(states, steps, is_past)?;
        Ok(next.renamed(|slot| slot - usize::from(self.is_of_the_state(slot))))
    }

    /// Of a set that reads only the place and the registers.
    pub fn holds(&self, set: &Set, state: &FoldState) -> bool {
        let mut slots = [0; SLOTS];
        let mut values =
            self.registers.iter().zip(&state.registers).chain([(&self.place, &state.place)]);
        values.all(|(holder, &value)| holder.write(value, &mut slots))
            && set.holds(|slot, level| slots[slot] >> level & 1 == 1)
    }

    /// The least letter of a set of states and letters, which is narrowed to it.
    pub fn take_least_letter(&self, set: &mut Set) -> DiagramResult<Letter> {
        let mut least = |words: &[Word]| {
            words
                .iter()
                .map(|word| self.diagrams.take_least(word, set))
                .collect::<DiagramResult<_>>()
        };
        Ok(Letter { items: least(&self.letter.items)?, columns: least(&self.letter.columns)? })
    }

    /// A few letters, the least first, of which those near the ends of the limits are the most.
    pub fn usual_letters(&self) -> Vec<Letter> {
        const MOST_LETTERS: usize = 12;
        if let Some(rows) = &self.alphabet.rows {
            return rows.iter().take(MOST_LETTERS).cloned().collect();
        }
        let (space, lists) = (self.inputs.space, &self.inputs.lists);
        let usual = Vec::from_iter(lists.iter().map(|&list| space.usual_items(list)));
        let letter = |number: usize| {
            let mut items = vec![0; self.inputs.parameters.len()];
            for (at, (&list, usual)) in lists.iter().zip(&usual).enumerate() {
                items[list] = usual[(number + at * (number / 2)) % usual.len()].into();
            }
            Letter { items, columns: Vec::new() }
        };
        (0..usual.iter().map(Vec::len).product::<usize>().min(MOST_LETTERS)).map(letter).collect()
    }
}
