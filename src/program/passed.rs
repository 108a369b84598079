//! Keeps the cases that a program has passed, and makes files of them: repeated, largest, shuffled, slowest.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use super::trial::Trials;
use crate::model::{Answer, Budget, Domain, Input, Layout};

/// So many of the slowest files are timed again, since a busy machine makes any file slow once.
const SLOW_FILES: usize = 4;
/// A run this long stands out from the noise.
const TELLING_TIME: Duration = Duration::from_millis(100);

/// So many cases are kept for shuffled files, of at most so many items each.
const MOST_SHUFFLED: usize = 20_000;
const MOST_SHUFFLED_ITEMS: usize = 100;
const SMALLEST_AFTER_EACH: usize = 16;
/// A shuffled file is short, so that the deadline is seen often.
const SHUFFLED_FILE_CASES: usize = 500;

/// An input, with its right answer.
pub(super) type Solved = (Input, Answer);

#[derive(Default)]
pub(super) struct Passed {
    smallest: BTreeMap<Input, Answer>,
    /// Only within the judge's limits, as no judge sends a file that is full of larger cases.
    largest: BTreeMap<Input, Answer>,
    /// The distinct cases of the slowest files.
    slowest: Vec<(Duration, Vec<Solved>)>,
    quickest_run: Option<Duration>,
    /// Those with the lowest hashes: an even sample, in an order that has nothing to do with size.
    shuffled: BTreeMap<u64, Solved>,
}

