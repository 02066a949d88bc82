//! What holds in each of these games on any map, by any rules, for any input.

use super::*;
use crate::properties::{forget, restored_match_that_differs};
use crate::random::{self, Monkey};

const MODES: [Mode; 3] = [Mode::Cycles, Mode::Snake, Mode::Space];

#[test]
fn a_match_restored_at_any_tick_plays_on_identically() {
    for mode in MODES {
        assert_eq!(restored_match_that_differs(&[mode], |text| text), None, "{mode:?}");
    }
    for (mode, field) in MODES.into_iter().zip([",pause:", ",length:", ",reload:"]) {
        assert!(restored_match_that_differs(&[mode], |text| forget(text, field)).is_some(), "{field}");
    }
}

/// CI runs this in debug and in release. If it fails after a change to the rules, raise `SIMULATION`.
#[test]
fn random_matches_end_in_the_same_states_in_every_build() {
    let digests = MODES.map(|mode| random::digest(&[mode]));
    assert_eq!(
        (SIMULATION, digests),
        (1, [13_764_558_659_173_376_119, 341_041_063_409_151_465, 2_770_208_617_536_350_278])
    );
}

#[test]
fn a_stored_replay_verifies() {
    for (mode, seed) in MODES.into_iter().flat_map(|mode| (0..10).map(move |seed| (mode, seed))) {
        let setup = random::setup_of(&[mode], seed);
        let (mut game, mut replay, mut monkey) = (Game::new(&setup), Replay::new(setup), Monkey::new(seed));
        for _ in 0..400 {
            let changes = monkey.changes(&game);
            replay.record(&mut game, &monkey.inputs(), &changes);
        }
        let stored = Replay::from_bytes(&replay.to_bytes().unwrap()).unwrap();
        assert_eq!((stored.verify().unwrap().hash(), &stored), (game.hash(), &replay), "{mode:?} {seed}");
    }
}

#[test]
fn seats_stay_on_the_map_and_cycles_and_snakes_never_share_a_cell() {
    for (mode, seed) in MODES.into_iter().flat_map(|mode| (0..150).map(move |seed| (mode, seed))) {
        let (mut arena, mut monkey) = (Sketch(random::setup_of(&[mode], seed)).start(), Monkey::new(seed));
        let mut bot = Bot::new(0, Skill::ALL[seed as usize % 3], seed);
        while !arena.is_over() && arena.tick() < 400 {
            for change in &monkey.changes(&arena) {
                arena.apply(change);
            }
            let mut inputs = monkey.inputs();
            inputs[0] = bot.input(&arena);
            let scene = arena.all_hold(1, &inputs).picture();
            let mut actors = (0..MAX_SEATS).filter_map(|seat| arena.actor(seat));
            assert!(actors.all(|actor| scene.bounds().contains(actor.area.centre())), "{mode:?} {seed}");
            let mut pieces: Vec<_> = scene.sprites.iter().filter(|draw| draw.id == 0).map(|draw| draw.at).collect();
            pieces.extend(arena.places(Sprite::Food));
            pieces.sort();
            assert!(pieces.windows(2).all(|pair| pair[0] != pair[1]), "{mode:?} {seed}");
        }
    }
}

#[test]
fn an_expert_bot_beats_a_novice_from_either_seat() {
    let wins = ["cycles-duel", "snake-pit", "space-belt"].map(|file| {
        let path = format!("{}/../maps/arcade/{file}.ron", env!("CARGO_MANIFEST_DIR"));
        let mut level = Sketch(Setup::new(Map::from_ron(&std::fs::read_to_string(path).unwrap()).unwrap()));
        level.0.seats = 2;
        let wins = (0..20).filter(|&seed| {
            let expert = seed as usize % 2;
            let mut bots = [Bot::new(expert, Skill::Expert, seed), Bot::new(1 - expert, Skill::Novice, seed)];
            level.clone().seed(seed).start().play(&mut bots, Bot::MATCH_TICKS).winner() == Some(expert)
        });
        wins.count()
    });
    println!("{wins:?}");
    assert!(wins.iter().all(|&wins| wins >= 14), "{wins:?} of 20");
}
