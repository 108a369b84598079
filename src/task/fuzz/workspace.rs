//! The folder in which a campaign's targets run.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempDir;

/// A campaign's own folder, which goes when the campaign ends.
pub(super) struct Workspace {
    pub folder: TempDir,
    _lock: File,
}

impl Workspace {
    /// Also clears the folders of campaigns that were killed.
    pub fn within(campaigns: &Path) -> io::Result<Self> {
        fs::create_dir_all(campaigns)?;
        // Held until the new folder has its own lock, so that no other campaign clears it.
        let entering = File::create(campaigns.join("lock"))?;
        entering.lock()?;
        for other in fs::read_dir(campaigns)?.flatten().map(|entry| entry.path()) {
            let lock = File::options().write(true).open(other.join("lock"));
            if lock.is_ok_and(|lock| lock.try_lock().is_ok()) {
                let _ = fs::remove_dir_all(other);
            }
        }
        let folder = TempDir::new_in(campaigns)?;
        let lock = File::create(folder.path().join("lock"))?;
        lock.lock()?;
        Ok(Self { folder, _lock: lock })
    }
}
