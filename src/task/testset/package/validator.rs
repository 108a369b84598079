//! An input validator in C++, for a game whose input is more than a line of integers.

use std::fmt::Write;

use super::submissions::c_string;
use crate::catalog::Game;
use crate::model::{Domain, Framing, LayoutLine, Syntax};
use crate::problem::{Arrangement, Direction, Extent, Field, Quantity};

const SUPPORT: &str = include_str!("validator.cpp");

struct Validator<'a> {
    game: &'a Game,
    fields: &'a [Field],
    limits: &'a Domain,
}

pub(super) fn is_needed(game: &Game) -> bool {
    !game.is_box()
        || game.layout.lines.len() > 1
        || !game.layout.totals.is_empty()
        || game.layout.lines.iter().any(|line| !line.parameters.is_sorted())
}

pub(super) fn source(game: &Game, limits: &Domain) -> String {
    let validator = Validator { game, fields: &game.schema.fields, limits };
    let cases = match game.layout.framing {
        Framing::Single => "read_case();".to_owned(),
        Framing::Counted { most } => format!(
            "Number cases = number(\"the number of cases\", 1, {most});\n    end_line();\n    while (cases--) read_case();"
        ),
        Framing::UntilEof { most } => format!(
            "for (int cases = 0; cases == 0 || (cases < {most} && peek() != EOF); cases++) read_case();"
        ),
    };
    format!(
        "{SUPPORT}\nNumber totals[{}];\n\nvoid read_case() {{\n{}}}\n\nint main() {{\n    {cases}\n    \
         require(peek() == EOF, \"the file\", \"should end here\");\n    return 42;\n}}\n",
        game.parameters.len(),
        validator.case().iter().fold(String::new(), |mut body, line| {
            let _ = writeln!(body, "    {line}");
            body
        }),
    )
}

impl Validator<'_> {
    /// The statements that read one case, and then hold it to all that needs the whole of it.
    fn case(&self) -> Vec<String> {
        let (game, mut statements) = (self.game, Vec::new());
        for (name, field) in game.parameters.iter().zip(self.fields) {
            statements
                .push(format!("{} p_{name};", if field.is_list() { "List" } else { "Number" }));
        }
        statements
            .extend(game.layout.lines_of(self.fields.len()).iter().map(|line| self.line(line)));
        for (at, (name, field)) in game.parameters.iter().zip(self.fields).enumerate() {
            let mut require = |holds: &str, cause: &str| {
                statements.push(format!("require({holds}, \"{name}\", \"{cause}\");"))
            };
            let [low, high] = self.ends(&field.limits);
            if !field.limits.is_constant() && !field.is_text() {
                let items =
                    if field.is_list() { format!("p_{name}") } else { format!("List{{p_{name}}}") };
                let within = format!(
                    "[&] {{ for (Number item : {items}) if (item < {low} || item > {high}) return false; return true; }}()"
                );
                require(&within, "is outside its limits");
            }
            if let Some(test) = test_of(field.items) {
                require(&format!("is_{test}(p_{name}, {low})"), &format!("must be: {test}"));
            }
            if let Some(kind) = field.graph() {
                let direction = match kind.direction {
                    Direction::Undirected if field.has_neighbours() => "BOTH_WAYS",
                    Direction::Undirected => "UNDIRECTED",
                    Direction::Directed => "DIRECTED",
                    Direction::Acyclic => "ACYCLIC",
                };
                let arguments =
                    format!("p_{name}, {low}, {high}, {direction}, {}", kind.is_connected);
                require(&format!("is_graph({arguments})"), "is not a graph of its kind");
                if let Some(count) = field.edge_count.map(|at| &game.parameters[at]) {
                    let ends = if kind.is_undirected() { 4 } else { 2 };
                    let holds = format!("Number(p_{name}.size()) == {ends} * p_{count}");
                    require(&holds, &format!("must have {count} edges"));
                }
            }
            if let Some((_, most)) = game.layout.totals.iter().find(|total| total.0 == at) {
                let amount = match field.is_list() {
                    true if field.has_neighbours() => format!("p_{name}.size() / 2"),
                    true => format!("sum(p_{name})"),
                    false => format!("p_{name}"),
                };
                require(&format!("(totals[{at}] += {amount}) <= {most}u"), "is past its total");
            }
        }
        let condition = game.schema.condition.as_ref();
        statements.extend(condition.map(|it| {
            format!("require({} != 0, \"the case\", \"is not valid\");", self.value(it))
        }));
        statements
    }

    fn line(&self, line: &LayoutLine) -> String {
        let reads: String =
            line.parameters.iter().map(|&at| self.read(at, line.is_indexed) + " ").collect();
        match self.fields[line.parameters[0]].lengths.first() {
            Some(rows) if line.is_indexed => {
                self.repeated(rows, "peek() != EOF", &format!("{reads}end_line();"))
            }
            _ => format!("{reads}end_line();"),
        }
    }

    fn repeated(&self, times: &Extent, while_more: &str, body: &str) -> String {
        let [least, most] = self.ends(times);
        format!("for (Number i = 0; i < {least} || (i < {most} && {while_more}); i++) {{ {body} }}")
    }

    fn read(&self, at: usize, is_indexed: bool) -> String {
        let (name, field) = (&self.game.parameters[at], &self.fields[at]);
        let literal = |value: i128| match value {
            0.. => format!("{value}u"),
            _ => format!("-Number({}u)", -value),
        };
        let (low, high) = self.game.values(self.limits, at).into_inner();
        let (low, high) = (literal(low), literal(high));
        let [least, most] = match &field.lengths[..] {
            [] => return format!("p_{name} = number(\"{name}\", {low}, {high});"),
            _ if field.has_neighbours() => {
                let [first, last] = self.ends(&field.limits);
                return format!("neighbours(p_{name}, \"{name}\", i, {first}, {last});");
            }
            [_] if is_indexed => ["1", "1"].map(str::to_owned),
            [.., width] => self.ends(width),
        };
        let row = match String::from_iter(&field.letters) {
            letters if letters.is_empty() => {
                format!("numbers(p_{name}, \"{name}\", {least}, {most}, {low}, {high});")
            }
            letters => format!(
                "letters(p_{name}, \"{name}\", {least}, {most}, {});",
                c_string(letters.as_bytes())
            ),
        };
        match &field.lengths[..] {
            [rows, _] if !is_indexed => self.repeated(rows, "line_goes_on()", &row),
            _ => row,
        }
    }

    fn ends(&self, extent: &Extent) -> [String; 2] {
        [&extent.low, &extent.high].map(|end| self.value(end))
    }

    /// With a prefix to every name, so that none means something else to C++.
    fn value(&self, quantity: &Quantity) -> String {
        let names = Vec::from_iter(self.game.parameters.iter().map(|name| format!("p_{name}")));
        quantity.written(Syntax::Cpp, &names)
    }
}

fn test_of(arrangement: Arrangement) -> Option<&'static str> {
    match arrangement {
        Arrangement::Any | Arrangement::Graph(_) => None,
        Arrangement::Distinct => Some("distinct"),
        Arrangement::Increasing => Some("increasing"),
        Arrangement::Permutation => Some("permutation"),
        Arrangement::Tree => Some("tree"),
    }
}
