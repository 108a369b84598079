//! Shares the time among the tactics, in turns so short that a busy machine drops none of them.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::climb::Climb;
use super::draws::Draws;
use super::feedback::Feedback;
use super::listed::Listed;
use super::sampler::{Flow, Sampler};
use super::smallest::Smallest;
use super::tactic::{Promise, Tactic};
use super::thresholds::Thresholds;
use crate::engine::Stop;
use crate::model::{Budget, Input};
use crate::problem::SizeClass;

// How the tactics weigh against each other. One that does not apply leaves its time to the rest.
const DRAWS: f64 = 55.0;
/// Where a solution judges the draws: for more of them, on which it is held to the rules.
const DRAWS_FOR_THE_RULES: f64 = 6.0;
const FEEDBACK: f64 = 18.0;
const THRESHOLDS: f64 = 18.0;
const SMALLEST: f64 = 7.0;
const LISTED: f64 = 10.0;
const CLIMB: f64 = 8.0;

/// Most wrong programs are caught within this share of the time, and so need no second build.
const BEFORE_FEEDBACK: f64 = 0.06;
const LEAST_TIME_FOR_FEEDBACK: Duration = Duration::from_secs(2);
/// After a find, the smallest inputs go on until they have had this share of the time.
const FOR_A_SMALLER_FIND: f64 = 0.03;
/// A find of more items than these is slow to shrink, so short inputs are drawn for this share first.
const LONG_FIND: usize = 10_000;
const FOR_A_SHORT_FIND: f64 = 0.1;
/// So many of the smallest classes are within the reach of most rules.
const CLASSES_FOR_THE_RULES: usize = 4;
/// Long sums run far enough to round or to overflow, and are still quick to bisect. Each length has
/// its share of `THRESHOLDS`.
const LENGTHS_TO_BISECT: [(u64, f64); 3] = [(30, 0.2), (1000, 0.6), (30_000, 0.2)];

struct Seat<'a> {
    tactic: Box<dyn Tactic + 'a>,
    weight: f64,
    /// The seconds that it has had for each unit of its weight. The one with the fewest goes next.
    served: f64,
    is_prepared: bool,
}

/// Tries each input once, up to the first batch with a find.
pub(crate) fn search(sampler: &mut Sampler<'_>, budget: &Budget) -> Stop {
    (sampler.sampling.progress)("sampling", 0.0);
    let space = sampler.space;
    let mut opening = sampler.sampling.replay.to_vec();
    if space.as_box().is_some() {
        opening.extend(space.smallest(64, budget));
    }
    if let Flow::Break(stop) = sampler.try_if_legal(opening, budget) {
        return stop;
    }
    // Few small inputs are drawn by chance, and they may be all that the rules can judge.
    let mut smallest =
        (space.as_box().is_none() || sampler.may_fall_short()).then(|| Smallest::new(sampler));
    let stop = match sampler.earlier_find {
        Some(_) => Stop::Finished,
        None => take_turns(seats(sampler, smallest.as_mut(), budget), sampler, budget),
    };
    let stop = match smallest {
        Some(smallest) if shortest_find(sampler).is_some() && stop == Stop::Finished => {
            smallest.seek_a_smaller_find(sampler, FOR_A_SMALLER_FIND, budget)
        }
        _ => stop,
    };
    if stop == Stop::Finished && !sampler.is_steady && shortest_find(sampler) > Some(LONG_FIND) {
        return seek_a_short_find(sampler, budget);
    }
    stop
}

/// How many items it has.
fn shortest_find(sampler: &Sampler<'_>) -> Option<usize> {
    let own = sampler.findings.first_sought();
    own.iter().chain(&sampler.earlier_find).map(Input::size).min()
}

fn seek_a_short_find(sampler: &mut Sampler<'_>, budget: &Budget) -> Stop {
    let classes = sampler.space.size_classes().into_iter().take(CLASSES_FOR_THE_RULES);
    let seat = |class| Seat {
        tactic: Box::new(Draws::new(sampler, class, FOR_A_SHORT_FIND, true)),
        weight: 1.0,
        served: 0.0,
        is_prepared: false,
    };
    let seats = classes.map(seat).collect();
    let time = sampler.sampling.time.mul_f64(FOR_A_SHORT_FIND);
    match take_turns(seats, sampler, &budget.at_most(time)) {
        Stop::OutOfTime => Stop::Finished,
        stop => stop,
    }
}

