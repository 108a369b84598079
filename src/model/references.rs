//! The one place that says what is expected of a case.

use std::sync::{Arc, OnceLock};

use super::{
    Acceptor, Answer, Block, Budget, Domain, Input, Names, Packed, Point, Ruling, Solution, Solver,
};
use crate::support::{Error, Result};

/// A game's references, in the order in which they are asked.
///
/// A case goes to the first that reaches it. If that one fails, the case goes on to the next; only
/// when none is left is the failure reported, and it is never a candidate's.
///
/// A solution answers every case. It judges those that no reference reaches, and fails if it differs
/// from one.
#[derive(Clone, Default)]
pub(crate) struct References {
    /// Closest to the rules first.
    trusted: Vec<Arc<dyn Solver>>,
    quickest: Vec<Arc<dyn Solver>>,
    solution: Option<Solution>,
    /// Where the expected answer is only one of several.
    acceptor: Option<Arc<dyn Acceptor>>,
    /// A formula that is proved from the rules, and so is asked before all others. Copies share it,
    /// since a program is given its references when it is built, before any proof.
    proved: Arc<OnceLock<Arc<dyn Solver>>>,
}

/// A reference that gave a fault for a case which no other answered.
pub(crate) struct ReferenceFailure<'a> {
    reference: &'a dyn Solver,
    input: Input,
    /// What a solution gave, and what the rules give.
    contradiction: Option<[Answer; 2]>,
}

impl References {
    /// Each is taken to be further from the rules than the one before it, and quicker.
    pub fn new(trusted: Vec<Arc<dyn Solver>>) -> Self {
        Self { quickest: trusted.iter().rev().cloned().collect(), trusted, ..Self::default() }
    }

    /// For references of which the closest to the rules is also the quickest.
    pub fn in_one_order(trusted: Vec<Arc<dyn Solver>>) -> Self {
        Self { quickest: trusted.clone(), trusted, ..Self::default() }
    }

    pub fn add_quickest(&mut self, solver: Arc<dyn Solver>) {
        self.trusted.push(solver.clone());
        self.quickest.insert(0, solver);
    }

    pub fn add_solution(&mut self, solution: Solution) {
        self.solution = Some(solution);
    }

    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    pub fn without_solution(&self) -> Self {
        Self { solution: None, ..self.clone() }
    }

    pub fn add_acceptor(&mut self, acceptor: Arc<dyn Acceptor>) {
        self.acceptor = Some(acceptor);
    }

    pub fn has_several_answers(&self) -> bool {
        self.acceptor.is_some()
    }

    /// Those that answer a judge's tests. Past the rules' reach, no other right answer could be told.
    pub fn for_tests(&self) -> Self {
        if self.has_several_answers() { self.without_solution() } else { self.clone() }
    }

    /// Puts the expected answer in place of each other right one, and leaves unanswered what cannot
    /// be judged in time. After this, two results that differ are a right one and a wrong one.
    pub fn reconcile(
        &self,
        block: Block<'_>,
        expected: &[Answer],
        got: &mut [Answer],
        budget: &Budget,
    ) {
        let Some(acceptor) = &self.acceptor else { return };
        let differs = |&at: &usize| got[at].is_result() && got[at].fails(expected[at]);
        let places = Vec::from_iter((0..block.len()).filter(differs));
        let answers = Vec::from_iter(places.iter().map(|&at| (block.case(at), got[at])));
        for (at, ruling) in places.into_iter().zip(acceptor.rule(&answers, budget)) {
            got[at] = match ruling {
                Ruling::Right => expected[at],
                Ruling::Wrong(_) => got[at],
                Ruling::Open => Answer::Unanswered,
            };
        }
    }

    /// The same for one case.
    pub fn reconciled(
        &self,
        input: &Input,
        expected: Answer,
        got: Answer,
        budget: &Budget,
    ) -> Answer {
        let mut got = [got];
        self.reconcile(Block::List(std::slice::from_ref(input)), &[expected], &mut got, budget);
        got[0]
    }

    /// What a report adds about a wrong answer, where several are right.
    pub fn on_refusing(&self, input: &Input, got: Answer, budget: &Budget) -> Option<String> {
        let acceptor = self.acceptor.as_ref()?;
        let ruling = got.is_result().then(|| acceptor.rule(&[(input.clone(), got)], budget).pop());
        let how = match ruling.flatten() {
            Some(Ruling::Wrong(Some(exception))) => {
                format!("; on this one `accepts` raised {exception}")
            }
            Some(Ruling::Wrong(None)) => "; `accepts` refuses this one".to_owned(),
            _ => String::new(),
        };
        Some(format!("the expected line is one right answer of several{how}"))
    }

