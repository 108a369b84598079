//! Chooses the function that answers a case, for the prover and for a program's driver alike.

use crate::support::text::quote;

/// The place of the one to check, if any is fit: the one asked for, else the judge's usual one,
/// else the only one. Each of `functions` is a name, and whether it takes `parameters`.
pub(crate) fn choose(
    functions: &[(&str, bool)],
    asked_for: Option<&str>,
    usual: Option<&str>,
    parameters: &[String],
) -> Result<Option<usize>, String> {
    let name = |at: usize| functions[at].0;
    let mut fit: Vec<usize> =
        (0..functions.len()).filter(|&at| functions[at].1 && name(at) != "main").collect();
    let is_usual = |&at: &usize| Some(loosely(name(at))) == usual.map(loosely);
    match asked_for {
        Some(asked_for) => fit.retain(|&at| name(at) == asked_for),
        None if fit.iter().any(is_usual) => fit.retain(is_usual),
        None => {}
    }
    Err(match (&fit[..], asked_for) {
        ([], None) | ([_], _) => return Ok(fit.pop()),
        ([], Some(asked_for)) if functions.iter().any(|(name, _)| *name == asked_for) => {
            format!("{} must take the parameters ({})", quote(asked_for), parameters.join(", "))
        }
        ([], Some(asked_for)) => format!("there is no function {}", quote(asked_for)),
        (&[first, ..], _) if fit.iter().all(|&at| name(at) == name(first)) => {
            format!("{} is defined twice; rename the one not to check", quote(name(first)))
        }
        _ => {
            let names: Vec<String> = fit.iter().map(|&at| quote(name(at))).collect();
            let names = names.join(", ");
            format!("several functions could be the formula: {names}; choose one with --function")
        }
    })
}

/// `towerBreakers` and `tower_breakers` are one name.
fn loosely(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}