impl Passed {
    /// Takes the right answers of one run. `most` cases make a full file.
    pub fn add(&mut self, mut cases: Vec<Solved>, took: Duration, judged: &Domain, most: usize) {
        self.smallest.extend(cases.iter().cloned());
        cases.retain(|(input, _)| judged.contains(&input.point()));
        self.largest.extend(cases.iter().cloned());
        while self.smallest.len() > most {
            self.smallest.pop_last();
        }
        while self.largest.len() > most {
            self.largest.pop_first();
        }
        for case in cases.iter().filter(|(input, _)| input.size() <= MOST_SHUFFLED_ITEMS) {
            let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&case.0);
            self.shuffled.insert(hash, case.clone());
            if self.shuffled.len() > MOST_SHUFFLED {
                self.shuffled.pop_last();
            }
        }
        self.add_time(cases, took);
    }

    /// Takes the time of a run, and those of its cases that are within the judge's limits.
    pub fn add_time(&mut self, mut cases: Vec<Solved>, took: Duration) {
        self.quickest_run = Some(self.quickest_run.map_or(took, |quickest| quickest.min(took)));
        let place = self.slowest.partition_point(|&(slower, _)| slower >= took);
        if place < SLOW_FILES && !cases.is_empty() {
            let mut seen = BTreeSet::new();
            cases.retain(|(input, _)| seen.insert(input.clone()));
            self.slowest.insert(place, (took, cases));
            self.slowest.truncate(SLOW_FILES);
        }
    }

    /// What a run costs whatever its cases are, as for a sieve at the start.
    pub fn start_up(&self) -> Duration {
        self.quickest_run.unwrap_or_default()
    }

    /// A file for each of the smallest cases.
    pub fn smallest_alone(&self, most: usize) -> Vec<Vec<Solved>> {
        let smallest = self.smallest.iter().take(most);
        smallest.map(|(input, &answer)| vec![(input.clone(), answer)]).collect()
    }

    /// A file for each case of the sample, but for those that are among so many of the smallest.
    pub fn others_alone(&self, smallest: usize) -> Vec<Vec<Solved>> {
        let last = self.smallest.keys().take(smallest).next_back();
        let others = self.shuffled.values().filter(|(input, _)| Some(input) > last);
        others.map(|case| vec![case.clone()]).collect()
    }

    /// An even sample of them, in no order of size.
    pub fn sample(&self) -> Vec<Solved> {
        self.shuffled.values().cloned().collect()
    }

    /// Files in which each case follows one with another answer. Neighbours in a sweep mostly have the
    /// same answer, which hides a program that prints what the case before has left in a variable.
    /// One of the smallest comes next, which writes over the least of what is left in an array.
    pub fn shuffled_files(&self, layout: &Layout) -> Vec<Vec<Solved>> {
        let Some(first) = self.shuffled.values().next() else { return Vec::new() };
        let other = self.shuffled.values().find(|case| case.1 != first.1).unwrap_or(first);
        let smallest = self.smallest.iter().take(SMALLEST_AFTER_EACH).cycle();
        let in_company = |(case, (small, &answer)): (&Solved, (&Input, &Answer))| {
            [
                if case.1 == first.1 { other } else { first }.clone(),
                case.clone(),
                (small.clone(), answer),
            ]
        };
        let cases = Vec::from_iter(self.shuffled.values().zip(smallest).flat_map(in_company));
        let (mut rest, mut files) = (&cases[..], Vec::new());
        while !rest.is_empty() {
            let len = layout.fitting(rest.iter().take(SHUFFLED_FILE_CASES).map(|(input, _)| input));
            files.extend(rest.split_off(..len).map(<[Solved]>::to_vec));
        }
        files
    }

    pub fn has_a_judges_case(&self) -> bool {
        !self.largest.is_empty()
    }

    /// Full files: of the largest case, of the largest cases, and of cases that come again.
    pub fn files(&self, layout: &Layout) -> Vec<Vec<Solved>> {
        let largest: Vec<Solved> = self.largest.clone().into_iter().rev().collect();
        let smallest: Vec<Solved> = self.smallest.clone().into_iter().collect();
        let in_turns = smallest.iter().zip(&largest).flat_map(|(low, high)| [low, high]);
        let in_turns: Vec<Solved> = in_turns.take(layout.batch().div_ceil(3)).cloned().collect();
        let twice: Vec<Solved> = smallest.iter().flat_map(|case| [case, case]).cloned().collect();
        let all = [&largest[..largest.len().min(1)], &largest, &in_turns];
        let all = all.into_iter().chain(twice.chunks(layout.batch()));
        let mut files: Vec<_> = all.map(|cases| layout.filled(cases, |(input, _)| input)).collect();
        files.retain(|file| !file.is_empty());
        files.dedup();
        files
    }

    /// The slowest case, unless no file full of one case could come near the limit. If the time ends
    /// while a slow file is still being halved, all that is left of that file.
    pub fn slowest(&self, trials: &Trials, budget: &Budget) -> Option<Vec<Solved>> {
        let (layout, start_up) = (&trials.runner.layout, self.start_up());
        let telling = TELLING_TIME.max(start_up / 2);
        // Cases that are expected to take this long are timed on as many copies as will tell.
        let time = |cases: &[Solved], expected: Duration| {
            let copies = (telling.div_duration_f64(expected) as usize).clamp(1, layout.batch());
            let mut file = layout.filled(cases, |(input, _)| input);
            file.truncate(cases.len() * copies);
            let took = trials.run_again(&file, budget).run.took.saturating_sub(start_up);
            took.mul_f64(cases.len() as f64 / file.len() as f64)
        };
        let notable = trials.runner.limits.time / (2 * layout.batch() as u32);
        let files =
            self.slowest.iter().map(|(took, file)| (took.saturating_sub(start_up), &file[..]));
        // A file that took this long needs no second look.
        let timed = files
            .filter(|(took, _)| *took > notable)
            .map(|(took, file)| (if took > 4 * telling { took } else { time(file, took) }, file));
        let (mut took, mut suspects) = timed.max()?;
        while suspects.len() > 1 && took > notable && !budget.is_late() {
            let halves = suspects.chunks(suspects.len().div_ceil(2));
            (took, suspects) = halves.map(|half| (time(half, took), half)).max()?;
        }
        let is_open = suspects.len() > 1;
        let enough = if is_open { telling.max(2 * notable) } else { notable };
        (took > enough).then(|| suspects.to_vec())
    }
}
