//! How fast levels are rated: `cargo bench --no-default-features --bench balance`. Each figure is the best of five.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc;
use std::time::Instant;
use tankyard::balance::{Job, Plan, rate};
use tankyard::starter;
use tankyard_runtime::Setup;

const ROUNDS: usize = 5;

/// Seconds for 1,000 matches, and their ticks.
fn thousand_matches(setup: &Setup, threads: usize) -> (f64, u32) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start");
    let (plan, start) = (Plan { matches: 1000, ..Plan::default() }, Instant::now());
    let rating = pool.install(|| rate(setup, &plan, &AtomicBool::new(false), |_| {}));
    (start.elapsed().as_secs_f64(), rating.overall.matches().map(|played| played.ticks).sum())
}

/// Seconds from the start of a job to an estimate from 30 matches, and from dropping it to its end.
fn job_delays(setup: &Setup) -> (f64, f64) {
    let ((wake, woken), start) = (mpsc::channel(), Instant::now());
    let plan = Plan { matches: Plan::MAX_MATCHES, ..Plan::default() };
    let job = Job::start(vec![setup.clone()], plan, move || _ = wake.send(())).expect("threads can start");
    woken.iter().find(|()| job.ratings()[0].overall.played() >= 30);
    let (estimate, start) = (start.elapsed(), Instant::now());
    drop(job);
    woken.iter().count();
    (estimate.as_secs_f64(), start.elapsed().as_secs_f64())
}

fn main() {
    let setup = Setup::new(starter::map());
    let (mut best, mut ticks) = ([f64::MAX; 4], 0.0);
    for _ in 0..ROUNDS {
        let ((one, count), (two, _)) = (thousand_matches(&setup, 1), thousand_matches(&setup, 2));
        let (estimate, stop) = job_delays(&setup);
        best = std::array::from_fn(|index| best[index].min([one, two, estimate, stop][index]));
        ticks = f64::from(count);
    }
    let [one, two, estimate, stop] = best;
    println!("1,000 matches of the starter map, one thread:  {one:.3} s, {:.0} ticks/s", ticks / one);
    println!(
        "1,000 matches of the starter map, two threads: {two:.3} s, {:.0} ticks/s, {:.2}x",
        ticks / two,
        one / two
    );
    println!("a job's first estimate from 30 matches or more: {:.0} ms", estimate * 1e3);
    println!("a dropped job ends after: {:.2} ms", stop * 1e3);
}
