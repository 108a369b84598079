//! What a check is asked to do.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::engine::Progress;
use crate::engine::search::Sampling;
use crate::judge::{Evidence, Shard};
use crate::model::{Budget, Domain, Input};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    Sweep,
    Property,
    Prove,
}

#[derive(Clone)]
pub(crate) struct Request {
    pub over: Domain,
    pub time: Duration,
    /// What each stage's budget is made from. It holds the caller's interrupt.
    pub budget: Budget,
    /// Whether the essential inputs, and a sweep that would soon end, may go on past the time, because
    /// nobody chose that.
    pub may_finish: bool,
    pub seed: u64,
    /// 0 for one thread on each core.
    pub jobs: usize,
    /// Without one, the strongest that fits the budget.
    pub engine: Option<Engine>,
    pub require: Option<Evidence>,
    /// False where a sweep is known to be too slow.
    pub may_sweep: bool,
    /// Stop at the smallest wrong input.
    pub first: bool,
    pub shard: Option<Shard>,
    /// Where checkpoints are kept, if anywhere.
    pub checkpoints: Option<PathBuf>,
    /// Inputs that once failed, which sampling tries first.
    pub replay: Vec<Input>,
    /// What the traces of earlier checks have kept, which this one traces first.
    pub corpus: Vec<Input>,
    /// An input file and its cases, to be run as they stand and in place of all others.
    pub file: Option<(PathBuf, Arc<[Input]>)>,
    /// Whether to look around the first failure for a picture.
    pub picture: bool,
    pub progress: Arc<Progress>,
}

impl Request {
    pub const DEFAULT_TIME: Duration = Duration::from_secs(10);
    pub const MAX_TIME: Duration = Duration::from_secs(366 * 24 * 3600);

    pub fn new(over: Domain) -> Self {
        Self {
            over,
            time: Self::DEFAULT_TIME,
            budget: Budget::unlimited(),
            may_finish: false,
            seed: 0,
            jobs: 0,
            engine: None,
            require: None,
            may_sweep: true,
            first: false,
            shard: None,
            checkpoints: None,
            replay: Vec::new(),
            corpus: Vec::new(),
            file: None,
            picture: true,
            progress: Arc::new(|_, _| {}),
        }
    }

    /// The same for these cases alone.
    pub fn of_a_file(self, path: PathBuf, cases: Vec<Input>) -> Self {
        let over = cases.iter().map(Domain::around).reduce(|all, one| all.hull(&one));
        Self { over: over.unwrap_or(self.over), file: Some((path, cases.into())), ..self }
    }

    pub fn asks_for_a_proof(&self) -> bool {
        self.engine == Some(Engine::Prove) || self.require == Some(Evidence::Proved)
    }

    /// Whether it wants a proof or a sweep to go on for all the time, however slow that is.
    pub fn insists(&self) -> bool {
        self.engine.is_some() || self.require.is_some() || self.first || self.shard.is_some()
    }

    pub fn sampling(&self) -> Sampling<'_> {
        let Self { seed, time, replay, corpus, progress, .. } = self;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        Sampling { seed: *seed, time: *time, shard, replay, corpus, progress: &**progress }
    }
}
