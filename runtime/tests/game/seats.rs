//! What a host needs round a match: seats, motion between ticks, sounds, and positions in pixels.

use crate::arena::*;
use std::time::Duration;
use tankyard_runtime::*;

fn alone(mut sketch: Sketch) -> Arena {
    sketch.0.seats = 1;
    sketch.start()
}

#[test]
fn fire_joins_a_team_without_shooting_and_no_other_button_does() {
    let (mut arena, mut seats) = (alone(sketch(".... .... .... 1234")), Seats::new(StandIns::InContests));
    seats.begin(&arena, 0);
    seats.press(1, UP, true);
    seats.press(2, FIRE, true);
    seats.press(2, FIRE, false);
    assert_eq!(seats.take(&arena), ([IDLE; 4], vec![Change::Join(2)]));
    seats.admit(3, true);
    seats.step(&mut arena);
    assert_eq!([1, 3].map(|seat| arena.standing(seat).is_some()), [false, true]);
}

#[test]
fn a_bot_stands_in_for_a_rival_until_a_button_is_pressed_and_nobody_joins_a_contest() {
    let (arena, mut seats) = (sketch("1.2.3").versus().start(), Seats::new(StandIns::InContests));
    seats.begin(&arena, 0);
    assert_eq!([0, 1, 2, 3].map(|seat| seats.bot(seat).is_some()), [false, true, true, false]);
    seats.press(1, LEFT, true);
    seats.press(3, FIRE, true);
    let (inputs, joins) = seats.take(&arena);
    assert_eq!((inputs[1], joins), (LEFT, Vec::new()));
    seats.begin(&arena, 0);
    assert_eq!([1, 2].map(|seat| seats.bot(seat).is_some()), [false, true]);
}

#[test]
fn the_pacer_gives_the_part_of_a_tick_that_has_passed() {
    let mut pacer = Pacer::default();
    let frames = [(); 4].map(|()| (pacer.ticks(Duration::from_secs(1) / 120), (pacer.fraction() * 100.0).round()));
    assert_eq!(frames, [(0, 75.0), (1, 25.0), (0, 75.0), (1, 25.0)]);
}

#[test]
fn motion_is_the_last_step_of_what_drove_and_nothing_for_what_is_new() {
    let mut arena = sketch(".... .... .... 1...").rules("player_speed: 120").start();
    let (mut scene, mut motion) = (Scene::default(), Motion::default());
    arena.scene(&mut scene);
    motion.remember(&scene);
    arena.hold(1, UP | FIRE).scene(&mut scene);
    let moved: Vec<_> = scene.sprites.iter().map(|draw| (draw.sprite, motion.of(draw))).collect();
    assert_eq!(moved, [(Sprite::PlayerOne, px(0, -2)), (Sprite::Shield, px(0, -2)), (Sprite::Bullet, px(0, 0))]);
}

#[test]
fn a_match_is_read_and_painted_in_pixels() {
    let level = sketch(".... .... .... 1...");
    let mut arena = level.start();
    arena.apply(&Change::paint(Rect::new(40, -100, 10, 110), Tile::Steel));
    let tiles = [px(31, 0), px(32, 15), px(63, 0), px(32, 16), px(128, 0)].map(|at| arena.tile_at(at));
    assert_eq!(tiles, [Some(Tile::Grass), Some(Tile::Steel), Some(Tile::Steel), Some(Tile::Grass), None]);
    assert_eq!((arena.bounds().w, level.0.map.spawns[0].pixels()), (128, arena.actor(0).unwrap().area));
}

#[test]
fn every_sound_is_audible_and_fades_out_and_two_shots_make_one() {
    for (index, &sound) in Sound::ALL.iter().enumerate() {
        let wave = sound.samples();
        assert_eq!(sound as usize, index);
        assert!(wave.iter().any(|&sample| sample > 0.015) && wave.iter().any(|&sample| sample < -0.015), "{sound:?}");
        assert!(wave.iter().all(|sample| sample.abs() < 0.25) && wave.last().unwrap().abs() < 0.001, "{sound:?}");
    }
    let mut arena = sketch(".. .. 12").start();
    assert_eq!(Sound::of_events(arena.step(&[FIRE, FIRE])).collect::<Vec<_>>(), [Sound::Shot]);
}
