//! A draft of an ICPC package's statement, in LaTeX.

use super::contents::Package;
use super::validator;
use crate::model::{Framing, LayoutLine};
use crate::problem::{Direction, Field};

const ALL_REACHED: &str = "Every vertex can be reached from the first.";

impl Package<'_> {
    pub(super) fn statement(&self) -> String {
        let (name, summary) = (tex(&self.game.name), tex(&self.game.summary));
        let input = if validator::is_needed(self.game) {
            self.layout_in_words()
        } else {
            self.integers_in_words()
        };
        format!(
            "\\problemname{{{name}}}\n\n{summary}.\n\n\\section*{{Input}}\n\n{input}\n\n\
             \\section*{{Output}}\n\nFor each case, print a line: {}.\n",
            self.answer_in_words(),
        )
    }

    fn answer_in_words(&self) -> String {
        let verdicts = &self.game.verdicts;
        if verdicts.values.is_some() {
            return "the answer".to_owned();
        }
        let [first, second] = verdicts.words().each_ref().map(|word| tex(word));
        let drawn = |word: &String| format!("\n\\texttt{{{}}} if neither does,", tex(word));
        let drawn = verdicts.draw.as_ref().map(drawn).unwrap_or_default();
        format!(
            "\\texttt{{{first}}} if the player who starts wins,{drawn}\nand \\texttt{{{second}}} if not"
        )
    }

    /// For a case that is one line of integers.
    fn integers_in_words(&self) -> String {
        let limit = |(name, range): (&String, std::ops::RangeInclusive<u64>)| {
            format!("\\emph{{{}}} from ${}$ to ${}$", tex(name), range.start(), range.end())
        };
        let limits: Vec<String> =
            self.game.parameters.iter().zip(self.limits.ranges()).map(limit).collect();
        let lines = match self.game.layout.framing {
            Framing::Single => "One line holds".to_owned(),
            Framing::UntilEof { .. } => {
                "Each line, up to the end of the file, is a case with".to_owned()
            }
            Framing::Counted { most } => format!(
                "The first line holds the number of cases, from $1$ to ${most}$.\nEach case is a line with"
            ),
        };
        format!("{lines} these integers: {}.", limits.join(", "))
    }

    fn layout_in_words(&self) -> String {
        let game = self.game;
        let line = |line: &LayoutLine| {
            let names: Vec<&str> =
                line.parameters.iter().map(|&at| &*game.parameters[at]).collect();
            let lines = match line.is_indexed {
                true if line
                    .parameters
                    .iter()
                    .any(|&at| game.schema.fields[at].has_neighbours()) =>
                {
                    "a line for each vertex, with a count and so many neighbours, of"
                }
                true => "a line for each item of",
                false => "a line with",
            };
            format!("{lines} \\emph{{{}}}", tex(&names.join(" ")))
        };
        let lines: Vec<String> =
            game.layout.lines_of(game.parameters.len()).iter().map(line).collect();
        let cases = match game.layout.framing {
            Framing::Single => "There is one case.".to_owned(),
            Framing::UntilEof { .. } => "Cases follow up to the end of the file.".to_owned(),
            Framing::Counted { most } => {
                format!("The first line holds the number of cases, from $1$ to ${most}$.")
            }
        };
        let total = |&(at, most): &(usize, u64)| {
            format!(
                "\n\\emph{{{}}} adds up to at most ${most}$ over a file.",
                tex(&game.parameters[at])
            )
        };
        let totals: String = game.layout.totals.iter().map(total).collect();
        let graph = |(name, field): (&String, &Field)| {
            let kind = field.graph()?;
            let (direction, reached) = match kind.direction {
                Direction::Undirected => ("an undirected graph", "It is connected."),
                Direction::Directed => ("a directed graph", ALL_REACHED),
                Direction::Acyclic => ("a directed graph without a cycle", ALL_REACHED),
            };
            let labels = tex(&format!("{}..{}", field.limits.low.text, field.limits.high.text));
            let reached = if kind.is_connected { format!("\n{reached}") } else { String::new() };
            Some(format!(
                "\n\\emph{{{}}} is {direction} on the vertices \\texttt{{{labels}}}, \
                 with no loop and no edge twice.{reached}",
                tex(name)
            ))
        };
        let graphs: String =
            game.parameters.iter().zip(&game.schema.fields).filter_map(graph).collect();
        let limits = tex(&game.show_domain(&self.limits));
        format!(
            "{cases}\nA case is {}.\nThe limits are \\texttt{{{limits}}}.{graphs}{totals}",
            lines.join(", then ")
        )
    }
}

fn tex(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
