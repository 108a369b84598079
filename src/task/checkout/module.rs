//! Makes a candidate of a Rust module that is written like a built-in implementation.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::catalog::Game;
use crate::judge::{Candidate, SourceForm};
use crate::model::{
    Answer, Block, Budget, Diagnostic, Domain, Framing, Input, Player, References, Solver, Source,
    Syntax, Topic,
};
use crate::problem::Problem;
use crate::program::{self, Options};
use crate::source::Formula;
use crate::support::Result;
use crate::support::text::is_name;

const CASES_IN_A_FILE: usize = 1000;
const TIME_FOR_A_FILE: Duration = Duration::from_secs(30);
/// As in every build of whowins, an overflow is a discrepancy.
const FLAGS: [&str; 3] = ["-O", "-Coverflow-checks=on", "--edition=2024"];

struct RustModule {
    name: String,
    reach: Domain,
    source: Source,
    /// Compiled, or else read as a formula.
    running: Arc<dyn Solver>,
}

/// Builds it with a driver. One that cannot be built alone is still read, if it is a formula.
pub(crate) fn load_module(
    game: &Game,
    name: &str,
    path: &Path,
    text: &str,
    options: &Options,
    budget: &Budget,
) -> Result<Candidate<'static>> {
    let own = game.implementations.iter().find_map(|listed| {
        let file = listed.file.as_ref()?;
        let in_its_folder = Path::new(&file.path).strip_prefix("src/games").ok()?;
        let whole = std::path::absolute(path).ok()?;
        whole.ends_with(in_its_folder).then_some((&listed.candidate, file))
    });
    let function = options.function.clone().or(text.contains("fn winner").then(|| "winner".into()));
    let origin = path.display().to_string();
    let source = Source { syntax: Syntax::Rust, origin, text: text.into(), function };
    let reach = own.map_or(game.full_limits, |(solver, _)| solver.reach());
    let moves = game.implementations.iter().find_map(|it| Some(&*it.file.as_ref()?.moves));
    let layout = Framing::Counted { most: CASES_IN_A_FILE }.into();
    let driven = Problem { layout, ..game.problem.clone() };
    let how = Options {
        function: None,
        build_flags: Some(FLAGS.map(str::to_owned).into()),
        plain: true,
        time: options.time.or(Some(TIME_FOR_A_FILE)),
        ..options.clone()
    };
    let program = with_a_driver(game, &source, moves.unwrap_or_default());
    let (running, note): (Arc<dyn Solver>, _) =
        match program::load(&driven, &References::default(), name, path, &program, &how, budget) {
            Ok(built) => (built, "compiled by itself"),
            Err(error) => {
                let formula = Formula::read(&source, game).map_err(|_| error)?;
                (
                    formula.solver(name, reach),
                    "read as a formula, since it cannot be compiled by itself",
                )
            }
        };
    let solver =
        Arc::new(RustModule { name: name.to_owned(), reach, source: source.clone(), running });
    let mut candidate = Candidate::new(solver).with_source(source, SourceForm::Function);
    candidate.version_of = own.map(|(listed, _)| listed.name().to_owned());
    if candidate.version_of.as_deref() == Some(name) {
        candidate.notes.push(Topic::Scope.note(format!(
            "{} has changed since this whowins was built; the file on disk was {note}",
            path.display()
        )));
    }
    Ok(candidate)
}

/// The module starts on the first line, so that messages give its own line numbers.
fn with_a_driver(game: &Game, module: &Source, moves: &[u64]) -> String {
    let words = [Player::First, Player::Second].map(|winner| (game.word(winner), winner));
    let named = words.iter().filter(|(word, _)| is_name(word));
    let players: String = named
        .map(|(word, winner)| {
            format!("pub const {}: Player = Player::{winner};\n", word.to_uppercase())
        })
        .collect();
    format!(
        r#"mod implementation {{ {text}
}}
mod signature {{ {signature} }}
extern crate self as whowins;
pub mod model {{ pub use crate::Player; }}
pub use model as game;
pub mod games {{ pub use crate as {game}; }}
{players}
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {{ First, Second }}
impl Player {{
    pub fn first_if(condition: bool) -> Self {{ if condition {{ Self::First }} else {{ Self::Second }} }}
}}
impl std::ops::Not for Player {{
    type Output = Self;
    fn not(self) -> Self {{ Self::first_if(self == Self::Second) }}
}}
fn answer<Form>(winner: impl signature::Winner<Form>) {{
    let (mut memory, mut output) = (Default::default(), String::new());
    for case in std::io::read_to_string(std::io::stdin()).unwrap().lines().skip(1) {{
        let input: Vec<u64> = case.split(' ').map(|value| value.parse().unwrap()).collect();
        output += {words:?}[winner.of(&mut memory, &{moves:?}, &input) as usize];
        output += "\n";
    }}
    print!("{{output}}");
}}
fn main() {{
    answer(implementation::{function});
}}
"#,
        text = module.text,
        signature = include_str!("../../catalog/signature.rs"),
        game = if is_name(&game.name) { &game.name } else { "game" },
        words = words.map(|(word, _)| word),
        function = module.function.as_deref().unwrap_or("winner"),
    )
}

impl Solver for RustModule {
    fn name(&self) -> &str {
        &self.name
    }

    fn reach(&self) -> Domain {
        self.reach
    }

    fn answer(&self, block: Block<'_>, answers: &mut [Answer], budget: &Budget) {
        self.running.answer(block, answers, budget);
    }

    fn diagnose(&self, input: &Input, budget: &Budget) -> Diagnostic {
        // The driver's file is not in the judge's layout.
        Diagnostic { input_file: None, ..self.running.diagnose(input, budget) }
    }

    fn fingerprint(&self) -> Option<String> {
        Some(format!("{:?}", self.source))
    }

    fn file_cases(&self) -> usize {
        self.running.file_cases()
    }

    fn breakdown(&self) -> Option<&str> {
        self.running.breakdown()
    }
}
