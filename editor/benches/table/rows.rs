//! The table, and how one of its figures is measured.

use std::time::{Duration, Instant};

/// What makes a job larger, with its usual amount, ten times that, and for some a far larger one.
#[derive(Clone, Copy)]
pub struct Axis {
    name: &'static str,
    amounts: &'static [usize],
    /// The input grows with this power of the amount.
    power: i32,
}

impl Axis {
    const fn counting(name: &'static str, amounts: &'static [usize]) -> Self {
        Self { name, amounts, power: 1 }
    }

    /// Without its far larger amount.
    pub fn short(self) -> Self {
        Self { amounts: &self.amounts[..2], ..self }
    }
}

/// A map's side in tiles.
pub const MAP: Axis = Axis { name: "map", amounts: &[16, 51, 256], power: 2 };
pub const LEVELS: Axis = Axis::counting("levels", &[12, 120, 1200]);
pub const SECONDS: Axis = Axis::counting("seconds", &[10, 100]);
/// Up to the 24 hours that a replay can hold.
pub const MINUTES: Axis = Axis::counting("minutes", &[14, 144, 1440]);
pub const MATCHES: Axis = Axis::counting("matches", &[100, 1000]);
pub const SPRITES: Axis = Axis::counting("sprites", &[100, 1000]);
pub const ROOMS: Axis = Axis::counting("rooms", &[1, 10, 100]);
pub const PEOPLE: Axis = Axis::counting("people", &[3, 30]);
/// For a job that has only one size.
pub const FIXED: Axis = Axis::counting("", &[1]);

/// Growth past this multiple of the input's is marked. Caches alone can account for less.
const TOLERANCE: f64 = 1.5;

#[derive(Clone)]
pub struct Table {
    word: String,
    interface: &'static str,
}

impl Table {
    pub fn start(word: String) -> Self {
        println!("| Through | Job | Grows by | Usual | Ten times | Largest |\n|---|---|---|---|---|---|");
        Self { word, interface: "" }
    }

    pub fn of(&self, interface: &'static str) -> Self {
        Self { interface, ..self.clone() }
    }

    /// Prints what `measure` gives for each amount of `axis`, and gives that too.
    pub fn row(&self, job: &str, axis: Axis, measure: impl FnMut(usize) -> f64) -> Vec<f64> {
        if !format!("{} {job}", self.interface).contains(&self.word) {
            return Vec::new();
        }
        let figures: Vec<_> = axis.amounts.iter().copied().map(measure).collect();
        let cell = |index: usize| {
            let before = index.saturating_sub(1);
            let input = (axis.amounts[index] as f64 / axis.amounts[before] as f64).powi(axis.power);
            let mark = if figures[index] > figures[before] * input * TOLERANCE { " (!)" } else { "" };
            format!("{}{mark}", rounded(figures[index]))
        };
        print_row([self.interface, job, axis.name], (0..figures.len()).map(cell));
        figures
    }

    /// Prints a peer's figures for the job of the row above, with their ratios to `ours`.
    pub fn peer(&self, name: &str, axis: Axis, ours: &[f64], mut measure: impl FnMut(usize) -> f64) {
        let cell = |(&amount, ours): (&usize, &f64)| {
            let theirs = measure(amount);
            format!("{} ({}x)", rounded(theirs), rounded(theirs / ours))
        };
        if !ours.is_empty() {
            print_row(["", &format!("*{name}*"), ""], axis.amounts.iter().zip(ours).map(cell));
        }
    }
}

fn print_row(labels: [&str; 3], cells: impl Iterator<Item = String>) {
    let mut row: Vec<_> = labels.map(String::from).into_iter().chain(cells).collect();
    row.resize(6, String::new());
    println!("| {} |", row.join(" | "));
}

/// To two significant digits, or to a whole number.
fn rounded(figure: f64) -> String {
    format!("{figure:.*}", (1.0 - figure.log10().floor()).clamp(0.0, 4.0) as usize)
}

/// The milliseconds that `work` takes.
pub fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

/// The median of three to 101 samples, as many as fit in a third of a second.
pub fn median(mut sample: impl FnMut() -> f64) -> f64 {
    let (start, mut samples) = (Instant::now(), Vec::new());
    while samples.len() % 2 == 0
        || samples.len() < 3
        || samples.len() < 101 && start.elapsed() < Duration::from_millis(333)
    {
        samples.push(sample());
    }
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The median time of `work`.
pub fn usually<T>(mut work: impl FnMut() -> T) -> f64 {
    median(|| timed(&mut work))
}
