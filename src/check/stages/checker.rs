//! What every stage is given beside the record.

use crate::catalog::Game;
use crate::check::Request;
use crate::check::record::Entry;
use crate::judge::Judge;
use crate::model::Domain;
use crate::problem::Space;

pub(in crate::check) struct Checker<'a> {
    pub game: &'a Game,
    pub judge: Judge<'a>,
    pub request: &'a Request,
}

impl Checker<'_> {
    pub fn empty_entry(&self) -> Entry {
        Entry::new(self.judge.no_findings())
    }

    /// The inputs that the candidates and some reference reach.
    pub fn runnable(&self) -> Space {
        let over = self.judge.reach(&self.request.over);
        self.game.space(over.expect("a stage that runs inputs is scheduled only if there are some"))
    }

    /// The inputs that the candidates reach, whether or not a reference does.
    pub fn reached(&self) -> Option<Space> {
        Some(self.game.space(self.judge.candidates_reach(&self.request.over)?))
    }

    /// The part of what was asked that a proof of the candidates would speak of.
    pub fn provable(&self) -> Option<Domain> {
        let mut reaches = self.judge.candidates.iter().map(|candidate| candidate.proof_reach());
        reaches.try_fold(self.request.over, |over, reach| over.intersect(&reach))
    }
}
