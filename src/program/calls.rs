//! What a driver reads: the number of calls, and then the arguments of each on a line.
//!
//! An argument is a number; or `"` and its letters; or `[` and a count, and that many arguments.

use std::fmt::Write;

use crate::model::{Bias, CallArgument, Input};
use crate::problem::Problem;

/// One argument of a driven function.
#[derive(Debug, Clone, Copy)]
pub(super) struct Argument {
    pub parameter: usize,
    /// 0 for an integer, 1 for a list or a string, 2 for a grid or for rows of neighbours.
    pub depth: usize,
    pub bias: Bias,
    pub is_text: bool,
    /// Whether no other argument tells its length.
    pub needs_a_size: bool,
}

/// The lists of arguments that a function may take: every parameter, or else all but the lengths.
pub(super) fn choices(problem: &Problem) -> [Vec<Argument>; 2] {
    let schema = &problem.schema;
    let argument = |parameter: usize| {
        let field = &schema.fields[parameter];
        Argument {
            parameter,
            depth: field.depth(),
            bias: field.bias(),
            is_text: field.is_text(),
            needs_a_size: field.has_a_free_length() || field.has_neighbours(),
        }
    };
    let all: Vec<Argument> = (0..problem.parameters.len()).map(argument).collect();
    let is_a_length = |it: &&Argument| schema.is_a_length(it.parameter);
    let alone = |it: &Argument| Argument { needs_a_size: it.depth > 0, ..*it };
    let without_lengths = all.iter().filter(|it| !is_a_length(it)).map(alone).collect();
    [all, without_lengths]
}

impl Argument {
    /// How many sizes follow it in C, where a pointer has none: a list's, and each row's.
    pub fn sizes_in_c(&self) -> usize {
        if self.needs_a_size { self.depth - usize::from(self.is_text) } else { 0 }
    }
}

/// What the function is given, in order.
pub(super) fn passed(arguments: &[Argument], takes_sizes: bool) -> Vec<CallArgument> {
    let with_its_size = |it: &Argument| {
        let size =
            (takes_sizes && it.sizes_in_c() > 0).then_some(CallArgument::Length(it.parameter));
        [CallArgument::Value(it.parameter)].into_iter().chain(size)
    };
    arguments.iter().flat_map(with_its_size).collect()
}

/// `f(n, s)`, so that a reader can see the order.
pub(super) fn show(function: &str, arguments: &[Argument], problem: &Problem) -> String {
    let names = Vec::from_iter(arguments.iter().map(|it| &*problem.parameters[it.parameter]));
    format!("{function}({})", names.join(", "))
}

pub(super) fn write(arguments: &[Argument], cases: &[Input]) -> String {
    let mut file = cases.len().to_string();
    for case in cases {
        file.push('\n');
        for &Argument { parameter: at, bias, .. } in arguments {
            let Some(list) = case.list(at) else {
                let _ = write!(file, "{} ", bias.value(case[at]));
                continue;
            };
            file.extend(list.rows.map(|rows| format!("[{rows} ")));
            for row in list.each_row() {
                let mark = if list.is_text { "\"".to_owned() } else { format!("[{} ", row.len()) };
                let _ = write!(file, "{mark}{} ", list.spell(row, bias));
            }
        }
    }
    file + "\n"
}
