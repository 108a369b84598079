//! Counts and wrong inputs.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::values::{StoredDomain, StoredInput, StoredMiss, read_point};
use crate::judge::{Change, Findings, Hull, RulesReach, Sizes, Tally};
use crate::model::{Names, Texts};
use crate::support::Result;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredFindings {
    compared: u128,
    left_out: u128,
    wrong: Vec<StoredTally>,
    change: StoredChange,
    references: BTreeSet<String>,
    reference_fault: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reach: Option<StoredReach>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extent: Option<StoredDomain>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lengths: Option<StoredDomain>,
    #[serde(default, skip_serializing_if = "Sizes::is_empty")]
    sizes: Sizes,
}

#[derive(Serialize, Deserialize, Default)]
struct StoredReach {
    unreached: u128,
    on_trust: u128,
}

#[derive(Serialize, Deserialize)]
struct StoredChange {
    fixed: StoredTally,
    broken: StoredTally,
    still_wrong: StoredTally,
    different: StoredTally,
}

#[derive(Serialize, Deserialize)]
struct StoredTally {
    counts: Vec<(StoredMiss, u128)>,
    listed: Vec<(StoredInput, StoredMiss)>,
    outline: Option<StoredHull>,
}

#[derive(Serialize, Deserialize)]
struct StoredHull {
    low: Vec<u64>,
    high: Vec<u64>,
    stride: Vec<u64>,
}

impl StoredFindings {
    pub fn of(findings: &Findings, texts: &Texts) -> Self {
        let change = &findings.change;
        Self {
            compared: findings.compared,
            left_out: findings.left_out,
            wrong: findings.wrong.iter().map(|it| StoredTally::of(it, texts)).collect(),
            change: StoredChange {
                fixed: StoredTally::of(&change.fixed, texts),
                broken: StoredTally::of(&change.broken, texts),
                still_wrong: StoredTally::of(&change.still_wrong, texts),
                different: StoredTally::of(&change.different, texts),
            },
            references: findings.references.clone(),
            reference_fault: findings.reference_fault.clone(),
            reach: (findings.reach != RulesReach::default()).then_some(StoredReach {
                unreached: findings.reach.unreached,
                on_trust: findings.reach.on_trust,
            }),
            extent: findings.extent.as_ref().map(StoredDomain::of),
            lengths: findings.lengths.as_ref().map(StoredDomain::of),
            sizes: findings.sizes.clone(),
        }
    }

    pub fn read(self, game: &Names) -> Result<Findings> {
        let Self {
            compared,
            left_out,
            wrong,
            change,
            references,
            reference_fault,
            reach,
            extent,
            lengths,
            sizes,
        } = self;
        let StoredReach { unreached, on_trust } = reach.unwrap_or_default();
        let reach = RulesReach { unreached, on_trust };
        let extent = extent.map(StoredDomain::read).transpose()?;
        let wrong = wrong.into_iter().map(|it| it.read(game)).collect::<Result<_>>()?;
        let change = Change {
            fixed: change.fixed.read(game)?,
            broken: change.broken.read(game)?,
            still_wrong: change.still_wrong.read(game)?,
            different: change.different.read(game)?,
        };
        Ok(Findings {
            compared,
            extent,
            lengths: lengths.map(StoredDomain::read).transpose()?,
            sizes,
            left_out,
            wrong,
            change,
            references,
            reference_fault,
            reach,
        })
    }
}

impl StoredTally {
    fn of(tally: &Tally, texts: &Texts) -> Self {
        // Checkpoints and shards hold only cases that have ranks, so each count fits.
        let counts = tally.counts.iter();
        let counts = counts
            .map(|(&miss, it)| (StoredMiss::of(miss, texts), it.try_into().unwrap_or(u128::MAX)));
        let listed = tally
            .listed()
            .map(|(input, miss)| (StoredInput::of(&input), StoredMiss::of(miss, texts)));
        let outline = tally.hull.map(|Hull { low, high, stride }| StoredHull {
            low: low.to_vec(),
            high: high.to_vec(),
            stride: stride.to_vec(),
        });
        Self { counts: counts.collect(), listed: listed.collect(), outline }
    }

    fn read(self, game: &Names) -> Result<Tally> {
        let (mut tally, texts) = (Tally::new(game.biases), &game.verdicts.texts);
        for (miss, count) in self.counts {
            tally.counts.insert(miss.read(texts)?, count.into());
        }
        for (input, miss) in self.listed {
            tally.list(std::iter::once((input.read()?, miss.read(texts)?)));
        }
        if let Some(StoredHull { low, high, stride }) = self.outline {
            let [low, high, stride] = [low, high, stride].map(read_point);
            tally.hull = Some(Hull { low: low?, high: high?, stride: stride? });
        }
        Ok(tally)
    }
}
