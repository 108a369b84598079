//! Generates the moves that a game file's rules allow.

use super::book::{Choice, Clause, ListItem, MAX_EACH, MAX_VARIABLES, Rule, RuleBook};
use super::position::ListPosition;
use crate::ir::Undefined;
use crate::model::{Biases, Input, Point};
use crate::problem::Problem;
use crate::rules::graph::{Allowance, Graph, Unsolved};
use crate::support::number::{grouped, short};
use crate::support::text::quote;

const MAX_SLOTS: u128 = 1 << 24;
const TRIALS_BETWEEN_CHARGES: u64 = 256;
/// A charge also looks at the clock and the interrupt.
const MOVES_BETWEEN_CHARGES: u32 = 1 << 12;
const MAX_CHOICES: u32 = 1 << 24;

/// Rules whose positions have at most `N` variables.
pub struct Written<const N: usize> {
    pub rules: RuleBook,
    /// The most that play may make of each parameter. One that is signed may become anything.
    pub ceiling: Point,
    /// Positions within these sides have a slot.
    sides: [u64; N],
    /// How each variable's 0 is held, which is where its slot is.
    zeros: [u64; N],
}

#[derive(Clone, Default)]
pub struct MoveCursor {
    rule: u32,
    /// How many values of each of the rule's variables are behind it.
    passed: [u32; MAX_EACH],
}

/// One run through the moves of one rule.
struct Trial<'a, const N: usize, F> {
    graph: &'a Written<N>,
    rule: &'a Rule,
    from: &'a [i64; N],
    items: Option<ListPosition<'a>>,
    values: [i64; MAX_VARIABLES],
    passed: &'a mut [u32; MAX_EACH],
    allowance: &'a mut Allowance,
    wanted: &'a mut F,
}

impl<const N: usize> Written<N> {
    pub fn new(rules: RuleBook, problem: &Problem) -> Self {
        let mut sides = [1; N];
        for (side, high) in sides.iter_mut().zip(&*problem.judge_limits.high()) {
            *side = high.saturating_add(1);
        }
        let slots =
            |sides: &[u64]| sides.iter().fold(1, |all, &it| u128::saturating_mul(all, it.into()));
        while slots(&sides) > MAX_SLOTS
            && let Some(longest) = sides.iter_mut().max()
        {
            *longest /= 2;
        }
        let sides = if rules.state.is_empty() { sides } else { [0; N] };
        let (biases, mut ceiling) = (rules.biases, problem.full_limits.high());
        for at in (0..ceiling.len()).filter(|&at| biases[at].is_signed()) {
            ceiling[at] = u64::MAX;
        }
        Self { rules, ceiling, sides, zeros: std::array::from_fn(|at| biases[at].zero()) }
    }

    /// Lets play raise each parameter as far as moves can compute.
    pub fn lift_ceiling(&mut self) {
        self.ceiling.iter_mut().for_each(|most| *most = (*most).max(i64::MAX as u64));
    }

    /// The position of these held numbers.
    pub fn position(&self, held: &[u64]) -> [i64; N] {
        std::array::from_fn(|at| {
            held.get(at).map_or(0, |it| it.wrapping_sub(self.zeros[at]) as i64)
        })
    }

    /// Gives `wanted` what each move of one rule leaves, and says whether it wanted any.
    pub fn find_by(
        &self,
        rule: &Rule,
        from: &[i64; N],
        allowance: &mut Allowance,
        mut wanted: impl FnMut(&[i64; N]) -> bool,
    ) -> Result<bool, Unsolved> {
        let (mut values, passed, wanted) = ([0; MAX_VARIABLES], &mut [0; MAX_EACH], &mut wanted);
        values[..N].copy_from_slice(from);
        Ok(Trial { graph: self, rule, from, items: None, values, passed, allowance, wanted }
            .choose(0)?
            .is_some())
    }

    /// As [`Graph::find`], where the position may also have items.
    pub(super) fn find_among(
        &self,
        from: &[i64; N],
        items: Option<ListPosition<'_>>,
        cursor: &mut MoveCursor,
        allowance: &mut Allowance,
        mut wanted: impl FnMut(&Rule, &[i64; N]) -> bool,
    ) -> Result<Option<[i64; N]>, Unsolved> {
        let mut values = [0; MAX_VARIABLES];
        values[..N].copy_from_slice(from);
        while let Some(rule) = self.rules.moves.get(cursor.rule as usize) {
            let (passed, wanted) = (&mut cursor.passed, &mut |next: &[i64; N]| wanted(rule, next));
            let mut trial =
                Trial { graph: self, rule, from, items, values, passed, allowance, wanted };
            if let Some(found) = trial.choose(0)? {
                return Ok(Some(found));
            }
            cursor.rule += 1;
        }
        Ok(None)
    }

    #[cold]
    fn undefined(&self, clause: &Clause, why: Undefined, place: &str) -> Unsolved {
        Unsolved::on_line(Some(clause.line), format!("{} {why} at {place}", quote(&clause.text)))
    }
}

