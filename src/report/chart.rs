//! A picture of what a check on lists has covered, by length and by the size of the items.

use std::collections::BTreeSet;

use super::picture::{Grid, Picture, Square};
use crate::judge::{Evidence, InputSize, Outcome, SizeBand};
use crate::model::ValueShape;
use crate::support::number::short_signed;

/// What is known of the inputs of one square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shade {
    Failed,
    Proved,
    AllTried,
    Sampled,
    OnlyRun,
    Untried,
}

impl Shade {
    /// Its class, its mark and its meaning.
    fn looks(self, outcome: &Outcome) -> [&'static str; 3] {
        match self {
            Self::Failed if outcome.candidates.len() == 2 => ["wrong", "✗", "they differ"],
            Self::Failed => ["wrong", "✗", "failed"],
            Self::Proved if outcome.findings.reach.on_trust > 0 => {
                ["proved", "P", "proved equal to the solution"]
            }
            Self::Proved => ["proved", "P", "proved"],
            Self::AllTried => ["tried", "A", "all tried"],
            Self::Sampled => ["sampled", "S", "sampled"],
            Self::OnlyRun => ["unjudged", "R", "run without a judge"],
            Self::Untried => ["blank", "", "untried, or no such input"],
        }
    }

    fn square(self, outcome: &Outcome, place: &str) -> Square {
        let [class, mark, meaning] = self.looks(outcome);
        Square {
            class: class.to_owned(),
            mark: mark.to_owned(),
            tooltip: format!("{place}{meaning}"),
        }
    }
}

/// The squares that hold inputs of each kind, and how far all inputs are covered.
struct Chart {
    failed: BTreeSet<[SizeBand; 2]>,
    judged: BTreeSet<[SizeBand; 2]>,
    only_run: BTreeSet<[SizeBand; 2]>,
    /// With the length and the magnitude that it goes up to.
    whole: Option<(Shade, [u64; 2])>,
}

impl Chart {
    fn of(outcome: &Outcome) -> Self {
        let (game, findings) = (&outcome.game, &outcome.findings);
        let failed = findings
            .sought()
            .listed()
            .map(|(input, _)| InputSize::of(&input, &game.biases).bands(game));
        let bands =
            |sizes: &BTreeSet<InputSize>| sizes.iter().map(|size| size.bands(game)).collect();
        let whole = match (outcome.evidence, findings.first_sought()) {
            (Evidence::Proved, Some(shortest)) => {
                shortest.greatest_length().checked_sub(1).map(|it| (Shade::Proved, [it, u64::MAX]))
            }
            (Evidence::Proved, _) if outcome.over == outcome.asked => {
                Some((Shade::Proved, [u64::MAX; 2]))
            }
            (Evidence::Exhausted, _) if outcome.over == outcome.asked => {
                Some((Shade::AllTried, [u64::MAX; 2]))
            }
            _ => outcome.all_tried.map(|extent| (Shade::AllTried, extent)),
        };
        Self {
            failed: failed.collect(),
            judged: bands(&findings.sizes.judged),
            only_run: bands(&findings.sizes.only_run),
            whole,
        }
    }

    fn at(&self, [length, magnitude]: [&BandPart; 2]) -> Shade {
        let square = [length.band, magnitude.band];
        match self.whole {
            _ if self.failed.contains(&square) => Shade::Failed,
            Some((shade, [longest, largest]))
                if length.most <= longest && magnitude.most <= largest =>
            {
                shade
            }
            _ if self.judged.contains(&square) => Shade::Sampled,
            _ if self.only_run.contains(&square) => Shade::OnlyRun,
            _ => Shade::Untried,
        }
    }
}

/// The part of a band that was asked about.
struct BandPart {
    band: SizeBand,
    least: u64,
    most: u64,
}

impl BandPart {
    fn all([least, most]: [u64; 2]) -> Vec<Self> {
        let part = |band: SizeBand| Self {
            band,
            least: band.start().max(least),
            most: band.end().min(most),
        };
        SizeBand::spanning([least, most]).map(part).collect()
    }

    fn show(&self) -> String {
        let [least, most] = [self.least, self.most].map(|end| short_signed(end.into()));
        if least == most { least } else { format!("{least}..{most}") }
    }
}

pub(super) fn of_the_lists(outcome: &Outcome) -> Option<Picture> {
    let (lengths, chart) = (BandPart::all(outcome.asked_longest?), Chart::of(outcome));
    let of_items = magnitudes(outcome);
    let is_signed = |at: usize| {
        outcome.game.shapes[at] == ValueShape::List && outcome.game.biases[at].is_signed()
    };
    let largest = if (0..outcome.game.shapes.len()).any(is_signed) {
        "largest absolute value"
    } else {
        "largest item"
    };
    let columns = BandPart::all(of_items.unwrap_or_default());
    let (mut rows, mut used) = (Vec::new(), BTreeSet::new());
    for length in &lengths {
        let mut squares = Vec::new();
        for magnitude in &columns {
            let items = of_items.map(|_| format!(", {largest} {}", magnitude.show()));
            let shade = chart.at([length, magnitude]);
            squares.push(shade.square(
                outcome,
                &format!("length {}{}: ", length.show(), items.unwrap_or_default()),
            ));
            used.insert(shade);
        }
        rows.push((length.show(), squares));
    }
    let label =
        |column: &BandPart| of_items.map(|_| short_signed(column.most.into())).unwrap_or_default();
    let title = match of_items {
        Some(_) => {
            format!(
                "Down: the length of the longest list. Across: the {largest}, up to the number shown."
            )
        }
        None => "Down: the length of the longest list, string or graph.".to_owned(),
    };
    let key = |shade: Shade| (shade.square(outcome, ""), shade.looks(outcome)[2].to_owned());
    Some(Picture {
        caption: "What was covered".to_owned(),
        legend: used.into_iter().map(key).collect(),
        grids: vec![Grid { title, columns: columns.iter().map(label).collect(), rows }],
    })
}

/// The least and the most that the largest item may be, without its sign. Nothing if no list has numbers.
fn magnitudes(outcome: &Outcome) -> Option<[u64; 2]> {
    let (game, asked) = (&outcome.game, &outcome.asked);
    let lists = (0..game.shapes.len()).filter(|&at| game.shapes[at] == ValueShape::List);
    let ends = lists.map(|at| game.biases[at].magnitudes(&asked.range(at)));
    let ends = ends.map(|it| [*it.start(), *it.end()]);
    ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}
