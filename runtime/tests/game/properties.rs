//! What holds on any map, by any rules, for any input. A failure names the seed that shows it.

use crate::arena::*;
use crate::random::{self, Monkey, TANKS};
use tankyard_runtime::*;

const TICKS: u32 = 600;

fn each_tick(seeds: u64, mut check: impl FnMut(&Game, &Game)) {
    for seed in 0..seeds {
        println!("seed {seed}");
        let (mut game, mut monkey) = (Game::new(&random::setup(seed)), Monkey::new(seed));
        while !game.is_over() && game.tick() < TICKS {
            for change in &monkey.changes(&game) {
                game.apply(change);
            }
            let before = game.clone();
            game.step(&monkey.inputs());
            check(&before, &game);
        }
    }
}

#[test]
fn no_tank_overlaps_a_wall_a_tank_or_the_edge() {
    each_tick(300, |_, game| assert_nothing_overlaps(game));
}

/// With no overlap, and no step longer than the thinnest wall, no tank can get through anything.
#[test]
fn a_tank_moves_on_one_axis_and_no_faster_than_its_speed() {
    each_tick(300, |before, after| {
        let rules = after.world().unwrap().rules();
        for tank in after.world().unwrap().tanks() {
            let Some(was) = before.world().unwrap().tanks().find(|was| was.id() == tank.id()) else { continue };
            let speed = match tank.side() {
                tanks::Side::Player(_) => rules.player_speed,
                tanks::Side::Enemy(kind) => {
                    [rules.basic_speed, rules.fast_speed, rules.power_speed, rules.armour_speed][kind as usize]
                }
            };
            let step = tank.rect().origin() - was.rect().origin();
            assert!(
                step.x * step.y == 0 && (step.x + step.y).abs() <= PIECE.min((speed + 59) / 60),
                "{was:?} {tank:?}"
            );
        }
    });
}

#[test]
fn no_bullet_passes_through_a_wall_or_a_foe() {
    let (mut scene, mut flights) = (Scene::default(), 0);
    let mut bullets = |game: &Game| {
        game.scene(&mut scene);
        let ids = scene.sprites.iter().filter(|draw| draw.sprite == Sprite::Bullet).map(|draw| draw.id);
        ids.zip(game.world().unwrap().bullets().iter().copied()).collect::<Vec<_>>()
    };
    each_tick(300, |before, after| {
        let (old, new) = (before.world().unwrap(), after.world().unwrap());
        let earlier = bullets(before);
        for (id, bullet) in bullets(after) {
            let Some((_, was)) = earlier.iter().find(|&&(own, _)| own == id) else { continue };
            let flight = was.rect().union(bullet.rect());
            // Paint may have put a wall on the bullet, and another bullet may have cleared its way.
            let ahead = |piece: &Point| {
                !Rect::square(*piece * PIECE, PIECE).overlaps(was.rect().union(was.rect().ahead(was.facing(), 1)))
            };
            let walls = pieces(old, flight).into_iter().filter(ahead).filter(|&piece| new.field().stops_bullets(piece));
            assert_eq!(walls.count(), 0, "{was:?} to {bullet:?}");
            // Rounding to pixels can make rectangles that only touch overlap by one.
            let core = Rect::new(flight.x + 1, flight.y + 1, flight.w - 2, flight.h - 2);
            let foes =
                old.tanks().filter(|tank| tank.side().seat() != bullet.side().seat() && tank.rect().overlaps(core));
            assert_eq!(foes.filter(|foe| new.tanks().any(|tank| tank.id() == foe.id())).count(), 0, "{was:?}");
            flights += 1;
        }
    });
    assert!(flights > 10_000, "{flights}");
}

/// The first seed on which a match that is stored, passed through `fault` and restored plays on differently.
pub fn restored_match_that_differs(modes: &[Mode], fault: impl Fn(String) -> String) -> Option<u64> {
    (0..60).find(|&seed| {
        let (mut game, mut monkey) = (Game::new(&random::setup_of(modes, seed)), Monkey::new(seed));
        (0..5).any(|_| {
            for _ in 0..Random::new(seed, game.hash()).below(40) {
                monkey.step(&mut game);
            }
            let mut restored: Game = ron::from_str(&fault(ron::to_string(&game).unwrap())).unwrap();
            (0..100).any(|_| {
                monkey.clone().step(&mut restored);
                monkey.step(&mut game);
                restored.hash() != game.hash() || restored.events() != game.events()
            })
        })
    })
}

#[test]
fn a_match_restored_at_any_tick_plays_on_identically() {
    assert_eq!(restored_match_that_differs(TANKS, |text| text), None);
}

/// `text` with every number called `field` set to 0.
pub fn forget(text: String, field: &str) -> String {
    let mut parts = text.split(field);
    let head = parts.next().unwrap().to_owned();
    parts.fold(head, |all, part| all + field + "0" + part.trim_start_matches(|c: char| c.is_ascii_digit()))
}

#[test]
fn that_check_notices_a_field_that_is_not_restored() {
    // No hash holds `owner`, so that fault can show only in how the match goes on.
    for field in [",owner:", ",detour:", ",wait:"] {
        assert!(restored_match_that_differs(TANKS, |text| forget(text, field)).is_some(), "{field}");
    }
}

/// CI runs this in debug and in release. If it fails after a change to the rules, raise `SIMULATION`.
#[test]
fn random_matches_end_in_the_same_states_in_every_build() {
    assert_eq!((SIMULATION, random::digest(TANKS)), (1, 2_300_993_762_173_840_997));
}
