use crate::arena::*;
use crate::random::{self, Monkey};
use tankyard_runtime::EventKind::*;
use tankyard_runtime::*;

fn played(level: &Sketch, skills: &[Skill], seed: u64) -> Arena {
    let mut bots: Vec<_> = skills.iter().enumerate().map(|(seat, &skill)| Bot::new(seat, skill, seed)).collect();
    let mut arena = level.clone().seed(seed).start();
    arena.play(&mut bots, Bot::MATCH_TICKS);
    arena
}

#[track_caller]
fn every_skill_wins(level: &Sketch) {
    for (&skill, seed) in Skill::ALL.iter().flat_map(|skill| (0..5).map(move |seed| (skill, seed))) {
        let arena = played(level, &[skill], seed);
        assert!(arena.outcome() == Outcome::Won && arena.tick() < 3600, "{skill:?}, seed {seed}: {}", arena.tick());
    }
}

#[test]
fn it_drives_round_steel_and_digs_through_brick() {
    every_skill_wins(
        &sketch(
            "v..##..
             @@@@@@#
             ..###..
             .@@@@@@
             ......1",
        )
        .targets(),
    );
}

#[test]
fn it_shoots_across_water_and_plays_on_ice() {
    every_skill_wins(
        &sketch(
            "...v...
             ~~~#~~~
             ~~~~~~~
             -------
             1------",
        )
        .targets(),
    );
}

#[test]
fn it_leaves_a_foe_that_it_cannot_reach_for_one_that_it_can() {
    let arena = played(&sketch("v@1.... @@@@@@. v......").targets(), &[Skill::Expert], 0);
    assert_eq!(arena.world().enemies_left(), 1);
}

#[test]
fn it_shoots_away_a_stray_piece_at_the_edge_of_its_lane() {
    let level = sketch(
        "v...
         @@.@
         ..#2
         @1.@",
    );
    // Three shots from the side leave only the left edge of the brick, which a shot up the lane misses.
    let mut arena = level.targets().versus().start();
    arena.all_hold(1, &[IDLE, LEFT]).all_hold(25, &[IDLE, FIRE]).wait(20);
    assert_eq!(pieces(arena.world(), Rect::new(64, 64, 32, 32)).len(), 4);
    arena.play(&mut [Bot::new(0, Skill::Expert, 0)], 3000);
    assert!(arena.standing(1).unwrap().lives < 3);
}

#[test]
fn it_never_shoots_through_the_base_or_its_wall() {
    let level = sketch(
        ".......
         .......
         ..###..
         1.#B#.<",
    );
    for &skill in Skill::ALL {
        let arena = played(&level.clone().targets(), &[skill], 0);
        assert_eq!((arena.outcome(), arena.count(BrickBroken)), (Outcome::Won, 0));
    }
}

#[test]
fn it_dodges_when_it_cannot_shoot() {
    let level = sketch(".v. .~. .~. .~. ... .1.").rules(AT_ONCE).rules("basic_speed: 0, player_bullets: 0");
    assert_eq!(level.start().wait(3000).outcome(), Outcome::Lost);
    assert_eq!(level.start().play(&mut [Bot::new(0, Skill::Expert, 0)], 3000).own().lives, 3);
}

#[test]
fn it_takes_pickups() {
    let level = sketch("v..... ...... ...... 1.....").targets().rules("first_carrier: 1, spawn_interval: 900");
    for seed in 0..10 {
        let arena = played(&level.clone().waves(&[(EnemyKind::Basic, 2)]), &[Skill::Novice], seed);
        assert_eq!(arena.own().score, 700, "seed {seed}");
    }
}

#[test]
fn it_goes_first_for_the_foe_that_is_near_the_base() {
    for (base, way) in [('.', -1), ('B', 1)] {
        let level = sketch(&format!(
            "v.................v
             .@@@@@@@@@@@@@@@@..
             ......1............
             @@@@@@@@@@@@@@@@@.#
             @@@@@@@@@@@@@@@@@.{base}"
        ));
        let mut arena = level.targets().rules("basic_speed: 60").start();
        let start = arena.wait(2).at(0);
        assert_eq!((arena.play(&mut [Bot::new(0, Skill::Expert, 0)], 20).at(0) - start).x.signum(), way);
    }
}

