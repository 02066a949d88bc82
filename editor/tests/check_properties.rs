//! Holds the checks against the simulation itself, on seeded random maps.

use crate::check::{problems, ruled};
use std::collections::{BTreeSet, HashSet};
use tankyard::analysis::check::{Code, MOST_OF_A_KIND, Problem, check_all};
use tankyard_runtime::tanks::Side;
use tankyard_runtime::{
    EnemyKind, EventKind, Facing, Game, Input, Level, Map, Mode, Outcome, Point, Random, Rect, Setup, Spawn, SpawnKind,
    Terrain, Tile, Wave,
};

/// Bars of every tile, from a quarter thick, with `spawns` anywhere on top.
fn jumble(random: &mut Random, spawns: &[SpawnKind]) -> Map {
    let mut map = Map::new(Terrain::new(4 + random.below(3) as usize, 4 + random.below(3) as usize).unwrap());
    let size = map.terrain.bounds();
    for _ in 0..6 + random.below(14) {
        let (long, thick) = (1 + random.below(12), 1 + random.below(2));
        let (w, h) = if random.chance(50) { (long, thick) } else { (thick, long) };
        let bar = Rect::new(random.below(size.w) - w / 2, random.below(size.h) - h / 2, w, h);
        let tile = if random.chance(45) { Tile::Steel } else { random.pick(Tile::ALL) };
        map.terrain.fill(bar, tile);
    }
    for &kind in spawns {
        map.spawns.push(Spawn::new(kind, Point::new(random.below(size.w - 1), random.below(size.h - 1))));
    }
    map.waves = vec![Wave { tank: EnemyKind::Basic, count: 1 }];
    map
}

/// A jumble whose spawns stand apart, on grass.
pub fn playable(random: &mut Random, spawns: &[SpawnKind]) -> Map {
    loop {
        let mut map = jumble(random, spawns);
        for spawn in &map.spawns {
            map.terrain.fill(spawn.area(), Tile::Grass);
        }
        if !has(&map, Code::SpawnOverlap) {
            return map;
        }
    }
}

pub fn has(map: &Map, code: Code) -> bool {
    problems(map).iter().any(|problem| problem.code == code)
}

/// What [`can_be_won`] needs: one harmless turret, exact steps and quick shots.
pub const SEARCH_RULES: &[(&str, i64)] = &[
    ("basic_speed", 0),
    ("enemy_bullets", 0),
    ("sparkle_time", 0),
    ("player_speed", 480),
    ("gap_assist", 0),
    ("ice_slide", 0),
    ("player_reload", 1),
    ("brick_depth", 16),
    ("player_bullet_speed", 3840),
    ("star_bullet_speed", 3840),
];

/// Drives the player everywhere in steps of 8 px, and from each place shoots each way for as long
/// as anything breaks. Gives whether that wins.
pub fn can_be_won(map: &Map) -> bool {
    let place = |game: &Game| game.world().unwrap().player(0).unwrap().rect();
    let mut open = vec![Game::new(&Setup::new(map.clone()))];
    let mut seen = HashSet::new();
    while let Some(start) = open.pop() {
        for way in Facing::ALL {
            let mut game = start.clone();
            loop {
                let before = game.ground().clone();
                game.step(&[Input(Input::drive(way).0 | Input::FIRE.0)]);
                while !game.is_over() && !game.world().unwrap().bullets().is_empty() {
                    game.step(&[]);
                }
                if game.outcome() == Outcome::Won {
                    return true;
                }
                if *game.ground() == before {
                    break;
                }
                if place(&game) != place(&start) {
                    game.step(&[Input::drive(way.turned(2))]);
                }
            }
            open.extend(seen.insert(place(&game)).then_some(game));
        }
    }
    false
}

