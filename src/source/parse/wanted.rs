//! Finds the function to read among those that a file defines.

use crate::model::{Names, Source};
use crate::source::outline::choose;
use crate::source::syntax::{Reading, Refusal};
use crate::support::text::quote;

/// The function to look for in a file.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub function: Option<&'a str>,
    pub names: &'a Names,
}

/// A function that a file defines.
pub(crate) struct Defined {
    pub name: String,
    pub parameters: usize,
}

impl Wanted<'_> {
    /// Whether a function is called for each case, in place of running the whole program.
    pub fn function_only(self) -> bool {
        self.function != Some(Source::WHOLE_PROGRAM)
    }

    /// The name of the function to start from.
    pub fn name_among(self, mut defined: Vec<Defined>) -> Reading<String> {
        if !self.function_only() {
            return Ok(Source::WHOLE_PROGRAM.to_owned());
        }
        let parameters = &self.names.parameters;
        // A function of lists may leave lengths out or add them. Its driver has settled that.
        let fits = |it: &Defined| it.parameters == parameters.len() || self.names.has_lists();
        let functions: Vec<_> = defined.iter().map(|it| (&*it.name, fits(it))).collect();
        let chosen =
            choose(&functions, self.function, None, parameters).map_err(Refusal::of_all)?;
        let none = || format!("no function takes the parameters ({})", parameters.join(", "));
        let function = defined.swap_remove(chosen.ok_or_else(|| Refusal::of_all(none()))?);
        // An overload with default values may be the one that a call reaches.
        if defined.iter().any(|other| other.name == function.name) {
            return Err(Refusal::of_all(format!("{} is defined twice", quote(&function.name))));
        }
        Ok(function.name)
    }
}
