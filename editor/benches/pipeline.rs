//! The steps of the pipeline that someone waits for inside a running program.

use criterion::{Criterion, criterion_group, criterion_main};
use std::path::Path;
use std::time::Duration;
use tankyard::art::Art;
use tankyard::export::Plan;
use tankyard::project::Project;
use tankyard_runtime::{Game, Pack};

fn pipeline(c: &mut Criterion) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let campaign = Project::open(&root.join("maps/campaign")).unwrap();
    let bytes = Plan::of_project(&campaign).unwrap().into_pack().unwrap().to_bytes().unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let file = scratch.path().join("campaign.tankpack");
    std::fs::write(&file, bytes).unwrap();

    c.bench_function("open the campaign pack and start a level", |b| {
        b.iter(|| Game::new(&Pack::open(&file).unwrap().levels[0].setup()));
    });
    c.bench_function("read and pack a whole skin", |b| b.iter(|| Art::load(Some(&root.join("assets"))).unwrap()));
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = pipeline
}
criterion_main!(benches);
