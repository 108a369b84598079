//! What a check is asked to do.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::game::{Domain, Input};
use crate::judge::{Evidence, Shard};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    Sweep,
    Property,
    Prove,
}

/// Hears what is being done, and the share of it that is finished.
pub(crate) type Progress = dyn Fn(&str, f64) + Send + Sync;

#[derive(Clone)]
pub(crate) struct Plan {
    pub over: Domain,
    pub budget: Duration,
    pub seed: u64,
    /// 0 for one thread on each core.
    pub jobs: usize,
    /// Without one, the strongest that fits the budget.
    pub engine: Option<Engine>,
    pub require: Option<Evidence>,
    /// Stop at the smallest wrong input.
    pub first: bool,
    pub shard: Option<Shard>,
    /// Where checkpoints are kept, if anywhere.
    pub checkpoints: Option<PathBuf>,
    /// Inputs that once failed, which sampling tries first.
    pub replay: Vec<Input>,
    /// Whether to look around the first failure for a picture.
    pub picture: bool,
    pub progress: Arc<Progress>,
}

impl Plan {
    pub const DEFAULT_BUDGET: Duration = Duration::from_secs(10);
    pub const MAX_BUDGET: Duration = Duration::from_secs(366 * 24 * 3600);

    pub fn new(over: Domain) -> Self {
        Self {
            over,
            budget: Self::DEFAULT_BUDGET,
            seed: 0,
            jobs: 0,
            engine: None,
            require: None,
            first: false,
            shard: None,
            checkpoints: None,
            replay: Vec::new(),
            picture: true,
            progress: Arc::new(|_, _| {}),
        }
    }
}
