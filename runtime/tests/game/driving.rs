use crate::arena::*;
use tankyard_runtime::*;

#[test]
fn a_player_drives_100_px_a_second_from_the_first_tick() {
    for way in Facing::ALL {
        let mut arena = turned(". . . . 1", way).start();
        let start = arena.at(0);
        assert_ne!(arena.hold(1, Input::drive(way)).at(0), start);
        assert_eq!(arena.hold(59, Input::drive(way)).at(0), start + way.step() * 100);
    }
}

#[test]
fn walls_water_bases_and_the_edge_stop_a_tank_flush() {
    for way in Facing::ALL {
        for drawing in ["# . . 1", "@ . . 1", "~ . . 1", "B . . 1", ". . 1"] {
            let mut arena = turned(drawing, way).start();
            let start = arena.at(0);
            assert_eq!(arena.hold(100, Input::drive(way)).at(0), start + way.step() * 64, "{drawing} {way:?}");
        }
    }
}

#[test]
fn ice_and_forest_let_tanks_through_at_full_speed() {
    assert_eq!(sketch("1-%-%").start().hold(60, RIGHT).at(0), px(100, 0));
}

#[test]
fn forest_is_drawn_over_the_tank() {
    let mut scene = Scene::default();
    sketch("1%").start().hold(30, RIGHT).scene(&mut scene);
    let mut order = Vec::new();
    scene.draw(scene.bounds(), |draw| order.push(draw.sprite));
    let place = |sprite| order.iter().position(|&drawn| drawn == sprite).unwrap();
    assert!(place(Sprite::player(0)) < place(Sprite::Forest));
}

#[test]
fn a_blocked_tank_still_turns() {
    let mut arena = sketch("1").start();
    for way in Facing::ALL {
        arena.hold(1, Input::drive(way));
        assert_eq!((arena.player(0).facing(), arena.at(0)), (way, px(0, 0)));
    }
}

#[test]
fn of_two_held_directions_the_last_pressed_wins() {
    let mut arena = sketch("1... .... ....").start();
    assert_eq!(arena.hold(6, RIGHT).hold(6, RIGHT | DOWN).at(0), px(10, 10));
    assert_eq!(arena.hold(6, DOWN).hold(6, RIGHT | DOWN).at(0), px(20, 20));
}

#[test]
fn a_tank_within_8_px_of_a_gap_slips_in_at_its_own_speed() {
    let gap = "@.@
               .1.";
    let at_the_edge = ".@
                       1.";
    for way in Facing::ALL {
        for (drawing, side) in [(gap, 1), (gap, 3), (at_the_edge, 1)] {
            for off in 1..=12 {
                let mut arena = turned(drawing, way).rules("player_speed: 60").start();
                let (start, side) = (arena.at(0), way.turned(side));
                arena.hold(off as u32, Input::drive(side));
                for _ in 0..50 {
                    let before = arena.at(0);
                    assert!(arena.hold(1, Input::drive(way)).at(0).distance(before) <= 1);
                    assert_nothing_overlaps(&arena);
                }
                let expected = if off <= 8 { way.step() * 32 } else { side.step() * off };
                assert_eq!(arena.at(0) - start, expected, "{way:?}, {off} px to {side:?}");
            }
        }
    }
}

#[test]
fn a_tank_does_not_slip_along_a_plain_wall_or_with_the_assist_off() {
    assert_eq!(sketch("@@@ 1..").start().hold(3, RIGHT).hold(30, UP).at(0), px(5, 32));
    assert_eq!(sketch(".@@ 1..").rules("gap_assist: 0").start().hold(3, RIGHT).hold(30, UP).at(0), px(5, 32));
}

#[test]
fn letting_go_on_ice_slides_56_px() {
    for way in Facing::ALL {
        let mut arena = turned("- - - - - 1", way).start();
        let let_go = arena.hold(30, Input::drive(way)).at(0);
        assert_eq!(arena.wait(200).at(0), let_go + way.step() * 56);
    }
}

#[test]
fn a_slide_needs_the_middle_on_ice_and_ends_where_the_ice_does() {
    assert_eq!(sketch("1-...").start().hold(9, RIGHT).wait(60).at(0), px(15, 0));
    assert_eq!(sketch("1-...").start().hold(12, RIGHT).wait(60).at(0), px(48, 0));
    assert_eq!(sketch("1----").rules("ice_slide: 0").start().hold(30, RIGHT).wait(60).at(0), px(50, 0));
}

#[test]
fn a_key_ends_a_slide() {
    assert_eq!(sketch("1----").start().hold(30, RIGHT).wait(6).hold(1, UP).wait(60).at(0), px(60, 0));
}
