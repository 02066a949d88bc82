use crate::arena::*;
use tankyard_runtime::EventKind::*;
use tankyard_runtime::tanks::Side;
use tankyard_runtime::*;

const ME: Side = Side::Player(0);

#[test]
fn a_bullet_is_8_px_and_leaves_the_middle_of_the_front() {
    let mut arena = sketch(". . 1").start();
    assert_eq!(arena.hold(1, FIRE).world().bullets()[0].rect(), Rect::new(12, 60, 8, 8));
}

#[test]
fn bullets_cross_water_ice_and_forest() {
    assert_eq!(sketch("# ~ - % 1").start().shoot().count(BrickBroken), 1);
}

#[test]
fn four_shots_clear_a_brick_tile_and_any_piece_blocks_a_tank() {
    for way in Facing::ALL {
        let mut arena = turned("# 1", way).start();
        let start = arena.hold(1, Input::drive(way)).at(0);
        let wall = Rect::square(start + way.step() * 32, 32);
        for (left, driven) in [(12, 0), (8, 16), (4, 16), (0, 32)] {
            arena.shoot().hold(30, Input::drive(way));
            assert_eq!((pieces(arena.world(), wall).len(), arena.at(0).distance(start)), (left, driven));
        }
    }
}

#[test]
fn a_hit_removes_a_strip_32_px_wide_on_the_nearest_lane() {
    let mut arena = sketch(
        "###
         1..",
    )
    .start();
    arena.hold(12, RIGHT).hold(1, UP).shoot().shoot();
    arena.has_quarters(
        "######
         #..###",
    );
}

#[test]
fn only_three_stars_break_steel_and_they_break_16_px() {
    for (stars, steel, brick) in [(0, "@@ @@", "## ##"), (2, "@@ @@", "## ##"), (3, "@@ ..", "## ..")] {
        let rules = format!("start_stars: {stars}");
        sketch("@ 1").rules(&rules).start().shoot().has_quarters(steel);
        sketch("# 1").rules(&rules).start().shoot().has_quarters(brick);
    }
}

#[test]
fn stars_give_a_faster_bullet_and_then_a_second_one() {
    for (stars, px_a_tick, shots) in [(0, 4, vec![1]), (1, 8, vec![1]), (2, 8, vec![1, 11]), (3, 8, vec![1, 11])] {
        let mut arena = sketch(". . . . . . . . . . 1").rules(&format!("start_stars: {stars}")).start();
        assert_eq!(320 - arena.hold(30, FIRE).world().bullets()[0].rect().y, 30 * px_a_tick);
        assert_eq!(arena.ticks_of(Shot(ME)), shots);
    }
}

#[test]
fn holding_fire_shoots_at_most_every_10_ticks() {
    assert_eq!(sketch("@ 1").start().hold(35, FIRE).ticks_of(Shot(ME)), [1, 11, 21, 31]);
}

#[test]
fn each_enemy_takes_its_hits_and_gives_its_points() {
    use EnemyKind::*;
    for (kind, hits, points) in [(Basic, 1, 100), (Fast, 1, 200), (Power, 1, 300), (Armour, 4, 400)] {
        let mut arena = sketch("v . 1").targets().waves(&[(kind, 1)]).start();
        arena.hold(200, FIRE);
        assert_eq!((arena.count(Shot(ME)), arena.count(Hit(Side::Enemy(kind)))), (hits, hits - 1));
        assert_eq!((arena.own().score, arena.count(Destroyed { tank: Side::Enemy(kind), by: ME })), (points, 1));
    }
}

#[test]
fn a_players_bullet_cancels_an_enemys() {
    let mut arena = sketch("v . . . . . . 1").rules(AT_ONCE).rules("basic_speed: 0").start();
    arena.wait(31).hold(1, FIRE).wait(30);
    assert_eq!((arena.count(BulletsCancelled), arena.own().lives, arena.enemies().len()), (1, 3, 1));
}

#[test]
fn enemy_bullets_pass_through_enemies_and_each_other() {
    let mut arena = sketch("#>...<#@1").rules(AT_ONCE).rules("basic_speed: 0").start();
    arena.wait(400).has_quarters("..............@@");
    assert_eq!((arena.count(BulletsCancelled), arena.enemies().len()), (0, 2));
}

#[test]
fn a_team_mates_hit_stuns_for_264_ticks() {
    let mut arena = sketch("2.. 1@@").rules(AT_ONCE).start();
    arena.hold(1, FIRE).all_hold(264, &[IDLE, RIGHT]);
    assert_eq!((arena.count(Stunned(1)), arena.at(1), arena.standing(1).unwrap().lives), (1, px(0, 0), 3));
    assert_eq!(arena.all_hold(6, &[IDLE, RIGHT]).at(1), px(10, 0));
}

#[test]
fn each_spawn_has_a_shield_for_three_seconds() {
    let mut arena = sketch("v 1").rules("basic_speed: 0, enemy_reload: 1, sparkle_time: 0").start();
    arena.wait(1000);
    let deaths = arena.ticks_of(Destroyed { tank: ME, by: Side::Enemy(EnemyKind::Basic) });
    let lived: Vec<_> = deaths.iter().zip(arena.ticks_of(Spawned(ME))).map(|(died, born)| died - born).collect();
    assert_eq!(lived, [180; 3]);
}

#[test]
fn death_takes_the_stars() {
    let mut level = sketch("v 1").rules(AT_ONCE).rules("basic_speed: 0");
    level.0.carried[0] = Some(Standing { lives: 2, score: 7, stars: 3 });
    assert_eq!(level.start().own().stars, 3);
    assert_eq!(level.start().wait(40).own(), Standing { lives: 1, score: 7, stars: 0 });
}

#[test]
fn twenty_thousand_points_give_one_more_life_once() {
    let mut arena = sketch("v 1").targets().rules("basic_points: 10000").waves(&[(EnemyKind::Basic, 9)]).start();
    let lives: Vec<_> = (0..5).map(|_| arena.shoot().own().lives).collect();
    assert_eq!(lives, [3, 4, 4, 4, 4]);
}

#[test]
fn an_explosion_plays_out_after_the_match_has_ended() {
    let (mut arena, mut scene) = (sketch("v 1").targets().start(), Scene::default());
    let mut explosions = |arena: &Arena| {
        arena.scene(&mut scene);
        scene.above.iter().filter(|draw| draw.sprite == Sprite::Explosion).count()
    };
    let end = (arena.hold(1, FIRE).tick(), arena.hash());
    assert_eq!([explosions(&arena), explosions(arena.wait(10)), explosions(arena.wait(30))], [1, 1, 0]);
    assert_eq!((arena.tick(), arena.hash()), end);
}