#[test]
fn it_does_not_stay_parked_on_an_enemy_spawn() {
    let mut arena = sketch("v... 1...").targets().rules("spawn_interval: 200").waves(&[(EnemyKind::Basic, 2)]).start();
    arena.shoot().hold(30, UP).play(&mut [Bot::new(0, Skill::Expert, 0)], 3000);
    assert_eq!(arena.outcome(), Outcome::Won);
}

#[test]
fn it_drives_round_a_team_mate_and_does_not_shoot_it() {
    let arena = played(&sketch("v.. .@. 2@. .@. 1..").targets(), &[Skill::Expert], 0);
    assert_eq!((arena.outcome(), arena.count(Stunned(1))), (Outcome::Won, 0));
}

#[test]
fn duels_end_and_the_better_bot_wins_most() {
    let level = sketch(
        "1..#....
         .@....#.
         ...##...
         .#....@.
         ....#..2",
    )
    .versus();
    assert!((0..20).all(|seed| played(&level, &[Skill::Expert; 2], seed).is_over()));
    let wins = (0..40).filter(|&seed| played(&level, &[Skill::Novice, Skill::Expert], seed).winner() == Some(1));
    assert!(wins.count() >= 30);
}

#[test]
fn one_bot_copes_with_any_state_that_it_is_handed() {
    let mut bots = [0, 1, 2, 3, 99].map(|seat| Bot::new(seat, Skill::ALL[seat % 3], 0));
    for seed in 0..150 {
        let (mut game, mut monkey) = (Game::new(&random::setup(seed)), Monkey::new(seed));
        let mut earlier = game.clone();
        for step in 0..600 {
            match step % 200 {
                50 => earlier = game.clone(),
                120 => game = earlier.clone(),
                _ => {
                    for change in &monkey.changes(&game) {
                        game.apply(change);
                    }
                }
            }
            let inputs = bots.each_mut().map(|bot| bot.input(&game));
            assert!(inputs.iter().all(|input| input.without(FIRE).0.count_ones() <= 1) && inputs[4] == IDLE);
            game.step(&inputs);
        }
    }
}

#[test]
fn it_wins_after_a_rewind_and_a_live_edit() {
    let (mut arena, mut bot) = (sketch("v.... .@@@. .@@@. ..1..").targets().start(), [Bot::new(0, Skill::Expert, 0)]);
    arena.clone().play(&mut bot, 30);
    arena.play(&mut bot, 10).apply(&crate::live::paint(0, 1, Tile::Steel));
    assert_eq!(arena.play(&mut bot, 600).outcome(), Outcome::Won);
}

#[test]
fn it_crosses_the_largest_map() {
    let mut rows = vec![".".repeat(256); 256];
    (rows[0], rows[128], rows[255]) = (".".repeat(255) + "v", ".".to_owned() + &"@".repeat(255), ".".repeat(255) + "1");
    assert_eq!(played(&sketch(&rows.join(" ")).targets(), &[Skill::Expert], 0).outcome(), Outcome::Won);
}

#[test]
fn no_seat_of_an_even_arena_is_favoured() {
    let level = sketch(
        "1...#...2
         .@.....@.
         .........
         ...#.#...
         #...@...#
         ...#.#...
         .........
         .@.....@.
         3...#...4",
    );
    let (level, mut wins) = (level.versus().rules("lives: 1"), [0; 4]);
    for seat in (0..600).filter_map(|seed| played(&level, &[Skill::Novice; 4], seed).winner()) {
        wins[seat] += 1;
    }
    assert!(wins.iter().all(|wins| (110..190).contains(wins)), "{wins:?}");
}
