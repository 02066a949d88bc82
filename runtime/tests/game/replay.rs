use crate::arena::*;
use crate::random::{self, Monkey};
use std::io::{Cursor, Read, Write};
use tankyard_runtime::*;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/game/format-1.tankreplay");

/// Two bots, one of them late, and a live edit.
fn recorded() -> (Replay, Game) {
    let level = sketch(
        "v...%%...v
         .#.@..@.#.
         .#......#.
         ~~.----.~~
         ..........
         .#.####.#.
         ..1#B.#2..",
    );
    let mut setup = level.waves(&EnemyKind::ALL.iter().map(|&kind| (kind, 3)).collect::<Vec<_>>()).seed(7).0;
    (setup.seats, setup.carried[0]) = (1, Some(Standing { lives: 5, score: 19_000, stars: 1 }));
    let (mut game, mut replay) = (Game::new(&setup), Replay::new(setup));
    let mut bots = [Bot::new(0, Skill::Expert, 1), Bot::new(1, Skill::Novice, 1)];
    while !game.is_over() {
        let changes = match game.tick() {
            100 => vec![Change::Join(1)],
            200 => vec![crate::live::paint(5, 6, Tile::Steel)],
            _ => Vec::new(),
        };
        let inputs = bots.each_mut().map(|bot| bot.input(&game));
        replay.record(&mut game, &inputs, &changes);
    }
    (replay, game)
}

/// The file with one entry changed, or left out if `change` empties it.
fn edited(file: &[u8], name: &str, change: impl Fn(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let (mut old, mut new) =
        (zip::ZipArchive::new(Cursor::new(file)).unwrap(), zip::ZipWriter::new(Cursor::new(vec![])));
    for index in 0..old.len() {
        let (mut entry, mut bytes) = (old.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        let bytes = if entry.name() == name { change(bytes) } else { bytes };
        if !bytes.is_empty() {
            new.start_file(entry.name(), zip::write::SimpleFileOptions::DEFAULT).unwrap();
            new.write_all(&bytes).unwrap();
        }
    }
    new.finish().unwrap().into_inner()
}

fn with_header(replay: &Replay, from: &str, to: &str) -> Result<Replay, LoadError> {
    Replay::from_bytes(&edited(&replay.to_bytes().unwrap(), "replay.ron", |bytes| {
        let text = String::from_utf8(bytes).unwrap();
        assert!(text.contains(from), "{text}");
        text.replacen(from, to, 1).into_bytes()
    }))
}

#[test]
fn any_match_comes_back_from_its_file_and_plays_the_same() {
    for seed in 0..40 {
        let setup = random::setup(seed);
        let (mut game, mut replay, mut monkey) = (Game::new(&setup), Replay::new(setup), Monkey::new(seed));
        while !game.is_over() && game.tick() < 700 {
            let changes = monkey.changes(&game);
            replay.record(&mut game, &monkey.inputs(), &changes);
        }
        let loaded = Replay::from_bytes(&replay.to_bytes().unwrap()).unwrap();
        assert_eq!((&loaded, loaded.verify()), (&replay, Ok(game)), "seed {seed}");
    }
}

#[test]
fn a_changed_input_names_its_exact_tick() {
    let setup = sketch("1... .... .... ...v").rules("enemy_bullets: 0, player_bullets: 0").0;
    let record = |odd_tick| {
        let (mut game, mut replay) = (Game::new(&setup), Replay::new(setup.clone()));
        for tick in 1..=700 {
            replay.record(&mut game, &[if tick == odd_tick { DOWN } else { RIGHT }], &[]);
        }
        replay
    };
    let honest = record(0);
    let (right, down) = (format!("({}, 0, 0, 0)", RIGHT.0), format!("({}, 0, 0, 0)", DOWN.0));
    for tick in (1..=700).step_by(9).chain([599, 600, 601, 700]) {
        let runs = format!("({}, {right}), (1, {down}), ({}, {right})", tick - 1, 700 - tick);
        let tampered = with_header(&honest, &format!("(700, {right})"), &runs).unwrap();
        assert_eq!(tampered.inputs(tick - 1), record(tick).inputs(tick - 1));
        assert_eq!(tampered.verify().map_err(|divergence| divergence.tick).err(), Some(tick));
    }
}

#[test]
fn another_simulations_replay_opens_yields_its_map_and_says_where_it_differs() {
    let (replay, _) = recorded();
    let other = with_header(&replay, "simulation: 1", "simulation: 0").unwrap();
    assert_eq!((other.simulation(), &other.setup().map), (0, &replay.setup().map));
    // As if that version's sparkles had lasted a tick less.
    let other = with_header(&other, "sparkle_time: 60", "sparkle_time: 61").unwrap();
    assert_eq!(other.verify().unwrap_err().to_string(), "the replay differs from its recording at tick 1");
}

#[test]
fn taking_over_mid_way_keeps_the_start_and_replaces_the_rest() {
    for at in [0, 100, 150, 600, 601] {
        let (mut replay, _) = recorded();
        let mut game = Game::new(replay.setup());
        for _ in 0..at {
            assert_eq!(replay.advance(&mut game), Ok(true));
        }
        for _ in 0..50 {
            replay.record(&mut game, &[LEFT], &[]);
        }
        assert_eq!((replay.ticks(), game.standing(1).is_some()), (at + 50, at > 100));
        assert_eq!(Replay::from_bytes(&replay.to_bytes().unwrap()).unwrap().verify(), Ok(game));
    }
}

#[test]
fn a_damaged_file_is_refused_or_is_the_same_replay() {
    let (replay, _) = recorded();
    let file = replay.to_bytes().unwrap();
    for at in (0..file.len()).step_by(23) {
        assert!(Replay::from_bytes(&file[..at]).is_err());
        let mut flipped = file.clone();
        flipped[at] ^= 0x10;
        assert!(Replay::from_bytes(&flipped).ok().is_none_or(|loaded| loaded == replay), "byte {at}");
    }
}

#[test]
fn parts_that_do_not_fit_are_refused_by_name() {
    let (replay, _) = recorded();
    let file = replay.to_bytes().unwrap();
    for (result, cause) in [
        (Replay::from_bytes(&edited(&file, "map.ron", |_| vec![])), "\"map.ron\" is missing"),
        (Replay::from_bytes(&edited(&file, "checks.bin", |bytes| bytes[1..].to_vec())), "do not belong together"),
        (with_header(&replay, "seats: 1", "seats: 5"), "do not belong together"),
        (with_header(&replay, "format: 1", "format: 2"), "upgrade"),
        (with_header(&replay, "inputs: [", "inputs: [(4000000000, (0, 0, 0, 0)), "), "5184000 ticks"),
        (with_header(&replay, "player_speed: 100", "player_speed: 0"), "player_speed"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.to_lowercase().contains(cause), "{message}");
    }
}

#[test]
fn the_stored_sample_of_format_1_verifies() {
    let replay = Replay::open(SAMPLE).unwrap();
    let end = replay.verify().unwrap();
    assert_eq!(
        (replay.simulation(), end.outcome(), end.tick(), end.hash()),
        (SIMULATION, Outcome::Won, 2168, 3_746_596_801_297_238_027)
    );
}

#[test]
#[ignore = "writes the sample; run it after raising SIMULATION"]
fn record_the_sample() {
    std::fs::write(SAMPLE, recorded().0.to_bytes().unwrap()).unwrap();
}