fn take_turns(mut seats: Vec<Seat<'_>>, sampler: &mut Sampler<'_>, budget: &Budget) -> Stop {
    let (mut budget, time) = (budget.clone(), budget.time_left());
    while seats.iter().any(|seat| seat.tactic.has_work_left()) {
        if let Some(stop) = Stop::of(&budget) {
            return stop;
        }
        (sampler.sampling.progress)("sampling", 1.0 - budget.time_left().div_duration_f64(time));
        let next = (0..seats.len()).min_by(|&a, &b| seats[a].served.total_cmp(&seats[b].served));
        let next = next.expect("one has work left");
        let seat = &mut seats[next];
        if !std::mem::replace(&mut seat.is_prepared, true) {
            let started = Instant::now();
            let is_ready = seat.tactic.prepare(&budget);
            budget = budget.longer_by(started.elapsed());
            if !is_ready {
                seats.remove(next);
                continue;
            }
        }
        let started = Instant::now();
        let promise = match seat.tactic.take_turn(sampler, &budget) {
            ControlFlow::Continue(promise) => promise,
            ControlFlow::Break(stop) => return stop,
        };
        // Counting turns makes a steady search the same on any machine.
        let seconds = if sampler.is_steady { 1.0 } else { started.elapsed().as_secs_f64() };
        match promise {
            Promise::High => seat.served += seconds / seat.weight / 4.0,
            Promise::Usual => seat.served += seconds / seat.weight,
            Promise::Low => seat.served += seconds / seat.weight * 4.0,
            Promise::Spent => drop(seats.remove(next)),
        }
    }
    Stop::Finished
}

/// In the order of their first turns, which is from small inputs to large.
fn seats<'a, 's: 'a>(
    sampler: &Sampler<'s>,
    smallest: Option<&'a mut Smallest<'s>>,
    budget: &Budget,
) -> Vec<Seat<'a>> {
    let (problem, time) = (sampler.judge.problem, sampler.sampling.time);
    let is_one_class = sampler.is_steady && !problem.has_lists();
    let classes = if is_one_class { vec![SizeClass::ANY] } else { sampler.space.size_classes() };
    let mut seats = Vec::new();
    let mut add = |tactic: Box<dyn Tactic + 'a>, weight: f64, wait: f64| {
        let served = wait * time.as_secs_f64() / 100.0;
        seats.push(Seat { tactic, weight, served, is_prepared: false });
    };
    if let Some(smallest) = smallest {
        add(Box::new(smallest), SMALLEST, 0.0);
    }
    if !problem.has_lists() {
        let weight = if sampler.is_steady { f64::INFINITY } else { 3.0 * LISTED };
        add(Box::new(Listed::edges(sampler, budget)), weight, 0.0);
    }
    let has_a_solution = sampler.judge.references().solution().is_some();
    // The smallest inputs have a tactic of their own.
    let weight_of = |at: usize| if at == 0 { 0.5 } else { 1.0 };
    let all: f64 = (0..classes.len()).map(weight_of).sum();
    for (at, &class) in classes.iter().enumerate() {
        let share = weight_of(at) / all;
        add(Box::new(Draws::new(sampler, class, share, !has_a_solution)), DRAWS * share, 0.0);
    }
    if has_a_solution && sampler.may_fall_short() {
        for &class in classes.iter().take(CLASSES_FOR_THE_RULES) {
            let (share, weight) = (1.0 / all, DRAWS_FOR_THE_RULES / CLASSES_FOR_THE_RULES as f64);
            add(Box::new(Draws::new(sampler, class, share, true)), weight, 0.0);
        }
    }
    let top = classes[classes.len() - 1];
    if !problem.has_lists() {
        add(Box::new(Thresholds::new(sampler, vec![SizeClass::ANY])), THRESHOLDS, 0.0);
    } else {
        add(Box::new(Listed::longest(sampler, top, budget)), LISTED, 0.0);
    }
    // Between two lists a number changes at every step, so only a verdict has a threshold. Between
    // two graphs lies hardly one that is legal.
    let has_a_graph = problem.schema.graphs().next().is_some();
    if problem.has_lists() && problem.verdicts.values.is_none() && !has_a_graph {
        for (length, share) in LENGTHS_TO_BISECT {
            let up_to_it = classes.iter().copied().filter(|it| it.least < length).collect();
            add(Box::new(Thresholds::new(sampler, up_to_it)), THRESHOLDS * share, 0.0);
        }
    }
    let programs = Vec::from_iter(sampler.programs());
    for &program in &programs {
        let share = 1.0 / programs.len() as f64;
        add(Box::new(Climb::new(sampler, program)), CLIMB * share, 0.0);
        if time >= LEAST_TIME_FOR_FEEDBACK {
            let feedback = Feedback::new(sampler, program, &classes);
            add(Box::new(feedback), FEEDBACK * share, BEFORE_FEEDBACK);
        }
    }
    seats
}