impl<const N: usize> Graph for Written<N> {
    type Position = [i64; N];
    type Cursor = MoveCursor;

    fn is_misere(&self) -> bool {
        self.rules.is_misere
    }

    fn biases(&self) -> Biases {
        self.rules.biases
    }

    fn start(&self, input: &Input) -> Result<[i64; N], Unsolved> {
        let mut position = self.position(input.integers());
        for (at, clause) in (input.parameters()..).zip(&self.rules.state) {
            let place = || pairs(&self.rules.variables, &position[..at]);
            position[at] = clause
                .expression
                .evaluate(&position)
                .map_err(|why| self.undefined(clause, why, &place()))?;
        }
        Ok(position)
    }

    fn find(
        &self,
        from: &[i64; N],
        cursor: &mut MoveCursor,
        allowance: &mut Allowance,
        mut wanted: impl FnMut(&[i64; N]) -> bool,
    ) -> Result<Option<[i64; N]>, Unsolved> {
        self.find_among(from, None, cursor, allowance, |_, next| wanted(next))
    }

    fn show(&self, position: &[i64; N]) -> String {
        pairs(&self.rules.variables, position)
    }

    fn line(&self, cursor: &MoveCursor) -> Option<usize> {
        self.rules.moves.get(cursor.rule as usize).map(|rule| rule.to_line)
    }

    fn slots(&self) -> usize {
        self.sides.iter().product::<u64>() as usize
    }

    #[inline]
    fn slot(&self, position: &[i64; N]) -> Option<usize> {
        let digit = |slot: u64, at: usize| {
            let (held, side) = (self.zeros[at].wrapping_add_signed(position[at]), self.sides[at]);
            (held < side).then(|| slot.wrapping_mul(side).wrapping_add(held))
        };
        (0..N).try_fold(0, digit).map(|slot| slot as usize)
    }
}