    pub fn add_proved(&self, solver: Arc<dyn Solver>) {
        self.proved.get_or_init(|| solver);
    }

    /// Whether some case of `domain` may prove too large for all but a solution.
    pub fn may_fall_short(&self, domain: &Domain) -> bool {
        let is_sure = |it: &Arc<dyn Solver>| !it.may_give_up() && it.reach().covers(domain);
        self.trusted().any(|it| it.may_give_up()) && !self.trusted().any(is_sure)
    }

    /// All of them, and the solution.
    pub fn solvers(&self) -> impl Iterator<Item = &Arc<dyn Solver>> {
        self.trusted().chain(self.solution.iter().map(|solution| &solution.solver))
    }

    /// All but the solution, in the order in which they are asked.
    pub fn trusted(&self) -> impl Iterator<Item = &Arc<dyn Solver>> {
        self.proved.get().into_iter().chain(&self.trusted)
    }

    /// The same references, asked for speed rather than for trust.
    pub fn quickest(&self) -> Self {
        Self { trusted: self.quickest.clone(), ..self.clone() }
    }

    /// Without the implementation of this name, or a solution of this text. One that agrees with
    /// itself shows nothing.
    pub fn apart_from(mut self, name: &str, text: Option<&str>) -> Self {
        self.trusted.retain(|solver| solver.name() != name);
        self.quickest.retain(|solver| solver.name() != name);
        self.solution.take_if(|solution| text.is_some_and(|text| solution.is_written_as(text)));
        self
    }

    /// The largest part of `domain` that one of them reaches.
    pub fn reach(&self, domain: &Domain) -> Option<Domain> {
        let parts = self.solvers().filter_map(|solver| solver.reach().intersect(domain));
        parts.max_by_key(Domain::cases)
    }

    /// The result of one case, and the reference that gives it.
    pub fn verdict(&self, game: &Names, input: &Input, budget: &Budget) -> Result<(Answer, &str)> {
        let (mut expected, mut judge) = ([Answer::Unanswered], "");
        let failure = self.expect(
            Block::List(std::slice::from_ref(input)),
            &mut expected,
            |name, _| judge = name,
            budget,
        );
        match failure {
            _ if expected[0].is_result() => Ok((expected[0], judge)),
            Some(failure) => Err(Error::new(failure.describe(game, budget))),
            None => Err(self.unreached(game, input, budget)),
        }
    }

    fn unreached(&self, game: &Names, input: &Input, budget: &Budget) -> Error {
        let tried =
            self.trusted().find(|it| it.may_give_up() && it.reach().contains(&input.point()));
        let why = tried.and_then(|reference| reference.diagnose(input, budget).detail);
        let why = why.map(|why| format!(": {why}")).unwrap_or_default();
        Error::new(format!("no reference reaches {}{why}", game.show_input(input)))
    }

    /// A verdict for each input, or `Unanswered`.
    pub fn answer_list(
        &self,
        inputs: &[Input],
        budget: &Budget,
    ) -> (Vec<Answer>, Option<ReferenceFailure<'_>>) {
        let mut expected = vec![Answer::Unanswered; inputs.len()];
        let failure = self.expect(Block::List(inputs), &mut expected, |_, _| {}, budget);
        (expected, failure)
    }

    /// The winners of a run and the reference that names them, if the first to be asked names all.
    pub fn expect_winners(
        &self,
        start: Point,
        expected: &mut [Packed],
        budget: &Budget,
    ) -> Option<&str> {
        let run =
            Domain::between(start, start.with_last(start.last() + (expected.len() as u64 - 1)));
        let first = self.trusted().find(|it| it.reach().intersect(&run).is_some())?;
        if self.solution.is_some() || !first.reach().covers(&run) {
            return None;
        }
        first.answer_packed(start, expected, budget);
        Packed::are_all_winners(expected).then(|| first.name())
    }

