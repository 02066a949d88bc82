//! The progress bar of long work.

use crate::base::progress::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use std::time::{Duration, Instant};

/// Work that is over sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(150);

/// Runs `work` with a bar on stderr, if that is a terminal.
pub fn with_bar<T>(work: impl FnOnce(Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{msg:12} {wide_bar} {percent:>3}%").expect("the template is valid");
    let (bar, start) = (ProgressBar::no_length().with_style(style), Instant::now());
    let result = work(&|stage: &'static str, done: usize, total: usize| {
        if start.elapsed() > DELAY {
            if bar.message() != stage {
                bar.set_length(total as u64);
                bar.set_message(stage);
            }
            bar.set_position(done as u64);
        }
    });
    bar.finish_and_clear();
    result
}
