//! Undo as a list of snapshots that share what did not change.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

/// A value whose clones are cheap, so that one can be kept for every step.
pub trait Undoable: Clone {
    /// Whether the two would be saved as the same file.
    fn same_content(&self, other: &Self) -> bool;
    /// About how many bytes this holds that `before` does not.
    fn bytes_apart_from(&self, before: &Self) -> usize;
}

pub struct Step<T> {
    pub label: String,
    /// Rises with every step of every history, which puts them in one order.
    pub serial: u64,
    state: T,
    bytes: usize,
}

/// The states of one document. They change only through [`History::draft`], then
/// [`History::commit`] or [`History::cancel`].
pub struct History<T> {
    /// The first is the oldest state that undo reaches.
    steps: VecDeque<Step<T>>,
    cursor: usize,
    draft: Option<T>,
    bytes: usize,
}

impl<T: Undoable> History<T> {
    pub fn new(state: T) -> Self {
        Self {
            steps: [Step { label: "Start".to_owned(), serial: 0, state, bytes: 0 }].into(),
            cursor: 0,
            draft: None,
            bytes: 0,
        }
    }

    /// What the designer sees: the draft during a gesture.
    pub fn present(&self) -> &T {
        self.draft.as_ref().unwrap_or(self.committed())
    }

    pub fn committed(&self) -> &T {
        &self.steps[self.cursor].state
    }

    /// Begins a step, or goes on with the one that is open. Gives the state before it too.
    pub fn draft(&mut self) -> (&T, &mut T) {
        let before = &self.steps[self.cursor].state;
        (before, self.draft.get_or_insert_with(|| before.clone()))
    }

    /// Ends the open step. One that changed no content is not a step, and leaves redo as it is.
    pub fn commit(&mut self, label: &str) {
        static SERIAL: AtomicU64 = AtomicU64::new(1);
        let Some(state) = self.draft.take() else { return };
        if state.same_content(self.committed()) {
            self.steps[self.cursor].state = state;
            return;
        }
        self.bytes -= self.steps.drain(self.cursor + 1..).map(|step| step.bytes).sum::<usize>();
        let bytes = size_of::<Step<T>>() + label.len() + state.bytes_apart_from(self.committed());
        self.bytes += bytes;
        self.steps.push_back(Step {
            label: label.to_owned(),
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            state,
            bytes,
        });
        self.cursor += 1;
    }

    pub fn cancel(&mut self) {
        self.draft = None;
    }

    /// Makes `change` as one step.
    pub fn edit<R>(&mut self, label: &str, change: impl FnOnce(&mut T) -> R) -> R {
        let result = change(self.draft().1);
        self.commit(label);
        result
    }

    pub fn steps(&self) -> &VecDeque<Step<T>> {
        &self.steps
    }

    /// The index in [`History::steps`] of the present state.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn next_undo(&self) -> Option<&Step<T>> {
        self.steps.get(self.cursor).filter(|_| self.cursor > 0)
    }

    pub fn next_redo(&self) -> Option<&Step<T>> {
        self.steps.get(self.cursor + 1)
    }

    /// Goes to the state after step `index`, or to the last one.
    pub fn jump(&mut self, index: usize) {
        self.cancel();
        self.cursor = index.min(self.steps.len() - 1);
    }

    pub fn undo(&mut self) {
        self.jump(self.cursor.saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.jump(self.cursor + 1);
    }

    /// About how much memory the steps take, beyond one state.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Forgets the oldest state or, with nothing to undo, the furthest redo.
    pub fn forget_one(&mut self) {
        if self.cursor > 0 {
            self.steps.pop_front();
            self.cursor -= 1;
            self.bytes -= std::mem::take(&mut self.steps[0].bytes);
        } else if self.steps.len() > 1 {
            self.bytes -= self.steps.pop_back().map_or(0, |step| step.bytes);
        }
    }
}
