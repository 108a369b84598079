//! Which share of a run a file is of.

use serde::{Deserialize, Serialize};

use crate::judge::Shard;
use crate::support::Result;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredShard {
    index: u32,
    count: u32,
}

impl StoredShard {
    pub fn of(Shard { index, count }: Shard) -> Self {
        Self { index, count }
    }

    pub fn read(self) -> Result<Shard> {
        format!("{}/{}", self.index, self.count).parse()
    }
}
