//! Pictures made of squares, and the one of the verdicts around a failure.

use super::Checked;
use crate::judge::Window;
use crate::model::{Answer, Names, Point};

/// A strip is cut into lines of this many cases, to fit the page.
const STRIP_LINE: usize = 30;

#[derive(Clone)]
pub(crate) struct Picture {
    pub caption: String,
    /// A square of each class, and what it stands for.
    pub legend: Vec<(Square, String)>,
    pub grids: Vec<Grid>,
}

#[derive(Clone)]
pub(crate) struct Grid {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<Square>)>,
}

#[derive(Clone)]
pub(crate) struct Square {
    /// Its classes in page.css.
    pub class: String,
    pub mark: String,
    pub tooltip: String,
}

pub(super) fn around_the_failure(checked: &Checked) -> Option<Picture> {
    let window = checked.outcome.window.as_ref()?;
    let game = &checked.outcome.game;
    let labels: &[&str] =
        if checked.is_diff() { &["expected", "old", "new"] } else { &["expected", "got"] };
    let layers = std::iter::once(&window.expected).chain(&window.got).zip(labels);
    let layers: Vec<(&str, Vec<Square>)> =
        layers.map(|(answers, &label)| (label, squares(game, window, answers))).collect();
    let key = |got, expected| square(game, got, expected, String::new());
    let mut legend: Vec<_> = [Answer::First, Answer::Second]
        .map(|answer| (key(answer, answer), format!("the verdict {}", game.show_answer(answer))))
        .into();
    legend.push((key(Answer::First, Answer::Second), "a wrong verdict".to_owned()));
    if window.got.iter().flatten().any(|&got| got.winner().is_none() && got != Answer::Unanswered) {
        legend.push((key(Answer::Crash, Answer::First), "a fault, or a wrong format".to_owned()));
    }
    Some(Picture {
        caption: format!(
            "Around {}: {}",
            game.show_input(window.focus),
            game.show_domain(&window.domain)
        ),
        legend,
        grids: if window.focus.len() == 1 {
            strips(game, window, &layers)
        } else {
            grids(game, window, layers)
        },
    })
}

fn squares(game: &Names, window: &Window, answers: &[Answer]) -> Vec<Square> {
    let cases = window.domain.points().zip(answers).zip(&window.expected);
    let draw = |((input, &got), &expected): ((Point, &Answer), &Answer)| {
        let tooltip = format!("{}: {}", game.show_input(input), game.show_answer(got));
        let mut square = square(game, got, expected, tooltip);
        square.class.push_str(if input == window.focus { " focus" } else { "" });
        square
    };
    cases.map(draw).collect()
}

pub(crate) fn square(game: &Names, got: Answer, expected: Answer, tooltip: String) -> Square {
    let initial = |winner| game.word(winner).chars().take(1).collect();
    let (class, mark) = match got {
        Answer::Unanswered => ("blank", String::new()),
        Answer::First | Answer::Second => {
            let class = if got == Answer::First { "first" } else { "second" };
            (class, got.winner().map(initial).unwrap_or_default())
        }
        _ => ("fault", "!".to_owned()),
    };
    let is_wrong = got != expected && got != Answer::Unanswered && expected != Answer::Unanswered;
    Square { class: format!("{class}{}", if is_wrong { " wrong" } else { "" }), mark, tooltip }
}

/// The last digits of each value: the caption has the whole.
fn column_labels(values: impl Iterator<Item = u64>) -> Vec<String> {
    let label = |value: u64| {
        if value < 1000 { value.to_string() } else { format!("…{:02}", value % 100) }
    };
    values.map(label).collect()
}

fn strips(game: &Names, window: &Window, layers: &[(&str, Vec<Square>)]) -> Vec<Grid> {
    let values: Vec<u64> = window.domain.range(0).collect();
    let line = |(at, values): (usize, &[u64])| {
        let row = |(label, squares): &(&str, Vec<Square>)| {
            ((*label).to_owned(), squares[at * STRIP_LINE..][..values.len()].to_vec())
        };
        Grid {
            title: format!("from {}", game.show_input(Point::new(&values[..1]))),
            columns: column_labels(values.iter().copied()),
            rows: layers.iter().map(row).collect(),
        }
    };
    values.chunks(STRIP_LINE).enumerate().map(line).collect()
}

fn grids(game: &Names, window: &Window, layers: Vec<(&str, Vec<Square>)>) -> Vec<Grid> {
    let (down, across) = (window.focus.len() - 2, window.focus.len() - 1);
    let grid = |(label, squares): (&str, Vec<Square>)| {
        let rows =
            window.domain.range(down).zip(squares.chunks(window.domain.width(across) as usize));
        let name = &game.parameters[down];
        Grid {
            title: format!("{label}, with {} across", game.parameters[across]),
            columns: column_labels(window.domain.range(across)),
            rows: rows.map(|(value, row)| (format!("{name} = {value}"), row.to_vec())).collect(),
        }
    };
    layers.into_iter().map(grid).collect()
}
