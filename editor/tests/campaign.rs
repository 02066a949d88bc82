//! The maps that ship with the editor.

use crate::common::repo;
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use tankyard::analysis::balance::{Plan, Tally, rate};
use tankyard::analysis::check::check;
use tankyard::files::project::Project;
use tankyard_runtime::{EnemyKind, Level, Mode, Skill, SpawnKind, Tile};

fn levels(folder: &str) -> Vec<Level> {
    Project::open(&repo(folder)).unwrap().levels().into_iter().map(Result::unwrap).collect()
}

fn play(level: &Level, skills: &[Skill], matches: u32) -> Tally {
    let plan = Plan { matches, seed: 4242, skills: skills.to_vec() };
    rate(&level.setup(), &plan, &AtomicBool::new(false), |_| {}).overall
}

#[test]
fn every_map_is_clean_canonical_and_described() {
    let mut names = BTreeSet::new();
    for (folder, count, mode) in [("maps/campaign", 12, Mode::Defend), ("maps/arenas", 3, Mode::Versus)] {
        assert_eq!(levels(folder).len(), count);
        for level in levels(folder) {
            let (map, file) = (&level.map, &level.file);
            assert_eq!(check(&level), [], "{file}");
            assert_eq!(map.to_ron(), std::fs::read_to_string(repo(folder).join(file)).unwrap());
            assert_eq!((map.terrain.width(), map.terrain.height(), map.mode), (16, 16, mode), "{file}");
            assert!(map.spawns_of(SpawnKind::Player).count() >= 2, "{file}");
            assert!(!map.notes.is_empty() && !map.name.is_empty() && names.insert(map.name.clone()), "{file}");
        }
    }
}

#[test]
fn the_campaign_brings_in_tiles_and_enemies_one_by_one() {
    let mut known = BTreeSet::from(["grass", "basic"]);
    for Level { map, file, .. } in levels("maps/campaign") {
        let before = known.len();
        known.extend(map.terrain.rows().flatten().map(|tile| tile.info().name));
        known.extend(map.waves.iter().map(|wave| wave.tank.name()));
        assert!(known.len() <= before + 1, "{file}");
    }
    assert_eq!(known.len(), Tile::ALL.len() + EnemyKind::ALL.len());
}

/// `.ci/checks/campaign.sh` plays enough matches to tell each level from the next.
#[test]
fn bots_win_every_level_and_each_third_of_the_campaign_is_harder() {
    let wins: Vec<_> = levels("maps/campaign").iter().map(|level| play(level, Skill::ALL, 45).wins().count).collect();
    assert!(!wins.contains(&0), "{wins:?}");
    let thirds: Vec<u32> = wins.chunks(4).map(|third| third.iter().sum()).collect();
    assert!(thirds.is_sorted_by(|easier, harder| easier > harder), "{wins:?}");
}

#[test]
fn every_seat_of_an_arena_can_win() {
    for level in levels("maps/arenas") {
        let tally = play(&level, &[Skill::Regular], 40);
        assert!((0..level.map.default_seats()).all(|seat| tally.wins_of(seat).count > 0), "{}", level.file);
    }
}
