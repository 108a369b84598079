//! Products, quotients and shifts of words. They stay small only if one operand has few values.

use super::set::{DiagramError, DiagramResult, Diagrams, Set};
use super::word::Word;

/// A divisor with no more bits than this is split into its values.
const MAX_SPLIT_BITS: usize = 7;
/// A multiplier or a divisor in which more bits vary is given up at once, to save the wait.
const MAX_VARYING_BITS: usize = 12;

fn varying_bits(word: &Word) -> usize {
    word.0.iter().filter(|bit| bit.0.as_bool().is_none()).count()
}

impl Diagrams {
    pub fn multiply(&self, a: &Word, b: &Word) -> DiagramResult<Word> {
        if varying_bits(a).min(varying_bits(b)) > MAX_VARYING_BITS {
            return Err(DiagramError::TooLarge);
        }
        let addends = |word: &Word| word.0.iter().filter(|bit| !bit.is_empty()).count();
        let (a, b) = if addends(a) < addends(b) { (b, a) } else { (a, b) };
        let zero = Word::constant(0);
        let mut product = zero.clone();
        for (at, bit) in b.0.iter().enumerate().filter(|(_, bit)| !bit.is_empty()) {
            let addend = self.select(bit, a, &zero)?.shifted_left(at);
            let is_sign = at + 1 == b.0.len();
            product = if is_sign {
                self.subtract(&product, &addend)?
            } else {
                self.add(&product, &addend)?
            };
        }
        Ok(product)
    }

    /// Rounds towards zero. It means nothing where `b` is zero.
    pub(super) fn quotient(&self, a: &Word, b: &Word) -> DiagramResult<Word> {
        let (dividend, divisor) = (self.abs(a)?, self.abs(b)?);
        let size = match divisor.as_constant().filter(|value| value.count_ones() == 1) {
            Some(power) => dividend.shifted_right(power.ilog2() as usize),
            None => self.long_division(&dividend, &divisor)?.0,
        };
        self.negated_where(&self.xor(a.negative(), b.negative())?, &size)
    }

    /// Has the sign of `a`. It means nothing where `b` is zero.
    pub fn remainder(&self, a: &Word, b: &Word) -> DiagramResult<Word> {
        let divisor = self.abs(b)?;
        match divisor.as_constant() {
            Some(modulus @ 1..) => self.modulo(a, modulus),
            None if divisor.0.len() <= MAX_SPLIT_BITS + 1 => {
                let mut rest = Word::constant(0);
                for modulus in 1..1 << MAX_SPLIT_BITS {
                    let there = self.equal(&divisor, &Word::constant(modulus))?;
                    if !there.is_empty() {
                        rest = self.select(&there, &self.modulo(a, modulus)?, &rest)?;
                    }
                }
                Ok(rest)
            }
            _ => self.long_remainder(a, &divisor),
        }
    }

    /// Has the sign of `a`.
    fn modulo(&self, a: &Word, modulus: i128) -> DiagramResult<Word> {
        let divisor = Word::constant(modulus);
        let residue = match u16::try_from(modulus) {
            _ if modulus.count_ones() == 1 => a.low_bits(modulus.ilog2() as usize),
            Ok(modulus) => self.residue(a, modulus.into())?,
            Err(_) => return self.long_remainder(a, &divisor),
        };
        if a.negative().is_empty() {
            return Ok(residue);
        }
        let is_below_zero =
            self.without(a.negative(), &self.equal(&residue, &Word::constant(0))?)?;
        self.select(&is_below_zero, &self.subtract(&residue, &divisor)?, &residue)
    }

    fn long_remainder(&self, a: &Word, divisor: &Word) -> DiagramResult<Word> {
        self.negated_where(a.negative(), &self.long_division(&self.abs(a)?, divisor)?.1)
    }

    /// The quotient and the remainder of words that are never negative.
    fn long_division(&self, dividend: &Word, divisor: &Word) -> DiagramResult<(Word, Word)> {
        if varying_bits(divisor) > MAX_VARYING_BITS {
            return Err(DiagramError::TooLarge);
        }
        let (mut digits, mut rest) = (Vec::new(), Word::constant(0));
        for bit in dividend.0.iter().rev() {
            let longer = Word::signed([vec![bit.clone()], rest.0].concat());
            let reduced = self.subtract(&longer, divisor)?;
            digits.push(reduced.negative().complement());
            rest = self.select(reduced.negative(), &longer, &reduced)?.low_bits(divisor.0.len());
        }
        Ok((Word::natural(digits.into_iter().rev()), rest))
    }

    /// Shifts by the count modulo `bits`, which is a power of two. No bit leaves at the top.
    pub(super) fn shift(
        &self,
        word: &Word,
        count: &Word,
        bits: u32,
        is_left: bool,
    ) -> DiagramResult<Word> {
        (0..bits.ilog2() as usize).try_fold(word.clone(), |word, at| {
            let moved =
                if is_left { word.shifted_left(1 << at) } else { word.shifted_right(1 << at) };
            self.select(count.bit(at), &moved, &word)
        })
    }

    /// Where a count is outside `0..bits`.
    pub(super) fn is_bad_count(&self, count: &Word, bits: u32) -> DiagramResult<Set> {
        Ok(self.between(count, &Word::constant(0), &Word::constant(bits - 1))?.complement())
    }
}
