//! What reads one language's text, and says how to write in it.

use super::wanted::Wanted;
use crate::model::Source;
use crate::source::spelling::Spelling;
use crate::source::syntax::{Module, Reading};

pub(crate) trait FrontEnd: Sync {
    /// It refuses whatever it is not sure of.
    fn read(&self, source: &Source, wanted: Wanted) -> Reading<Module>;

    fn spelling(&self) -> Spelling {
        Spelling::default()
    }
}
