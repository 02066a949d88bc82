//! The guard through which commands write their outputs.

use super::output::note;
use crate::base::home;
use crate::base::replaced::Guard;

/// A guard that warns of each copy that it keeps.
pub fn guard() -> Guard {
    Guard::new(home::folder(), |kept| note("warning", kept))
}
