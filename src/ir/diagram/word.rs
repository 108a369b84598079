//! An integer that depends on the slots, as one set for each bit. Its arithmetic never overflows.

use super::set::{DiagramResult, Diagrams, Set};
use crate::ir::{Compare, Type};
use crate::model::{Bias, Biases, Domain};

/// Two's complement, the lowest bit first. The last is the sign, and stands for all above it.
#[derive(Debug, Clone)]
pub(crate) struct Word(pub(super) Vec<Set>);

impl Word {
    pub(super) fn signed(mut bits: Vec<Set>) -> Self {
        while matches!(&bits[..], [.., below, sign] if below == sign) {
            bits.pop();
        }
        Self(bits)
    }

    pub(super) fn natural(bits: impl IntoIterator<Item = Set>) -> Self {
        Self::signed(bits.into_iter().chain([Set::all_if(false)]).collect())
    }

    pub fn constant(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self::signed((0..i128::BITS).map(|bit| Set::all_if(value >> bit & 1 == 1)).collect())
    }

    /// 1 within the set, and 0 outside it.
    pub fn truth(set: Set) -> Self {
        Self::natural([set])
    }

    /// The number in a slot, with as many bits as `most` has.
    pub fn up_to(slot: usize, most: u64) -> Self {
        let bits = (u64::BITS - most.leading_zeros()) as usize;
        Self::natural((0..bits).map(|bit| Set::with_bit(slot, bit)))
    }

    /// The number in a slot, with room for every value of these words, which must fit 64 bits.
    pub fn spanning(slot: usize, words: &[Self]) -> Self {
        let width = words.iter().map(|word| word.0.len()).max().unwrap_or(1);
        let bits = |count| (0..count).map(|bit| Set::with_bit(slot, bit));
        if words.iter().all(|word| word.negative().is_empty()) {
            Self::natural(bits(width - 1))
        } else {
            Self::signed(bits(width).collect())
        }
    }

    /// The number whose bits, from the lowest, are these variables: each a slot and a bit.
    pub fn of_variables(variables: &[(usize, usize)], is_signed: bool) -> Self {
        let bits = variables.iter().map(|&(slot, bit)| Set::with_bit(slot, bit));
        if is_signed { Self::signed(bits.collect()) } else { Self::natural(bits) }
    }

    /// The slot and the bit of each variable that it reads, perhaps several times.
    pub fn support(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.iter().flat_map(Set::support)
    }

    /// The same number, said of other slots. They must keep their order.
    pub fn renamed(&self, new_slot: impl Fn(usize) -> usize) -> Self {
        Self(self.0.iter().map(|bit| bit.renamed(&new_slot)).collect())
    }

    /// The same wherever it is not negative.
    pub fn where_natural(&self) -> Self {
        self.low_bits(self.0.len() - 1)
    }

    /// With its sign.
    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Where a word of a boolean is true.
    pub fn holds(&self) -> &Set {
        self.bit(0)
    }

    pub fn bit(&self, at: usize) -> &Set {
        &self.0[at.min(self.0.len() - 1)]
    }

    pub fn negative(&self) -> &Set {
        self.bit(usize::MAX)
    }

    pub(super) fn as_constant(&self) -> Option<i128> {
        if self.0.len() > 128 {
            return None;
        }
        let bit = |at: usize| Some(i128::from(self.bit(at).0.as_bool()?) << at);
        (0..128).map(bit).sum()
    }

    pub fn complement(&self) -> Self {
        Self(self.0.iter().map(Set::complement).collect())
    }

    pub(super) fn shifted_left(&self, by: usize) -> Self {
        Self::signed([vec![Set::all_if(false); by], self.0.clone()].concat())
    }

    pub(super) fn shifted_right(&self, by: usize) -> Self {
        Self(self.0[by.min(self.0.len() - 1)..].to_vec())
    }

    pub(super) fn low_bits(&self, count: usize) -> Self {
        Self::natural((0..count).map(|at| self.bit(at).clone()))
    }