impl<const N: usize, F: FnMut(&[i64; N]) -> bool> Trial<'_, N, F> {
    /// Runs through the values of the rule's variable at `level`, and of those after it.
    fn choose(&mut self, level: usize) -> Result<Option<[i64; N]>, Unsolved> {
        let Some(choice) = self.rule.each.get(level) else {
            self.allowance.spend(self.rule.work, self.graph, self.from)?;
            return self.make_move();
        };
        if let Some(items) = self.items {
            items.look_up(self.rule, level, &mut self.values);
        }
        if self.rule.guards[level].iter().any(|guard| guard.evaluate(&self.values) == Ok(0)) {
            return self.allowance.spend(self.rule.work, self.graph, self.from).map(|()| None);
        }
        let divisors = match choice {
            Choice::Divisors(number) => self.divisors(number, level)?,
            _ => Vec::new(),
        };
        let (first, count) = match choice {
            Choice::Range(low, high) => self.span(low, high, level)?,
            Choice::List(values) => (0, values.len() as u32),
            Choice::Divisors(_) => (0, divisors.len() as u32),
        };
        let variable = self.graph.rules.variables.len() + level;
        let is_last = level + 1 == self.rule.each.len();
        let (mut charged, mut found) = (self.passed[level], None);
        let mut passed = charged;
        while passed < count {
            self.values[variable] = match choice {
                Choice::Range(..) => first + i64::from(passed),
                Choice::List(values) => self.evaluate(&values[passed as usize], level)?,
                Choice::Divisors(_) => divisors[passed as usize],
            };
            found = if is_last { self.make_move()? } else { self.choose(level + 1)? };
            if found.is_some() {
                break;
            }
            passed += 1;
            if passed - charged == MOVES_BETWEEN_CHARGES {
                let work = u64::from(MOVES_BETWEEN_CHARGES) * self.rule.work;
                self.allowance.spend(work, self.graph, self.from)?;
                charged = passed;
            }
        }
        self.passed[level] = if found.is_some() { passed } else { 0 };
        let work = u64::from(passed - charged + 1) * self.rule.work;
        self.allowance.spend(work, self.graph, self.from).map(|()| found)
    }

    /// The positive ones in ascending order, of which 0 is given none.
    fn divisors(&mut self, number: &Clause, level: usize) -> Result<Vec<i64>, Unsolved> {
        let number = self.evaluate(number, level)?.saturating_abs() as u64;
        if number == 0 {
            return Ok(Vec::new());
        }
        let (mut divisors, mut rest, mut factor) = (vec![1], number, 2);
        while rest > 1 {
            if factor * factor > rest {
                factor = rest;
            }
            let (without, mut power) = (divisors.len(), 1);
            while rest.is_multiple_of(factor) {
                (rest, power) = (rest / factor, power * factor as i64);
                divisors.extend_from_within(..without);
                for divisor in divisors.iter_mut().rev().take(without) {
                    *divisor *= power;
                }
            }
            factor += 1 + factor % 2;
            if factor % TRIALS_BETWEEN_CHARGES == 1 {
                self.allowance.spend(TRIALS_BETWEEN_CHARGES / 8, self.graph, self.from)?;
            }
        }
        divisors.sort_unstable();
        Ok(divisors)
    }

    /// A variable's first value, and how many it has.
    fn span(&self, low: &Clause, high: &Clause, level: usize) -> Result<(i64, u32), Unsolved> {
        let (first, last) = (self.evaluate(low, level)?, self.evaluate(high, level)?);
        let count = (i128::from(last) - i128::from(first) + 1).max(0);
        if count > MAX_CHOICES.into() {
            let (line, place, most) = (low.line, self.place(level), grouped(MAX_CHOICES.into()));
            let cause = format!("line {line}: too many positions: {place} has over {most} moves");
            return Err(Unsolved::TooLarge(cause));
        }
        Ok((first, count as u32))
    }

    #[inline(always)]
    fn make_move(&mut self) -> Result<Option<[i64; N]>, Unsolved> {
        let (rule, chosen) = (self.rule, self.rule.each.len());
        if let Some(items) = self.items {
            items.look_up(rule, chosen, &mut self.values);
        }
        if let Some(when) = &rule.when
            && self.evaluate(when, chosen)? == 0
        {
            return Ok(None);
        }
        let mut next = *self.from;
        for (at, clause) in &rule.to {
            next[*at] = self.evaluate(clause, chosen)?;
            if rule.split.is_some() && next[*at] < 2 {
                return Ok(None);
            }
            if self.graph.ceiling.get(*at).is_some_and(|&most| next[*at] as u64 > most) {
                return Err(self.leaves_the_limits(clause, *at, next[*at]));
            }
        }
        if self.items.is_some() {
            self.place_items(&mut next)?;
        }
        Ok((self.wanted)(&next).then_some(next))
    }

    /// Tells `next` where its changed items go.
    fn place_items(&self, next: &mut [i64; N]) -> Result<(), Unsolved> {
        let (mut earlier, chosen) = (None, self.rule.each.len());
        for (at, clause) in &self.rule.to {
            let Some(item) = self.rule.items.iter().find(|it| it.variable == *at) else { continue };
            next[at + 1] = self.values[at + 1];
            let cause = if self.values[*at] == item.outside {
                format!("{} is outside the list", self.item_name(item))
            } else if earlier.replace((item.list, next[at + 1])) == Some((item.list, next[at + 1]))
            {
                format!("two keys of `to` name {}", self.item_name(item))
            } else if next[*at] <= item.outside {
                format!(
                    "a move leaves the limits: {} becomes {}, below {},",
                    self.item_name(item),
                    next[*at],
                    item.outside + 1
                )
            } else {
                continue;
            };
            let cause = format!("{cause} at {}", self.place(chosen));
            return Err(Unsolved::on_line(Some(clause.line), cause));
        }
        Ok(())
    }

    fn item_name(&self, item: &ListItem) -> String {
        let list = &self.graph.rules.variables[item.list];
        match item.index.expression.evaluate(&self.values) {
            Ok(index) => format!("{list}[{index}]"),
            Err(_) => quote(&format!("{list}[{}]", item.index.text)),
        }
    }

    #[inline(always)]
    fn evaluate(&self, clause: &Clause, chosen: usize) -> Result<i64, Unsolved> {
        clause.expression.evaluate(&self.values).map_err(|why| self.undefined(clause, why, chosen))
    }

    #[cold]
    fn undefined(&self, clause: &Clause, why: Undefined, chosen: usize) -> Unsolved {
        let is_outside = |item: &&ListItem| {
            clause.expression.mentions(item.variable) && self.values[item.variable] == item.outside
        };
        match self.rule.items.iter().find(is_outside) {
            Some(item) if why == Undefined::DivisionByZero => {
                let (item, place) = (self.item_name(item), self.place(chosen));
                Unsolved::on_line(
                    Some(clause.line),
                    format!("{item} is outside the list at {place}"),
                )
            }
            _ => self.graph.undefined(clause, why, &self.place(chosen)),
        }
    }

    #[cold]
    fn leaves_the_limits(&self, clause: &Clause, at: usize, value: i64) -> Unsolved {
        let (name, most) = (&self.graph.rules.variables[at], short(self.graph.ceiling[at]));
        let place = self.place(self.rule.each.len());
        let limits = if value < 0 { "below 0".to_owned() } else { format!("outside 0..{most}") };
        let cause =
            format!("a move leaves the limits: {place} leads to {name} = {value}, {limits}");
        Unsolved::on_line(Some(clause.line), cause)
    }

    /// The position, and the rule's first `chosen` variables.
    #[cold]
    fn place(&self, chosen: usize) -> String {
        let own = &self.values[self.graph.rules.variables.len()..][..chosen];
        let with = if chosen == 0 { "" } else { " with " };
        let position = self.items.map_or_else(|| self.graph.show(self.from), ListPosition::show);
        format!("{position}{with}{}", pairs(&self.rule.each_names, own))
    }
}

fn pairs(names: &[String], values: &[i64]) -> String {
    let pairs = names.iter().zip(values).map(|(name, value)| format!("{name} = {value}"));
    pairs.collect::<Vec<_>>().join(", ")
}
