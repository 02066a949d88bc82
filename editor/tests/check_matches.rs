//! Holds the checks against the simulation with random rules, several players and whole packs.

use crate::check::{drawn, problems, ruled};
use crate::check_properties::{SEARCH_RULES, can_be_won, has, playable};
use std::collections::HashSet;
use tankyard::analysis::check::{Code, Problem, check_all};
use tankyard_runtime::SpawnKind::{Enemy, Player};
use tankyard_runtime::tanks::{Gun, Side};
use tankyard_runtime::{
    Bot, Campaign, EnemyKind, EventKind, Facing, Game, Input, Level, Map, Mode, Outcome, PIECE, Point, Progress,
    QUARTER, Random, Rect, Rules, Setup, Skill, TILE, Wave,
};

fn random_gun(random: &mut Random) -> [(&'static str, i64); 4] {
    [
        ("start_stars", random.pick(&[0, 0, 1, 2, 3])),
        ("player_bullets", random.pick(&[0, 1, 1, 1, 1, 3])),
        ("star_bullets", random.pick(&[0, 1, 2, 2])),
        ("star_steel_depth", random.pick(&[0, 16, 16])),
    ]
}

/// Gives a fifth of all rules any value in their range, and often a 0 to those that `check` reasons about.
fn with_random_rules(mut map: Map, random: &mut Random) -> Map {
    for rule in Rules::ALL.iter().filter(|rule| rule.applies_to(Mode::Defend)) {
        // Up to twice the default, so that matches still finish.
        let value = rule.min + random.below(rule.max.min(2 * rule.default.max(1)) - rule.min + 1);
        if random.chance(20) {
            map.rules.set(rule.name, value.into()).unwrap();
        }
    }
    let zeros = ["basic_speed", "fast_speed", "power_speed", "armour_speed", "enemy_bullets", "first_carrier"];
    let zeros: Vec<_> = zeros.into_iter().filter(|_| random.chance(40)).map(|name| (name, 0)).collect();
    ruled(map, &[&zeros[..], &random_gun(random), &[("lives", 99), ("spawn_interval", 40)]].concat())
}

/// Lets a bot play each seat for up to `ticks`, and shows `watch` every state.
fn play(setup: &Setup, ticks: u32, mut watch: impl FnMut(&Game)) -> Game {
    let mut bots: Vec<_> = (0..setup.seats).map(|seat| Bot::new(seat, Skill::Expert, setup.seed)).collect();
    let mut game = Game::new(setup);
    while !game.is_over() && game.tick() < ticks {
        watch(&game);
        let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&game)).collect();
        game.step(&inputs);
    }
    game
}

fn needs_a_partner(problem: &Problem) -> bool {
    matches!(problem.code, Code::NeedsPartner | Code::PlayerSealed) && problem.message.contains("cannot be won unless")
}

#[test]
fn with_several_players_and_any_gun_the_checks_name_exactly_who_can_win() {
    let (mut random, mut seen) = (Random::new(4, 0), [0; 3]);
    for _ in 0..200 {
        let spawns = [&[Player; 3][..2 + random.below(2) as usize], &[Enemy, Enemy]].concat();
        let map = playable(&mut random, &spawns);
        let mut map = ruled(map, &[SEARCH_RULES, &random_gun(&mut random)].concat());
        let hits = |player, enemy| {
            let mut duel = map.clone();
            duel.spawns = vec![player, enemy];
            can_be_won(&duel)
        };
        let wins = |seats| map.spawns_of(Enemy).all(|&it| map.spawns_of(Player).take(seats).any(|&own| hits(own, it)));
        let alone = wins(1);
        let together = alone || wins(3);
        map.waves[0].count = 2;
        let found = problems(&map);
        assert_eq!(found.iter().any(Problem::is_error), !together, "{}", map.to_ron());
        assert!(!together || found.iter().any(needs_a_partner) != alone, "{found:?} on {}", map.to_ron());
        seen[usize::from(together) + usize::from(alone)] += 1;
    }
    assert!(seen.iter().all(|&count| count >= 15), "{seen:?} were lost, won together and won alone");
}

/// Walks the player everywhere and back in one match, shooting each way, and notes the pixels that bullets cover.
fn explore(game: &mut Game, visited: &mut HashSet<Rect>, shots: &mut HashSet<Rect>) {
    let place = |game: &Game| game.world().unwrap().player(0).unwrap().rect();
    let start = place(game);
    for way in Facing::ALL {
        let mut points = Vec::new();
        let mut input = Input::drive(way) | Input::FIRE;
        while input != Input::IDLE || !game.world().unwrap().bullets().is_empty() {
            points.extend(game.step(&[std::mem::take(&mut input)]).iter().map(|event| event.at));
        }
        // The events are at the bullet's nose: where it started, and where it stopped.
        let half = way.turned(1).step() * (PIECE / 2);
        let corners = points.iter().flat_map(|&at| [at - half, at + half]);
        let (xs, ys) = (corners.clone().map(|at| at.x), corners.map(|at| at.y));
        let (x, y) = (xs.clone().min().unwrap(), ys.clone().min().unwrap());
        shots.insert(Rect::new(x, y, xs.max().unwrap() - x, ys.max().unwrap() - y));
        if place(game) != start {
            if visited.insert(place(game)) {
                explore(game, visited, shots);
            }
            game.step(&[Input::drive(way.turned(2))]);
        }
    }
}