#[test]
fn an_enemy_is_unreachable_exactly_when_no_play_can_hit_it() {
    let mut random = Random::new(1, 0);
    let mut lost = 0;
    for _ in 0..600 {
        let map = playable(&mut random, &[SpawnKind::Player, SpawnKind::Enemy]);
        let stars = [("start_stars", random.pick(&[0, 0, 0, 3]))];
        let map = ruled(map, &[SEARCH_RULES, &stars].concat());
        let error = problems(&map).iter().any(Problem::is_error);
        assert_eq!(error, !can_be_won(&map), "{}", map.to_ron());
        lost += u32::from(error);
    }
    assert!((100..500).contains(&lost), "{lost} of the maps cannot be won");
}

#[test]
fn what_is_called_safe_is_never_hit_in_random_play() {
    let mut random = Random::new(2, 0);
    let (mut safe_enemies, mut safe_bases, mut hits) = (0, 0, 0);
    for _ in 0..300 {
        let map = playable(&mut random, &[SpawnKind::Player, SpawnKind::Enemy, SpawnKind::Base]);
        let map = ruled(map, &[("lives", 99), ("basic_speed", 240), ("hunt_base_after", 300)]);
        let (enemy_safe, base_safe) = (has(&map, Code::EnemyUnreachable), has(&map, Code::BaseUnthreatened));
        let (mut game, mut input) = (Game::new(&Setup::new(map.clone())), Input::IDLE);
        while !game.is_over() && game.tick() < 1200 {
            if random.chance(10) {
                input = Input(Input::drive(random.pick(&Facing::ALL)).0 | Input::FIRE.0);
            }
            for event in game.step(&[input]) {
                let safe = match event.kind {
                    EventKind::Destroyed { tank: Side::Enemy(_), .. } => enemy_safe,
                    EventKind::BaseDestroyed(Side::Enemy(_)) => base_safe,
                    _ => continue,
                };
                assert!(!safe, "{event:?} on {}", map.to_ron());
                hits += 1;
            }
        }
        (safe_enemies, safe_bases) = (safe_enemies + u32::from(enemy_safe), safe_bases + u32::from(base_safe));
    }
    assert!(safe_enemies > 30 && safe_bases > 30 && hits > 30, "{safe_enemies} {safe_bases} {hits}");
}

#[test]
fn every_fix_removes_its_problem() {
    let mut random = Random::new(3, 0);
    let mut fixed_codes = BTreeSet::new();
    for _ in 0..2500 {
        let spawns: Vec<_> = (0..random.below(10)).map(|_| random.pick(SpawnKind::ALL)).collect();
        let few = &spawns[..spawns.len().min(4)];
        let mut map = if random.chance(60) { playable(&mut random, few) } else { jumble(&mut random, &spawns) };
        map.mode = random.pick(Mode::ALL);
        map.waves[0].count = random.pick(&[0, 1, 9, 9]);
        let odd = [
            ("start_stars", 3),
            ("player_bullets", 0),
            ("enemy_bullets", 0),
            ("basic_speed", 0),
            ("star_bullets", 0),
            ("first_carrier", 1),
        ];
        let map = ruled(map, &odd.into_iter().filter(|_| random.chance(12)).collect::<Vec<_>>());
        // A level follows, so that the checks of a level's place have their turn too.
        let problems = |map: &Map| check_all([Some(&Level::new("", map.clone(), &Default::default())), None]).remove(0);
        let before = problems(&map);
        for problem in &before {
            let Some(fix) = &problem.fix else { continue };
            let mut fixed = map.clone();
            fix.apply(&mut fixed);
            fixed.validate().unwrap();
            let same = |list: &[Problem]| list.iter().filter(|p| (p.code, p.at) == (problem.code, problem.at)).count();
            let listed = before.iter().filter(|other| other.code == problem.code).count() < MOST_OF_A_KIND;
            assert!(!listed || same(&problems(&fixed)) < same(&before), "{problem:?} on {}", map.to_ron());
            fixed_codes.insert(problem.code);
        }
    }
    let never_fixed: Vec<_> = Code::ALL.iter().copied().filter(|code| !fixed_codes.contains(code)).collect();
    assert_eq!(never_fixed, [Code::Unreadable, Code::NoLevels, Code::UnlistedMap, Code::UnequalStarts]);
}