    /// Fills in the unanswered cases, and gives `credit` for as many as each reference answers.
    pub fn expect<'a>(
        &'a self,
        block: Block<'_>,
        expected: &mut [Answer],
        mut credit: impl FnMut(&'a str, usize),
        budget: &Budget,
    ) -> Option<ReferenceFailure<'a>> {
        let failure = self.ask_in_turn(block, expected, &mut credit, budget);
        match &self.solution {
            Some(solution) if failure.is_none() => {
                let inputs = Vec::from_iter(block.cases());
                let mut answers = solution.answers(&inputs, budget);
                self.reconcile(block, expected, &mut answers, budget);
                weigh_solution(&*solution.solver, inputs.into_iter().zip(answers), expected, credit)
            }
            _ => failure,
        }
    }

    fn ask_in_turn<'a>(
        &'a self,
        block: Block<'_>,
        expected: &mut [Answer],
        mut credit: impl FnMut(&'a str, usize),
        budget: &Budget,
    ) -> Option<ReferenceFailure<'a>> {
        let mut failure = None;
        for reference in self.trusted() {
            let (reference, reach) = (&**reference, reference.reach());
            if let Block::Run { start, len } = block {
                let run = Domain::between(start, block.case(len - 1).point());
                if reach.intersect(&run).is_none() {
                    continue;
                }
                if reach.covers(&run) && expected.iter().all(|&it| it == Answer::Unanswered) {
                    reference.answer(block, expected, budget);
                    if expected.iter().all(|it| it.is_result()) {
                        credit(reference.name(), expected.len());
                        return None;
                    }
                    reopen_faults(reference, block, expected, &mut credit, &mut failure);
                    continue;
                }
            }
            let is_open = |&at: &usize| {
                expected[at] == Answer::Unanswered && reach.contains(&block.case(at).point())
            };
            let open: Vec<usize> = (0..block.len()).filter(is_open).collect();
            let inputs: Vec<Input> = open.iter().map(|&at| block.case(at)).collect();
            let mut answers = reference.answer_list(&inputs, budget);
            reopen_faults(reference, Block::List(&inputs), &mut answers, &mut credit, &mut failure);
            for (at, answer) in open.into_iter().zip(answers) {
                expected[at] = answer;
            }
        }
        if failure.is_some() && expected.iter().all(|it| it.is_result()) {
            return None;
        }
        failure
    }
}

/// Takes its answers on trust where none is expected yet, and holds the others to what is.
fn weigh_solution<'a>(
    reference: &'a dyn Solver,
    answers: impl Iterator<Item = (Input, Answer)>,
    expected: &mut [Answer],
    mut credit: impl FnMut(&'a str, usize),
) -> Option<ReferenceFailure<'a>> {
    let (mut failures, mut on_trust) = (Vec::new(), 0);
    for ((input, got), expected) in answers.zip(expected) {
        if got.is_result() && *expected == Answer::Unanswered {
            (*expected, on_trust) = (got, on_trust + 1);
        } else if got != *expected && got != Answer::Unanswered {
            let contradiction = got.is_result().then_some([got, *expected]);
            failures.push(ReferenceFailure { reference, input, contradiction });
        }
    }
    if on_trust > 0 {
        credit(reference.name(), on_trust);
    }
    failures.into_iter().min_by(|a, b| a.input.cmp(&b.input))
}

/// Makes each fault unanswered again, for the next reference, and keeps the first as the `failure`.
fn reopen_faults<'a>(
    reference: &'a dyn Solver,
    block: Block<'_>,
    answers: &mut [Answer],
    credit: &mut impl FnMut(&'a str, usize),
    failure: &mut Option<ReferenceFailure<'a>>,
) {
    if let answered @ 1.. = answers.iter().filter(|answer| answer.is_result()).count() {
        credit(reference.name(), answered);
    }
    for (at, answer) in answers.iter_mut().enumerate() {
        if !answer.is_result() && *answer != Answer::Unanswered {
            failure.get_or_insert(ReferenceFailure {
                reference,
                input: block.case(at),
                contradiction: None,
            });
            *answer = Answer::Unanswered;
        }
    }
}

impl ReferenceFailure<'_> {
    pub fn describe(&self, game: &Names, budget: &Budget) -> String {
        let (name, input) = (self.reference.name(), game.show_input(&self.input));
        if let Some(answers) = self.contradiction {
            let [got, right] = answers.map(|answer| game.show_briefly(answer));
            return format!(
                "the solution {name} gives {got} at {input}, but the rules give {right}"
            );
        }
        let diagnostic = self.reference.diagnose(&self.input, budget);
        let cause = diagnostic.detail.or(diagnostic.got).unwrap_or_else(|| "no verdict".into());
        format!("the reference {name} failed at {input}: {cause}")
    }
}