    /// Keeps the low bits that the type has room for.
    pub(super) fn wrapped(&self, ty: Type) -> Self {
        let bits = (0..ty.bits() as usize).map(|at| self.bit(at).clone());
        if ty.is_signed() { Self::signed(bits.collect()) } else { Self::natural(bits) }
    }
}

impl Diagrams {
    pub(super) fn bitwise(
        &self,
        a: &Word,
        b: &Word,
        operation: impl Fn(&Self, &Set, &Set) -> DiagramResult<Set>,
    ) -> DiagramResult<Word> {
        let bits = (0..a.0.len().max(b.0.len())).map(|at| operation(self, a.bit(at), b.bit(at)));
        bits.collect::<DiagramResult<_>>().map(Word::signed)
    }

    pub fn select(&self, condition: &Set, then: &Word, otherwise: &Word) -> DiagramResult<Word> {
        match condition.0.as_bool() {
            Some(truth) => Ok(if truth { then } else { otherwise }.clone()),
            None => self.bitwise(then, otherwise, |_, a, b| self.either(condition, a, b)),
        }
    }

    pub fn add(&self, a: &Word, b: &Word) -> DiagramResult<Word> {
        self.add_carrying(a, b, Set::all_if(false))
    }

    pub fn subtract(&self, a: &Word, b: &Word) -> DiagramResult<Word> {
        self.add_carrying(a, &b.complement(), Set::all_if(true))
    }

    /// Of a word that is not negative.
    pub(super) fn count_ones(&self, word: &Word) -> DiagramResult<Word> {
        word.0
            .iter()
            .try_fold(Word::constant(0), |count, bit| self.add(&count, &Word::truth(bit.clone())))
    }

    fn add_carrying(&self, a: &Word, b: &Word, mut carry: Set) -> DiagramResult<Word> {
        let mut sum = Vec::new();
        for at in 0..=a.0.len().max(b.0.len()) {
            let (a, b) = (a.bit(at), b.bit(at));
            let differ = self.xor(a, b)?;
            sum.push(self.xor(&differ, &carry)?);
            carry = self.or(&self.and(&differ, &carry)?, &self.and(a, b)?)?;
        }
        Ok(Word::signed(sum))
    }

    /// A held number without its bias.
    pub fn value(&self, held: &Word, bias: Bias) -> DiagramResult<Word> {
        if bias.is_signed() {
            self.subtract(held, &Word::constant(bias.zero()))
        } else {
            Ok(held.clone())
        }
    }

    pub fn values(&self, held: &[Word], biases: &Biases) -> DiagramResult<Vec<Word>> {
        held.iter().enumerate().map(|(at, word)| self.value(word, biases[at])).collect()
    }

    /// The reverse of [`Self::value`].
    pub fn held(&self, value: &Word, bias: Bias) -> DiagramResult<Word> {
        if bias.is_signed() {
            self.add(value, &Word::constant(bias.zero()))
        } else {
            Ok(value.clone())
        }
    }

    /// As [`Bias::rank`], of a number within its parameter's limits.
    pub fn rank(&self, held: &Word, bias: Bias) -> DiagramResult<Word> {
        if !bias.is_signed() {
            return Ok(held.clone());
        }
        let value = self.value(held, bias)?;
        let is_one_less =
            self.or(&self.less(&Word::constant(0), &value)?, &self.nonzero(held)?.complement())?;
        let magnitude = self.abs(&value)?;
        self.subtract(&self.add(&magnitude, &magnitude)?, &Word::truth(is_one_less))
    }

    pub fn negated_where(&self, condition: &Set, word: &Word) -> DiagramResult<Word> {
        if condition.is_empty() {
            return Ok(word.clone());
        }
        self.select(condition, &self.subtract(&Word::constant(0), word)?, word)
    }

    pub fn abs(&self, word: &Word) -> DiagramResult<Word> {
        self.negated_where(word.negative(), word)
    }

    pub fn min(&self, a: &Word, b: &Word) -> DiagramResult<Word> {
        self.select(&self.less(a, b)?, a, b)
    }

    pub fn max(&self, a: &Word, b: &Word) -> DiagramResult<Word> {
        self.select(&self.less(a, b)?, b, a)
    }

