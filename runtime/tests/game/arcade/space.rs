use super::*;
use Facing::*;

/// Seat 1 on tile (5, 5) facing right, with no shield and no refills.
fn sky(marks: &[(usize, usize, char)]) -> Sketch {
    let level = level(Mode::Space, &open(20, &[&[(5, 5, '1')], marks].concat()), &[Right, Left]);
    level.rules("ship_shield: 0, refill_interval: 99999")
}

impl Arena {
    fn rocks(&self) -> [usize; 3] {
        [Sprite::AsteroidLarge, Sprite::AsteroidMedium, Sprite::AsteroidSmall].map(|size| self.places(size).len())
    }

    /// The pixels that the first seat drifts to the right in the next half second.
    fn drift(&mut self) -> i32 {
        let before = self.me().area.x;
        self.wait(30).me().area.x - before
    }
}

#[test]
fn a_ship_turns_freely_and_is_drawn_at_its_angle() {
    let mut arena = sky(&[]).start();
    assert_eq!([arena.hold(2, RIGHT).me().angle, arena.hold(60, LEFT).me().angle], [97, 247]);
    assert!(arena.picture().sprites.iter().any(|draw| (draw.sprite, draw.angle) == (Sprite::ShipOne, 247)));
}

#[test]
fn it_thrusts_along_its_heading_keeps_its_speed_and_brakes() {
    let mut arena = sky(&[]).start();
    assert_eq!((arena.hold(30, UP).drift(), arena.hold(20, LEFT).drift(), arena.me().area.y), (60, 60, 160));
    assert_eq!(arena.hold(61, DOWN).drift(), 0);
    assert_eq!(sky(&[]).start().hold(70, UP).drift(), 100, "the top speed");
    let Rect { x, y, .. } = sky(&[]).rules("ship_turn: 180").start().hold(15, RIGHT).hold(60, UP).me().area;
    assert!(x == y && x > 230, "{x}, {y}");
}

#[test]
fn the_edges_wrap_for_ships_and_shots() {
    assert_eq!(sky(&[]).start().hold(30, UP).wait(240).cell(32), (0, 5));
    let mut arena =
        level(Mode::Space, &open(20, &[(19, 5, '1'), (2, 5, '2')]), &[Right]).rules("ship_shield: 0").start();
    assert_eq!(arena.shoot().counter(1, Counter::Health), 4);
}

#[test]
fn ammunition_runs_out() {
    let mut arena = sky(&[]).start();
    let shots = arena.hold(600, FIRE).times(EventKind::Shot(tanks::Side::Player(0)));
    assert_eq!((shots.len(), shots[1] - shots[0], arena.counter(0, Counter::Ammo)), (20, 18, 0));
}

#[test]
fn refills_give_ammunition_and_health_up_to_the_most() {
    // Every refill that finds room lands on one of the two ships.
    let mut arena =
        level(Mode::Space, "1~2@", &[Right]).rules("ship_shield: 0, refill_interval: 200, ship_health: 9").start();
    for _ in 0..3 {
        arena.all_hold(20, &[IDLE]).hold(1, FIRE);
    }
    assert_eq!([arena.wait(20).counter(0, Counter::Ammo), arena.counter(1, Counter::Health)], [17, 6]);
    assert_eq!([arena.wait(10_000).counter(0, Counter::Ammo), arena.counter(1, Counter::Health)], [20, 9]);
}

#[test]
fn asteroids_come_from_the_enemy_spawns_in_turn_and_drift() {
    let mut arena = sky(&[(15, 2, '>'), (15, 15, '>')]).rules("max_asteroids: 2").start();
    assert_eq!(arena.wait(1).places(Sprite::AsteroidLarge), [Point::new(480, 64)]);
    let moved = arena.wait(60).places(Sprite::AsteroidLarge)[0] - Point::new(480, 64);
    assert!(moved.x >= 30 && (43 * 43..47 * 47).contains(&(moved.x.pow(2) + moved.y.pow(2))), "{moved:?}");
    assert_eq!(arena.wait(120).places(Sprite::AsteroidLarge)[1], Point::new(480, 480));
    assert_eq!(arena.wait(200).rocks(), [2, 0, 0]);
}

