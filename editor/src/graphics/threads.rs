//! Where the parts of a job run. The result is the same either way.

use rayon::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threads {
    /// Side by side, on rayon's pool.
    Pool,
    /// One after another, on the calling thread. Work that holds a lock must use this: the pool's
    /// threads may all be waiting for that lock.
    Current,
}

impl Threads {
    pub fn map<T: Send, R: Send>(
        self,
        parts: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        match self {
            Self::Pool => Vec::from_iter(parts).into_par_iter().map(work).collect(),
            Self::Current => parts.into_iter().map(work).collect(),
        }
    }

    pub fn join<A: Send, B: Send>(self, first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
        match self {
            Self::Pool => rayon::join(first, second),
            Self::Current => (first(), second()),
        }
    }
}
