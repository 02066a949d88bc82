use crate::check::{drawn, problems};
use crate::common::{Scratch, repo};
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use tankyard::analysis::generate::{Difficulty, Failure, Suggestion, generate, vary};
use tankyard::analysis::starter;
use tankyard::base::store;
use tankyard_runtime::{Map, Overrides, Point};

fn fresh(difficulty: Difficulty, seed: u64) -> Suggestion {
    generate(difficulty, seed, &Overrides::default(), &AtomicBool::new(false)).unwrap()
}

fn varied(map: &Map, seed: u64) -> Result<Map, Failure> {
    vary(map, seed, &Overrides::default(), &AtomicBool::new(false)).map(|suggestion| suggestion.map)
}

fn keeps_to(map: &Map, image: impl Fn(Point) -> Point) -> bool {
    map.terrain.bounds().points().all(|at| map.terrain.get(at) == map.terrain.get(image(at)))
}

fn mirror(at: Point) -> Point {
    Point::new(31 - at.x, at.y)
}

#[test]
fn new_maps_are_clean_symmetric_distinct_and_ordered() {
    let mut seen = BTreeSet::new();
    let rates = Difficulty::ALL.map(|difficulty| {
        let Suggestion { map, rating } = fresh(difficulty, 1);
        assert_eq!(problems(&map), []);
        assert!(keeps_to(&map, mirror), "{}", map.to_ron());
        assert!(seen.insert(map.terrain.rows().flatten().copied().collect::<Vec<_>>()));
        rating.overall.wins().rate()
    });
    assert!(rates[0] > rates[1] && rates[1] > rates[2], "{rates:?}");
}

#[test]
fn a_seed_gives_one_map_on_any_number_of_threads() {
    let dir = Scratch::new();
    let said = dir.ok(&["generate", "-o", "new/a.ron", "--seed", "7", "--difficulty", "easy"]);
    assert!(said.contains("bots win"), "{said}");
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_eq!(dir.read("new/a.ron"), alone.install(|| fresh(Difficulty::Easy, 7)).map.to_ron());
    dir.fails(2, &["generate", "-o", "b.ron", "--difficulty", "brutal"]);
    dir.fails(2, &["generate", "-o", "b.ron", "--difficulty", "easy", "--from", "new/a.ron"]);
}

#[test]
fn a_variation_changes_only_terrain_and_keeps_the_symmetry() {
    let arena = store::read_map(&repo("maps/arenas/hedge-maze.ron")).unwrap();
    let quarter_turn: fn(Point) -> Point = |at| Point::new(31 - at.y, at.x);
    for (original, image) in [(starter::map(), mirror as fn(Point) -> Point), (arena, quarter_turn)] {
        let mut map = varied(&original, 0).unwrap();
        assert_eq!(problems(&map), []);
        assert!(keeps_to(&map, image), "{}", map.to_ron());
        let changed = map.terrain.changes_from(&original.terrain).count();
        assert!((28..400).contains(&changed), "{changed} quarters changed");
        map.terrain = original.terrain.clone();
        assert_eq!(map, original);
    }
}

#[test]
fn a_call_can_be_cancelled_and_says_why_it_fails() {
    let (rules, cancel) = (Overrides::default(), AtomicBool::new(true));
    assert_eq!(generate(Difficulty::Hard, 0, &rules, &cancel), Err(Failure::Cancelled));
    assert_eq!(vary(&starter::map(), 0, &rules, &cancel), Err(Failure::Cancelled));
    assert_eq!(varied(&drawn("PPPP EEEE EEEE EEEE"), 0), Err(Failure::NoneFound));

    let dir = Scratch::new();
    dir.write("blank.ron", starter::blank().to_ron());
    assert!(dir.fails(1, &["generate", "-o", "b.ron", "--from", "blank.ron"]).contains("no player spawn"));
    assert!(!dir.path("b.ron").exists());
}