#[test]
fn an_asteroid_splits_twice_when_shot_and_each_hit_scores() {
    let mut arena = sky(&[(8, 5, '>')]).rules("asteroid_speed: 1, asteroid_interval: 99999, ship_reload: 1").start();
    let mut shoot = || (arena.hold(1, FIRE).wait(20).rocks(), arena.counter(0, Counter::Score));
    assert_eq!([shoot(), shoot()], [([0, 2, 0], 50), ([0, 1, 2], 100)]);
    assert_eq!((0..5).map(|_| shoot()).last(), Some(([0, 0, 0], 350)));
}

#[test]
fn an_asteroid_that_is_rammed_costs_health_and_scores_nothing() {
    let mut arena = sky(&[(8, 5, '>')]).rules("asteroid_speed: 1, ship_shield: 30").start();
    arena.hold(30, UP).wait(60);
    assert_eq!((arena.counter(0, Counter::Health), arena.counter(0, Counter::Score), arena.rocks()), (4, 0, [0, 2, 0]));
}

#[test]
fn steel_bounces_ships_shots_and_asteroids() {
    let mut arena = sky(&[(8, 5, '@')]).start();
    assert_eq!((arena.hold(30, UP).wait(30).drift(), arena.counter(0, Counter::Health)), (-59, 5));
    assert_eq!(sky(&[(7, 5, '@'), (3, 5, '2')]).start().shoot().counter(1, Counter::Health), 4);
    let mut boxed = level(Mode::Space, "@@@@@@@ @..>@@@ @@@@@@1", &[]).rules("max_asteroids: 1").start();
    for _ in 0..100 {
        assert!(Rect::new(29, 29, 71, 7).contains(boxed.wait(9).places(Sprite::AsteroidLarge)[0]));
    }
}

#[test]
fn brick_breaks_and_stops_the_shot_or_throws_the_ship_back() {
    let standing = |arena: &Arena| arena.ground().rows().flatten().filter(|cell| cell.tile == Tile::Brick).count();
    let mut shot = sky(&[(8, 5, '#'), (10, 5, '2')]).start();
    assert_eq!((standing(shot.shoot()), shot.counter(1, Counter::Health)), (2, 5));
    let mut rammed = sky(&[(8, 5, '#')]).start();
    assert_eq!((rammed.hold(30, UP).wait(30).drift(), standing(&rammed)), (-30, 2));
}

#[test]
fn water_slows_only_while_it_lasts() {
    let mut arena = sky(&[(7, 5, '~'), (8, 5, '~')]).start();
    assert_eq!([arena.hold(30, UP).wait(15).drift(), arena.wait(40).drift()], [30, 60]);
}

#[test]
fn ships_bounce_off_each_other_unharmed() {
    let mut arena = sky(&[(8, 5, '2')]).start();
    assert_eq!((arena.hold(30, UP).wait(40).drift(), arena.counter(1, Counter::Health)), (0, 5));
    assert!(arena.actor(1).unwrap().area.x > 300);
}

#[test]
fn a_ship_scores_for_a_ship_and_the_last_alive_wins() {
    let mut arena = sky(&[(8, 5, '2')]).start();
    arena.hold(600, FIRE);
    assert_eq!((arena.winner(), arena.alive(), arena.counter(0, Counter::Score)), (Some(0), vec![true, false], 500));
    assert_eq!(sky(&[(8, 5, '2')]).start().all_hold(600, &[FIRE, FIRE]).outcome(), Outcome::Draw);
    assert_eq!(sky(&[(8, 5, '2')]).rules("ship_shield: 90").start().hold(170, FIRE).counter(1, Counter::Health), 4);
}

#[test]
fn the_best_score_after_three_minutes_wins() {
    let start = || {
        sky(&[(15, 15, '2'), (12, 15, '>')])
            .rules("asteroid_speed: 1, asteroid_interval: 99999, ship_health: 99")
            .start()
    };
    let mut arena = start();
    assert_eq!((arena.all_hold(1, &[IDLE, FIRE]).wait(20_000).tick(), arena.winner()), (10_800, Some(1)));
    assert_eq!(start().wait(20_000).outcome(), Outcome::Draw);
}

#[test]
fn a_ship_alone_wins_by_lasting() {
    assert_eq!((sky(&[]).start().wait(20_000).outcome(), sky(&[]).start().wait(20_000).winner()), (Outcome::Won, None));
    let mut arena = sky(&[(8, 5, '>')]).rules("asteroid_speed: 1, ship_health: 1").start();
    assert_eq!(arena.hold(90, UP).outcome(), Outcome::Lost);
}