    pub fn less(&self, a: &Word, b: &Word) -> DiagramResult<Set> {
        let (mut less, sign) = (Set::all_if(false), a.0.len().max(b.0.len()) - 1);
        for at in 0..=sign {
            let (a, b) = if at == sign { (b.bit(at), a.bit(at)) } else { (a.bit(at), b.bit(at)) };
            let is_clear = a.complement();
            less = self.or(&self.and(&is_clear, b)?, &self.and(&self.or(&is_clear, b)?, &less)?)?;
        }
        Ok(less)
    }

    pub fn unequal(&self, a: &Word, b: &Word) -> DiagramResult<Set> {
        (0..a.0.len().max(b.0.len())).try_fold(Set::all_if(false), |unequal, at| {
            self.or(&unequal, &self.xor(a.bit(at), b.bit(at))?)
        })
    }

    pub fn equal(&self, a: &Word, b: &Word) -> DiagramResult<Set> {
        Ok(self.unequal(a, b)?.complement())
    }

    /// Where each word has its value.
    pub fn equal_to(&self, words: &[Word], values: &[i128]) -> DiagramResult<Set> {
        words.iter().zip(values).try_fold(Set::all_if(true), |all, (word, &value)| {
            self.and(&all, &self.equal(word, &Word::constant(value))?)
        })
    }

    /// Where no word is above its limit.
    pub fn never_above(&self, words: &[Word], limits: &[Word]) -> DiagramResult<Set> {
        words.iter().zip(limits).try_fold(Set::all_if(true), |all, (word, limit)| {
            self.without(&all, &self.less(limit, word)?)
        })
    }

    pub fn nonzero(&self, word: &Word) -> DiagramResult<Set> {
        self.unequal(word, &Word::constant(0))
    }

    pub fn compare(&self, order: Compare, a: &Word, b: &Word) -> DiagramResult<Set> {
        match order {
            Compare::Eq => self.equal(a, b),
            Compare::Ne => self.unequal(a, b),
            Compare::Lt => self.less(a, b),
            Compare::Gt => self.less(b, a),
            Compare::Le => Ok(self.less(b, a)?.complement()),
            Compare::Ge => Ok(self.less(a, b)?.complement()),
        }
    }

    /// Both ends count as within.
    pub fn between(&self, word: &Word, low: &Word, high: &Word) -> DiagramResult<Set> {
        Ok(self.or(&self.less(word, low)?, &self.less(high, word)?)?.complement())
    }

    /// Where each word is in its parameter's range.
    pub fn within(&self, words: &[Word], domain: &Domain) -> DiagramResult<Set> {
        words.iter().zip(domain.ranges()).try_fold(Set::all_if(true), |all, (word, range)| {
            let [low, high] = [*range.start(), *range.end()].map(Word::constant);
            self.and(&all, &self.between(word, &low, &high)?)
        })
    }

    /// Where the type cannot hold the word.
    pub(super) fn overflows(&self, word: &Word, ty: Type) -> DiagramResult<Set> {
        self.unequal(word, &word.wrapped(ty))
    }

    /// The least value of a word on a set that is not empty, which is narrowed to where it has that.
    pub fn take_least(&self, word: &Word, set: &mut Set) -> DiagramResult<i128> {
        let least = self.extreme(word, set, false)?;
        *set = self.and(set, &self.equal(word, &Word::constant(least))?)?;
        Ok(least)
    }

    /// The greatest value, or else the least, that a word of up to 128 bits takes on a set that is
    /// not empty.
    pub fn extreme(&self, word: &Word, set: &Set, is_greatest: bool) -> DiagramResult<i128> {
        let (mut set, mut value) = (set.clone(), 0);
        for (at, bit) in word.0.iter().enumerate().rev() {
            let is_sign = at + 1 == word.0.len();
            let wanted = is_greatest != is_sign;
            let best = if wanted { self.and(&set, bit)? } else { self.without(&set, bit)? };
            let is_set = i128::from(wanted != best.is_empty());
            value = if is_sign { -is_set } else { 2 * value + is_set };
            if !best.is_empty() {
                set = best;
            }
        }
        Ok(value)
    }
}
