//! Proves from the moves that the mover wins just where a sum of terms says so.
//!
//! A position is one or two items in hand, and a rest that is known only by its sum. No move may lead
//! from a lost position to a lost one. And a position that is called won must have a winning move: it
//! would otherwise be *stuck*, and made of items that are all *useless* to the mover.

use super::fold::Wire;
use super::inputs::ListSpace;
use super::moves::{FIRST_FREE_SLOT, HAND_SLOT, Hand, ItemMoves, ListMoves, is_of_an_outcome};
use super::shapes::{ItemTerm, Summation};
use crate::engine::prove::induction::{Proving, Unproved};
use crate::ir::Circuit;
use crate::ir::diagram::{DiagramError, DiagramResult, Diagrams, Set, Word};

const TERM_SLOT: usize = FIRST_FREE_SLOT;
const MOST_ROUNDS: usize = 70;

/// Each number of a sum has a slot for each of these, in this order.
#[derive(Clone, Copy, PartialEq)]
enum SumRole {
    /// The rest, less one item.
    Lesser,
    Rest,
    /// What some of the rest's items add up to, and that with one more.
    Path,
    Longer,
}

const ROLES: usize = 4;

impl SumRole {
    fn has(self, slot: usize) -> bool {
        slot > TERM_SLOT && (slot - TERM_SLOT - 1) % ROLES == self as usize
    }

    /// Says of the other role what a set says of this one.
    fn pass(self, set: &Set, other: Self) -> Set {
        set.renamed(
            |slot| if self.has(slot) { slot + other as usize - self as usize } else { slot },
        )
    }
}

pub struct SumInduction<'a> {
    diagrams: &'a Diagrams,
    inputs: &'a ListSpace<'a>,
    moves: &'a ListMoves,
    summation: Circuit<usize>,
    size: usize,
    term: &'a ItemTerm,
    /// The terms of the two hands, and a word with room for any.
    terms: [Word; 2],
    any_term: Word,
}

