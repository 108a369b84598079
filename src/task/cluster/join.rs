//! Joins the outcomes of shards into the one that a single machine would have given.

use crate::judge::{Evidence, Outcome};
use crate::support::number::grouped;

/// `parts` are distinct shards of one run, of which `missing` names those absent or unfinished.
pub(crate) fn join(parts: &[&Outcome], missing: &[u32]) -> Outcome {
    let mut whole = parts[0].clone();
    // With more shards than cases, some have nothing to do, which is no shortfall of the whole.
    let is_idle = |part: &Outcome| part.findings.compared == 0 && part.shard_evidence.is_some();
    whole.shortfall =
        parts.iter().filter(|part| !is_idle(part)).find_map(|part| part.shortfall.clone());
    for part in &parts[1..] {
        whole.findings.merge(&part.findings);
        for (ours, theirs) in whole.first_wrong.iter_mut().zip(&part.first_wrong) {
            let both = ours.take().into_iter().chain(theirs.clone());
            *ours = both.min_by_key(|discrepancy| discrepancy.input.clone());
        }
        whole.notes.extend(part.notes.iter().cloned());
    }
    let mut told = std::collections::HashSet::new();
    whole.notes.retain(|note| told.insert(note.clone()));
    let focus = whole.findings.first_sought().or(whole.wrong(0).first().map(|(input, _)| input));
    let mut windows = parts.iter().filter_map(|part| part.window.as_ref());
    whole.window = windows.find(|window| Some(window.focus.into()) == focus).cloned();

    let weakest = parts.iter().map(|part| part.shard_evidence).min().flatten();
    let is_whole = missing.is_empty()
        && parts.iter().all(|part| part.over == whole.over)
        && (!whole.game.is_box() || whole.findings.compared == whole.over.cases());
    whole.evidence = weakest.filter(|_| is_whole).unwrap_or(Evidence::Sampled);
    whole.settled = if whole.evidence > Evidence::Sampled && whole.game.is_box() {
        whole.over.cases()
    } else {
        0
    };
    whole.shard_evidence = None;
    if !missing.is_empty() {
        whole.shortfall = Some(gap(missing));
    } else if whole.findings.compared == 0 {
        whole.shortfall = Some("nothing was compared".to_owned());
    } else if weakest > Some(whole.evidence) {
        let compared = grouped(whole.findings.compared);
        whole.shortfall = Some(format!("the shards add up to {compared} cases, not to the whole"));
    }
    whole
}

/// What a joined result says of the shards that it lacks.
pub(crate) fn gap(missing: &[u32]) -> String {
    let numbers: Vec<String> = missing.iter().map(u32::to_string).collect();
    format!("missing or unfinished shards: {}", numbers.join(", "))
}