/// Whether an unarmed enemy could drive into a line of fire, once the player has broken all that can be broken.
fn can_drive_into_fire(map: &Map) -> bool {
    let mut empty = map.clone();
    empty.waves.clear();
    let (mut game, mut shots) = (Game::new(&Setup::new(empty)), HashSet::new());
    loop {
        let before = game.ground().clone();
        explore(&mut game, &mut HashSet::new(), &mut shots);
        if *game.ground() == before {
            break;
        }
    }
    let field = game.world().unwrap().field();
    let (mut open, mut nodes): (Vec<Point>, _) = (map.spawns_of(Enemy).map(|it| it.at).collect(), HashSet::new());
    while let Some(node) = open.pop() {
        if field.is_clear(node) && nodes.insert(node) {
            open.extend(Facing::ALL.map(|way| node + way.step()));
        }
    }
    nodes.iter().any(|&node| shots.iter().any(|shot| shot.overlaps(Rect::square(node * QUARTER, TILE))))
}

#[test]
fn an_unarmed_enemy_is_unreachable_when_it_cannot_drive_into_any_line_of_fire() {
    let (mut random, mut found, mut missed) = (Random::new(5, 0), 0, 0);
    for _ in 0..300 {
        let own = [("basic_speed", 60), ("start_stars", random.pick(&[0, 0, 3]))];
        let map = ruled(playable(&mut random, &[Player, Enemy]), &[SEARCH_RULES, &own].concat());
        let (reported, is_hit) = (has(&map, Code::EnemyUnreachable), can_drive_into_fire(&map));
        assert!(!(reported && is_hit), "{}", map.to_ron());
        found += u32::from(reported);
        missed += u32::from(!reported && !is_hit);
    }
    // The checks overestimate which walls break, so that they never report a level that can be won.
    assert!(found > 50 && missed * 20 <= found, "found {found} and missed {missed}");
}

#[test]
fn under_random_rules_bots_never_win_what_the_checks_call_lost() {
    let (mut random, mut errors, mut partners, mut wins) = (Random::new(6, 0), 0, 0, 0);
    for seed in 0..400 {
        let (players, enemies) = (1 + random.below(3) as usize, 1 + random.below(2) as usize);
        let mut map = playable(&mut random, &[&[Player; 3][..players], &[Enemy; 2][..enemies]].concat());
        map.waves = Vec::from_fn(3, |_| Wave { tank: random.pick(EnemyKind::ALL), count: 1 + random.below(2) as u16 });
        let map = with_random_rules(map, &mut random);
        let found = problems(&map);
        let (is_lost, needs_help) = (found.iter().any(Problem::is_error), found.iter().any(needs_a_partner));
        let mut setup = Setup::new(map.clone());
        (setup.seed, setup.seats) = (seed, if needs_help && !is_lost { 1 } else { players });
        let won = play(&setup, 2000, |_| {}).outcome() == Outcome::Won;
        assert!(!(won && (is_lost || needs_help)), "{found:?} on {}", map.to_ron());
        (errors, partners, wins) =
            (errors + u32::from(is_lost), partners + u32::from(needs_help), wins + u32::from(won));
    }
    assert!(errors > 50 && partners > 10 && wins > 50, "{errors} {partners} {wins}");
}

#[test]
fn whatever_stops_or_disarms_bots_in_a_random_pack_has_been_reported() {
    let (mut random, mut stuck, mut disarmed, mut finished) = (Random::new(7, 0), 0, 0, 0);
    for seed in 0..120 {
        let levels = Vec::from_fn(3, |_| {
            let mut map = drawn("E....E ...... ...... P....P");
            map.waves[0].count = random.pick(&[0, 2, 4, 4, 4, 4]);
            let drops = [("first_carrier", random.pick(&[0, 1, 1])), ("carrier_interval", 1)];
            let quick = [("enemy_bullets", 0), ("spawn_interval", 40), ("sparkle_time", 1)];
            Level::new("", ruled(map, &[&random_gun(&mut random)[..], &drops, &quick].concat()), &Default::default())
        });
        let found = check_all(&levels);
        let mut campaign = Campaign::new(levels, 0, 1 + random.below(2) as usize, seed).unwrap();
        loop {
            let (setup, index) = (campaign.setup(), campaign.index());
            let says = |code| found[index].iter().any(|problem| problem.code == code);
            let (mut lacked_a_gun, mut shot) = (false, false);
            let game = play(&setup, 3000, |game| {
                lacked_a_gun |= !Gun::of_player(game.standing(0).unwrap().stars, &setup.rules).fires();
                shot |= game.events().iter().any(|event| event.kind == EventKind::Shot(Side::Player(0)));
            });
            let has_waves = setup.map.enemy_count() > 0;
            assert!(
                !(has_waves && (lacked_a_gun || !shot && setup.seats == 1))
                    || says(Code::Unarmed)
                    || says(Code::StarDisarms),
                "seed {seed}"
            );
            disarmed += u32::from(lacked_a_gun && says(Code::StarDisarms));
            if !game.is_over() {
                let is_explained = [Code::NeverEnds, Code::Unarmed, Code::StarDisarms].into_iter().any(says);
                assert!(is_explained || (index == 2 && !has_waves), "seed {seed}, level {index}");
                stuck += u32::from(says(Code::NeverEnds));
                break;
            }
            assert!(!says(Code::NeverEnds), "seed {seed}");
            if campaign.finish(&game) != Progress::NextLevel {
                finished += 1;
                break;
            }
        }
    }
    assert!(stuck > 10 && disarmed > 5 && finished > 10, "{stuck} {disarmed} {finished}");
}