impl<'a> SumInduction<'a> {
    pub fn prove(
        diagrams: &'a Diagrams,
        inputs: &'a ListSpace<'a>,
        moves: &'a ListMoves,
        (summation, term): (Summation, &'a ItemTerm),
        is_misere: bool,
    ) -> Proving<()> {
        let (terms, any_term) = ([0, 0].map(Word::constant), Word::constant(0));
        let mut this = Self {
            diagrams,
            inputs,
            moves,
            summation: summation.circuit(),
            size: summation.size(),
            term,
            terms,
            any_term,
        };
        this.terms = [
            this.term_of(&moves.hands[0], &moves.held[0])?,
            this.term_of(&moves.hands[1], &moves.held[1])?,
        ];
        let largest = diagrams.extreme(&this.terms[0], &moves.held[0], true)?;
        this.any_term =
            Word::up_to(TERM_SLOT, u64::try_from(largest.max(1)).map_err(|_| Unproved::Unbounded)?);
        this.prove_verdicts(is_misere)
    }

    fn term_of(&self, hand: &Hand, reached: &Set) -> Proving<Word> {
        let word = |wire: &Wire| match *wire {
            Wire::Parameter(at) => self.inputs.parameters[at].clone(),
            Wire::Item(_) => hand.value.clone(),
            _ => hand.index.clone(),
        };
        let words = Vec::from_iter(self.term.circuit.inputs.iter().map(word));
        let (mut outputs, faulty) = self.diagrams.outputs(&self.term.circuit, &words, reached)?;
        let unfit = self.diagrams.or(&faulty, outputs[0].negative())?;
        if self.diagrams.and(reached, &unfit)?.is_empty() {
            Ok(outputs.swap_remove(0))
        } else {
            Err(Unproved::Refuted)
        }
    }

    fn sum(&self, role: SumRole) -> Vec<Word> {
        let slot = |number: usize| TERM_SLOT + 1 + number * ROLES + role as usize;
        (0..self.size).map(|number| self.any_term.renamed(|_| slot(number))).collect()
    }

    /// The sum with these terms added, and where the mover wins with that.
    fn plus(&self, sum: &[Word], terms: &[Word]) -> DiagramResult<(Vec<Word>, Set)> {
        let (mut sum, mut wins) = (sum.to_vec(), Set::all_if(false));
        for term in terms {
            sum.push(term.clone());
            sum = self.diagrams.outputs(&self.summation, &sum, &Set::all_if(true))?.0;
            wins = sum.pop().map_or(wins, |it| it.holds().clone());
        }
        Ok((sum, wins))
    }

    /// Where a sum is that of a role plus the term in its slot.
    fn adding(&self, role: SumRole, total: SumRole) -> DiagramResult<Set> {
        self.equal(&self.plus(&self.sum(role), std::slice::from_ref(&self.any_term))?.0, total)
    }

    fn equal(&self, words: &[Word], role: SumRole) -> DiagramResult<Set> {
        let mut pairs = words.iter().zip(self.sum(role));
        pairs.try_fold(Set::all_if(true), |all, (a, b)| {
            self.diagrams.and(&all, &self.diagrams.equal(a, &b)?)
        })
    }

    fn empty_path(&self) -> DiagramResult<Set> {
        self.equal(&vec![Word::constant(0); self.size], SumRole::Path)
    }

    fn exists(&self, a: &Set, b: &Set, is_bound: impl Fn(usize) -> bool) -> DiagramResult<Set> {
        self.diagrams.exists_in_both(a, b, |slot, _| is_bound(slot))
    }

    /// Forgets a hand of a set but for its term.
    fn terms_of(&self, set: &Set, hand: usize) -> DiagramResult<Set> {
        let is_its_term = self.diagrams.equal(&self.any_term, &self.terms[hand])?;
        self.exists(set, &is_its_term, |slot| {
            slot.checked_sub(HAND_SLOT).is_some_and(|it| it / 2 == hand)
        })
    }

    fn lengthened(&self, paths: &Set, steps: &Set) -> DiagramResult<Set> {
        Ok(SumRole::Longer
            .pass(&self.exists(paths, steps, |slot| SumRole::Path.has(slot))?, SumRole::Path))
    }

    fn steps_by(&self, terms: &Set) -> DiagramResult<Set> {
        self.exists(terms, &self.adding(SumRole::Path, SumRole::Longer)?, |slot| slot == TERM_SLOT)
    }

    /// The paths, lengthened by any number of these terms.
    fn closure(&self, mut paths: Set, terms: &Set) -> DiagramResult<Set> {
        let steps = self.steps_by(terms)?;
        for _ in 0..MOST_ROUNDS {
            let longer = self.diagrams.or(&paths, &self.lengthened(&paths, &steps)?)?;
            if longer == paths || self.diagrams.without(&longer, &paths)?.is_empty() {
                return Ok(paths);
            }
            paths = longer;
        }
        Err(DiagramError::TooLarge)
    }

    /// Where the paths come to the rest.
    fn arriving(&self, paths: &Set) -> DiagramResult<Set> {
        self.exists(paths, &self.equal(&self.sum(SumRole::Rest), SumRole::Path)?, |slot| {
            SumRole::Path.has(slot)
        })
    }

    /// Where a move on so many hands leaves a lost position.
    fn winning_moves(&self, hands: usize) -> Proving<Set> {
        let mut any = Set::all_if(false);
        for moves in self.moves.moves.iter().filter(|it| it.after.len() == hands) {
            let legal = self.diagrams.and(&moves.legal, &self.moves.held[0])?;
            let term = |(hand, value): (&Hand, &Word)| {
                self.term_of(&Hand { index: hand.index.clone(), value: value.clone() }, &legal)
            };
            let terms =
                self.moves.hands.iter().zip(&moves.after).map(term).collect::<Proving<Vec<_>>>()?;
            let loses = self.plus(&self.sum(SumRole::Rest), &terms)?.1.complement();
            any = self.diagrams.or(&any, &self.exists(&legal, &loses, is_of_an_outcome)?)?;
        }
        Ok(any)
    }

    /// The positions with so many hands that are called won, and that no move on all of those wins.
    fn needing_more(&self, hands: usize, rests: &Set) -> Proving<Set> {
        let diagrams = self.diagrams;
        let positions = self.moves.held[..hands]
            .iter()
            .try_fold(rests.clone(), |all, held| diagrams.and(&all, held))?;
        let (wins, moves) = (
            self.plus(&self.sum(SumRole::Rest), &self.terms[..hands])?.1,
            self.winning_moves(hands)?,
        );
        if !diagrams.without(&diagrams.and(&positions, &moves)?, &wins)?.is_empty() {
            return Err(Unproved::Refuted);
        }
        Ok(diagrams.without(&diagrams.and(&positions, &wins)?, &moves)?)
    }

    /// Of the positions that are stuck with this hand too: the rest with that item put back, and the item.
    fn put_back(&self, stuck: &Set, hand: usize) -> DiagramResult<Set> {
        let sum = self.plus(&self.sum(SumRole::Lesser), &self.terms[hand..=hand])?.0;
        self.exists(
            &SumRole::Rest.pass(stuck, SumRole::Lesser),
            &self.equal(&sum, SumRole::Rest)?,
            |slot| SumRole::Lesser.has(slot),
        )
    }

    /// Takes out the positions in which some index serves, whatever its item and the others are.
    fn without_named_moves(&self, needy: &Set, useless: &Set, hand: usize) -> DiagramResult<Set> {
        let (all, [index, value]) =
            (Set::all_if(true), [HAND_SLOT + 2 * hand, HAND_SLOT + 2 * hand + 1]);
        let may_fail = self.exists(useless, &all, |slot| slot == value)?;
        let serves = self.exists(&self.moves.held[hand], &may_fail.complement(), |slot| {
            slot == index || slot == value
        })?;
        self.diagrams.without(needy, &serves)
    }

    fn prove_verdicts(&self, is_misere: bool) -> Proving<()> {
        let (diagrams, held) = (self.diagrams, &self.moves.held);
        let any_term = diagrams.exists(&self.terms_of(&held[0], 0)?, |slot| slot != TERM_SLOT)?;
        let rests =
            SumRole::Path.pass(&self.closure(self.empty_path()?, &any_term)?, SumRole::Rest);
        let mut stuck = self.needing_more(1, &rests)?;
        if self.moves.moves.iter().all(|it| it.after.len() == 1) {
            return if self.has_moves_where_it_wins(&stuck, &rests, is_misere)? {
                Ok(())
            } else {
                Err(Unproved::Refuted)
            };
        }
        if is_misere {
            return Err(DiagramError::Unsupported("misère play with moves on two items").into());
        }
        let useless = self.put_back(&self.needing_more(2, &rests)?, 1)?;
        stuck = self.without_named_moves(&stuck, &useless, 1)?;
        if !self.has_moves_where_it_wins(&stuck, &rests, false)? {
            let paths = self.closure(
                diagrams.and(&stuck, &self.empty_path()?)?,
                &self.terms_of(&useless, 1)?,
            )?;
            if !self.has_moves_where_it_wins(&self.arriving(&paths)?, &rests, false)? {
                return Err(Unproved::Refuted);
            }
        }
        Ok(())
    }

    /// `stuck` holds every position with one hand in which that item may be useless.
    fn has_moves_where_it_wins(
        &self,
        stuck: &Set,
        rests: &Set,
        is_misere: bool,
    ) -> DiagramResult<bool> {
        let (diagrams, nothing) = (self.diagrams, [Word::constant(0)]);
        let (useless, wins) =
            (self.put_back(stuck, 0)?, self.plus(&self.sum(SumRole::Rest), &nothing)?.1);
        let needy = diagrams.and(&diagrams.and(rests, &self.inputs.legal)?, &wins)?;
        let mut paths =
            diagrams.and(&self.without_named_moves(&needy, &useless, 0)?, &self.empty_path()?)?;
        if is_misere {
            let movable = |any, it: &ItemMoves| {
                diagrams.or(&any, &diagrams.exists(&it.legal, is_of_an_outcome)?)
            };
            let movable = self.moves.moves.iter().try_fold(Set::all_if(false), movable)?;
            let spent = self.terms_of(&diagrams.without(&self.moves.held[0], &movable)?, 0)?;
            let ends =
                self.closure(diagrams.and(&self.inputs.legal, &self.empty_path()?)?, &spent)?;
            if !diagrams.without(&SumRole::Path.pass(&ends, SumRole::Rest), &wins)?.is_empty() {
                return Ok(false);
            }
            // With no move the mover has won, so a position is stuck only if some item has a move.
            paths = self.lengthened(
                &paths,
                &self.steps_by(&self.terms_of(&diagrams.and(&useless, &movable)?, 0)?)?,
            )?;
        }
        Ok(self.arriving(&self.closure(paths, &self.terms_of(&useless, 0)?)?)?.is_empty())
    }
}
