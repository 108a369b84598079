//! The files of a checkout that must be as they were compiled.

use std::fs;
use std::path::Path;

use crate::games;

/// An implementation may take names only from a file without functions. An edit to one that is not
/// listed would go unseen, and the old build would be checked in its place.
#[test]
fn every_file_that_implementations_can_share_is_watched() {
    let (root, mut shareable) = (Path::new(env!("CARGO_MANIFEST_DIR")), Vec::new());
    for game in games::all() {
        let folder = format!("src/games/{}", game.name);
        for entry in fs::read_dir(root.join(&folder)).unwrap().map(Result::unwrap) {
            if fs::read_to_string(entry.path()).is_ok_and(|text| !text.contains("fn ")) {
                shareable.push(format!("{folder}/{}", entry.file_name().display()));
            }
        }
    }
    shareable.retain(|path| games::SHARED_FILES.iter().all(|(listed, _)| listed != path));
    assert!(shareable.is_empty(), "`games::SHARED_FILES` lacks {shareable:?}");
}
