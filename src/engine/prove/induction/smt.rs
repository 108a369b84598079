//! Writes the step of the induction in SMT-LIB, for an outside solver to confirm.

use super::prover::RuleInduction;
use crate::ir::{Ssa, smt};
use crate::model::{Budget, Domain, Names};
use crate::rules::written::{Choice, Rule};
use crate::support::{Error, Result};

impl RuleInduction {
    /// `unsat` confirms that the formula is right, and never faults, on `over`.
    pub fn smt(
        &self,
        formula: &Ssa,
        names: &Names,
        over: &Domain,
        budget: &Budget,
    ) -> Result<String> {
        let (system, rules) =
            (&self.symbolic(budget).map_err(Error::new)?.system, self.written.rules());
        let position: Vec<String> = (0..rules.variables.len()).map(smt::input).collect();
        let parameters = over.parameters();
        // The formula takes each signed value with its bias.
        let case_of = |position: &[String]| {
            let held = |at: usize| match names.biases[at].zero() {
                0 => position[at].clone(),
                zero => format!("(+ {} {zero})", position[at]),
            };
            Vec::from_iter((0..position.len()).map(held))
        };
        let held = case_of(&position);
        let case = held[..parameters].join(" ");
        let mut lines = vec![
            "; whowins claim, format 1".to_owned(),
            format!("; {}", names.selector.join(" ").replace(char::is_control, " ")),
            "; Asks for a position where the formula breaks the rules: unsat means none."
                .to_owned(),
            format!(
                "; Assumed: no move faults or leaves the range below, and {}.",
                system.why_play_ends(&rules.variables)
            ),
            "(set-logic ALL)".to_owned(),
            smt::functions(formula, parameters)?,
        ];
        let declare = |(x, name)| format!("(declare-const {x} Int) ; {name}");
        lines.extend(position.iter().zip(&rules.variables).map(declare));
        lines.push(format!("(assert (and {}))", within(&system.range.bounds, &held)));
        if let Some((sum, most)) = &system.range.cut {
            let terms = sum.0.iter().zip(&held).map(|(weight, x)| format!(" (* {weight} {x})"));
            lines.push(format!("(assert (<= (+ 0{}) {most}))", terms.collect::<String>()));
        }
        let any_move = |is_wanted: &dyn Fn(&[String]) -> String| {
            let each = rules.moves.iter().map(|rule| some_move(rule, &position, is_wanted));
            let each: Option<Vec<String>> = each.collect();
            let each =
                each.ok_or_else(|| Error::new("these rules cannot be written in SMT-LIB"))?;
            Ok::<_, Error>(format!("(or false\n  {})", each.join("\n  ")))
        };
        let mut wins = any_move(&|after| {
            format!("(distinct (verdict {}) 0)", case_of(&after[..parameters]).join(" "))
        })?;
        if rules.is_misere {
            wins = format!("(or {wins} (not {}))", any_move(&|_| "true".to_owned())?);
        }
        let faults =
            format!("(and {} (or (faults {case}) (> (verdict {case}) 1)))", within(over, &held));
        lines.push(format!("(assert (or {faults} (distinct (= (verdict {case}) 0) {wins})))"));
        Ok(lines.join("\n") + "\n(check-sat)\n")
    }
}

fn within(domain: &Domain, held: &[String]) -> String {
    let ranges = domain.ranges().into_iter().zip(held);
    let each = ranges.map(|(range, held)| format!("(<= {} {held} {})", range.start(), range.end()));
    each.collect::<Vec<_>>().join(" ")
}

fn some_move(
    rule: &Rule,
    position: &[String],
    is_wanted: &dyn Fn(&[String]) -> String,
) -> Option<String> {
    let mut after = position.to_vec();
    for (at, clause) in &rule.to {
        after[*at] = clause.expression.smt()?;
    }
    let when = rule.when.as_ref().map_or(Some("1".to_owned()), |when| when.expression.smt())?;
    let made = format!("(and (distinct {when} 0) {})", is_wanted(&after));
    rule.each.iter().enumerate().rev().try_fold(made, |rest, (level, choice)| {
        let x = smt::input(position.len() + level);
        match choice {
            Choice::Range(first, last) => {
                let (first, last) = (first.expression.smt()?, last.expression.smt()?);
                Some(format!("(exists (({x} Int)) (and (<= {first} {x} {last}) {rest}))"))
            }
            Choice::List(items) => {
                let items =
                    items.iter().map(|it| Some(format!(" (= {x} {})", it.expression.smt()?)));
                let items: String = items.collect::<Option<_>>()?;
                Some(format!("(exists (({x} Int)) (and (or false{items}) {rest}))"))
            }
            Choice::Divisors(_) => None,
        }
    })
}
