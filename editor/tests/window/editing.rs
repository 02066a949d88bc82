//! Each tool, used with the mouse and with the keyboard.

use super::driver::{Window, button};
use crate::common::Scratch;
use egui::{Event, Modifiers, OutputCommand, PointerButton};
use tankyard::edit::tools::{Press, Tool};
use tankyard_runtime::{Point, Tile};

fn blank() -> (Scratch, Window) {
    let dir = Scratch::new();
    let window = Window::blank(&dir);
    (dir, window)
}

fn steps(window: &Window) -> usize {
    window.app().editor.workspace.current().history.cursor()
}

fn copied(window: &mut Window, event: Event) -> String {
    window.frame(0.0, [event]);
    let commands = &window.harness.output().platform_output.commands;
    commands
        .iter()
        .find_map(|command| if let OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None })
        .unwrap()
}

#[test]
fn the_fastest_stroke_has_no_gaps_keeps_its_corners_and_is_one_step() {
    let (_dir, mut window) = blank();
    window.drag(&[(0.0, 0.0), (6.0, 0.0), (6.0, 2.0), (4.0, 4.0)]);
    window.assert_tiles(&["#######.", "......#.", "......#.", ".....#..", "....#..."]);
    assert_eq!(steps(&window), 1);
    window.right_drag(&[(1.0, 0.0), (3.0, 0.0)]);
    window.key("E");
    window.drag(&[(6.0, 1.0)]);
    window.assert_tiles(&["#...###.", "........", "......#."]);
}

#[test]
fn brush_sizes_and_quarters() {
    let (_dir, mut window) = blank();
    window.keys("] ]");
    window.drag(&[(1.0, 1.0)]);
    window.keys("[ [ Q 5");
    window.drag(&[(3.75, -0.25), (5.25, -0.25)]);
    window.assert_tiles(&["###.++.", "###....", "###....", "......."]);
    assert_eq!(window.map().terrain.quarters(4, 0), [Tile::Steel, Tile::Steel, Tile::Grass, Tile::Grass]);
}

#[test]
fn shift_click_draws_a_line_and_alt_click_picks() {
    let (_dir, mut window) = blank();
    window.drag(&[(0.0, 0.0)]);
    window.stroke(PointerButton::Primary, Modifiers::SHIFT, &[(4.0, 0.0)]);
    window.keys("4 L");
    window.drag(&[(0.0, 1.0), (9.0, 9.0), (2.0, 3.0)]);
    window.assert_tiles(&["#####.", "~.....", ".~....", "..~..."]);
    window.stroke(PointerButton::Primary, Modifiers::ALT, &[(1.0, 0.0)]);
    assert_eq!((window.app().editor.tools.tile, window.app().editor.tools.tool), (Tile::Brick, Tool::Line));
    window.key("I");
    window.drag(&[(0.0, 1.0)]);
    assert_eq!((window.app().editor.tools.tile, steps(&window)), (Tile::Water, 3));
}

#[test]
fn rectangles_and_ellipses_filled_and_in_outline() {
    let (_dir, mut window) = blank();
    window.click("Rectangle");
    window.drag(&[(0.0, 0.0), (1.0, 2.0)]);
    window.click("Ellipse");
    window.drag(&[(2.0, 0.0), (4.0, 2.0)]);
    window.click("Outline");
    window.drag(&[(5.0, 0.0), (11.0, 4.0)]);
    window.key("U");
    window.drag(&[(15.0, 3.0), (12.0, 0.0)]);
    window.assert_tiles(&[
        "##.#...###..####",
        "#######...###..#",
        "##.#.#.....##..#",
        ".....##...######",
        ".......###......",
    ]);
}

#[test]
fn fill_stops_at_walls_and_replace_does_not() {
    let (_dir, mut window) = blank();
    window.drag(&[(2.0, 0.0), (2.0, 1.0), (1.0, 2.0), (0.0, 2.0)]);
    window.drag(&[(4.0, 0.0)]);
    window.keys("2 F");
    window.drag(&[(0.0, 0.0)]);
    window.keys("5 Shift+F");
    window.drag(&[(4.0, 0.0)]);
    window.assert_tiles(&["--@.@", "--@..", "@@..."]);
}

#[test]
fn the_ghost_is_exactly_what_a_click_paints() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    window.keys("M 4 ]");
    for tool in ["Brush", "Eraser", "Line", "Rectangle", "Ellipse", "Fill", "Replace", "Enemy", "Bunker"] {
        window.click(tool);
        let before = window.map();
        let ghost = window.app().editor.ghost(Press { at: Point::new(48, 48), ..Press::default() }).unwrap();
        assert_eq!(window.map(), before);
        window.drag(&[(1.0, 1.0)]);
        assert_ne!(window.map(), before, "{tool}");
        assert_eq!(window.map(), *ghost.map, "{tool}");
        window.key("Ctrl+Z");
    }
}

#[test]
fn escape_cancels_in_the_middle_of_a_gesture() {
    let (_dir, mut window) = blank();
    let before = window.map();
    for tool in ["B", "U", "F", "8"] {
        window.key(tool);
        let (from, to) = (window.pos((1.0, 1.0)), window.pos((3.0, 3.0)));
        window.act([Event::PointerMoved(from), button(from, PointerButton::Primary, true), Event::PointerMoved(to)]);
        assert_ne!(window.map(), before);
        window.key("Escape");
        window.act([Event::PointerMoved(from), button(from, PointerButton::Primary, false)]);
        assert_eq!((window.map(), steps(&window)), (before.clone(), 0), "{tool}");
    }
}

#[test]
fn spawns_are_placed_dragged_turned_and_deleted() {
    let (_dir, mut window) = blank();
    window.key("7");
    window.drag(&[(1.0, 1.0)]);
    window.drag(&[(3.5, 1.0)]);
    window.drag(&[(1.0, 1.0), (2.0, 6.5)]);
    window.drag(&[(3.5, 1.0)]);
    assert_eq!(window.spawns(), ["player 2 6.5 up", "player 3.5 1 right"]);
    window.key("Z");
    window.right_drag(&[(2.0, 6.5)]);
    assert_eq!(window.spawns(), ["player 3.5 1 down"]);
    window.hover((3.5, 1.0));
    window.key("Delete");
    (0..6).for_each(|x| window.drag(&[(x as f32, 9.0)]));
    assert_eq!(window.spawns().len(), 4, "there are four seats");
}

#[test]
fn symmetry_mirrors_strokes_and_spawns_in_one_step() {
    let (_dir, mut window) = blank();
    window.click("Half-turn symmetry");
    window.drag(&[(15.0, 15.0), (13.0, 15.0)]);
    window.assert_tiles(&["###............."]);
    window.click("Four-way symmetry");
    window.key("8");
    window.drag(&[(1.0, 2.0)]);
    assert_eq!(window.spawns(), ["enemy 1 2 down", "enemy 14 2 down", "enemy 1 13 up", "enemy 14 13 up"]);
    window.drag(&[(1.0, 2.0), (3.0, 2.0)]);
    window.drag(&[(3.0, 2.0)]);
    assert_eq!(window.spawns(), ["enemy 3 2 left", "enemy 12 2 right", "enemy 3 13 left", "enemy 12 13 right"]);
    assert_eq!(steps(&window), 4);
    window.click("Top-bottom symmetry");
    window.right_drag(&[(3.0, 2.0)]);
    assert_eq!(window.spawns(), ["enemy 12 2 right", "enemy 12 13 right"]);
}

#[test]
fn a_selection_moves_flips_and_rotates_with_its_spawns_and_harms_nothing_on_the_way() {
    let (_dir, mut window) = blank();
    window.drag(&[(0.0, 0.0), (2.0, 0.0)]);
    window.key("4");
    window.drag(&[(4.0, 0.0)]);
    window.key("7");
    window.drag(&[(0.0, 1.0)]);
    window.drag(&[(9.0, 9.0)]);
    window.key("R");
    window.drag(&[(0.0, 0.0), (2.0, 1.0)]);
    window.drag(&[(1.0, 0.0), (4.0, 0.0)]);
    window.assert_tiles(&["...###"]);
    window.keys("Down X Y");
    window.assert_tiles(&["....~.", "......", "...###"]);
    assert_eq!(window.spawns(), ["player 5 1 down", "player 9 9 up"]);
    window.key("Z");
    window.assert_tiles(&["....~.", "...#..", "...#..", "...#.."]);
    assert_eq!(window.spawns(), ["player 4 3 left", "player 9 9 up"]);
}

#[test]
fn the_wand_takes_a_joined_area_and_the_clipboard_is_text() {
    let (_dir, mut window) = blank();
    window.drag(&[(0.0, 0.0), (2.0, 0.0), (2.0, 1.0)]);
    window.key("W");
    window.drag(&[(0.0, 0.0)]);
    assert_eq!(copied(&mut window, Event::Cut), "###\n__#\n");
    window.assert_tiles(&["...", "..."]);
    window.hover((1.0, 1.0));
    window.act([Event::Paste("```\r\n  ~@\r\n  _%\r\n  Enemy 1 1 Left\r\n```".into())]);
    window.assert_tiles(&["....", ".~@.", "..%."]);
    assert_eq!(window.spawns(), ["enemy 2 2 left"]);
    window.act([Event::Paste("see you at eight".into())]);
    assert!(window.shows("The clipboard holds no map"));
}

#[test]
fn a_whole_map_goes_through_the_clipboard_to_another_window() {
    let dir = Scratch::new();
    let mut first = Window::open(&dir, None);
    let text = copied(&mut first, Event::Copy);
    let (_dir, mut second) = blank();
    second.act([Event::Paste(text)]);
    assert_eq!((second.map().terrain, second.spawns()), (first.map().terrain, first.spawns()));
}

#[test]
fn a_selection_becomes_a_stamp_that_the_next_run_still_has() {
    let (dir, mut window) = blank();
    window.drag(&[(0.0, 0.0), (1.0, 0.0)]);
    window.key("R");
    window.drag(&[(0.0, 0.0), (2.0, 0.0)]);
    window.keys("Ctrl+B X");
    window.drag(&[(1.0, 1.0)]);
    window.assert_tiles(&["##.", ".##"]);
    assert!(Window::open(&dir, None).shows("Stamp 1"));
    window.click("Base fort");
    window.drag(&[(7.5, 15.0)]);
    assert_eq!(window.spawns(), ["base 7.5 15 up"]);
}

#[test]
fn painting_works_from_the_keyboard_alone() {
    let (_dir, mut window) = blank();
    (0..9).for_each(|_| window.keys("Up Left"));
    window.keys("Enter Right Right 4");
    window.act([super::driver::key_event("Enter", true)]);
    window.keys("Down Down");
    window.act([super::driver::key_event("Enter", false)]);
    window.keys("Up Backspace 9 Right Enter");
    window.assert_tiles(&["#.~.", "....", "..~."]);
    assert_eq!((window.spawns(), steps(&window)), (vec!["base 2.5 1 up".to_owned()], 4));
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_the_middle_button_pans() {
    let (_dir, mut window) = blank();
    let (at, beside) = (window.pos((3.0, 12.0)), window.pos((4.0, 12.0)));
    window.hover((3.0, 12.0));
    let (unit, phase, source) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move, egui::MouseWheelSource::Wheel);
    window.act([Event::MouseWheel { unit, delta: egui::vec2(0.0, 4.0), phase, source, modifiers: Modifiers::NONE }]);
    assert!(window.pos((3.0, 12.0)).distance(at) < 1.5);
    assert_eq!(window.pos((4.0, 12.0)).x - window.pos((3.0, 12.0)).x, 2.0 * (beside.x - at.x));
    let before = window.pos((3.0, 12.0));
    window.stroke(PointerButton::Middle, Modifiers::NONE, &[(3.0, 12.0), (4.0, 12.0)]);
    assert_eq!((window.pos((3.0, 12.0)) - before, steps(&window)), (egui::vec2(64.0, 0.0), 0));
    window.key("Home");
    assert_eq!(window.pos((3.0, 12.0)), at);
}

#[test]
fn resizing_keeps_the_anchored_side() {
    let (_dir, mut window) = blank();
    window.drag(&[(15.0, 0.0)]);
    window.key("Ctrl+R");
    window.click("Anchor top right");
    window.click("Width");
    window.type_text("5");
    window.key("Enter");
    assert_eq!((window.map().terrain.width(), window.map().terrain.height()), (5, 16));
    window.assert_tiles(&["....#"]);
}

#[test]
fn typing_in_a_field_triggers_no_tool_and_is_one_step() {
    let (_dir, mut window) = blank();
    let tools = window.app().editor.tools.clone();
    window.key("F2");
    for letter in ["F", "E", "4", "Q", "M"] {
        window.act([
            super::driver::key_event(letter, true),
            Event::Text(letter.into()),
            super::driver::key_event(letter, false),
        ]);
    }
    window.type_text(" Żółw Крепость");
    window.key("Enter");
    assert_eq!((window.map().name.as_str(), steps(&window)), ("FE4QM Żółw Крепость", 1));
    assert_eq!(window.app().editor.tools, tools);
    window.assert_tiles(&["................"; 16]);
}

#[test]
fn rules_are_searched_typed_in_seconds_and_reset() {
    let dir = Scratch::new();
    let mut window = Window::blank(&dir);
    window.click("Rules tab");
    window.click("Search the rules");
    window.type_text("Between ENEMIES");
    assert!(!window.shows("Lives"));
    window.click("Spawn interval");
    window.type_text("5s");
    window.key("Enter");
    assert_eq!(window.map().rules.get("spawn_interval"), Some(300));
    assert!(window.shows("Waves (1 changed)") && window.shows("Only the changed ones (1)"));
    window.click("Reset spawn interval to 3 s");
    assert!(window.map().rules.is_empty());
}

#[test]
fn forms_change_waves_mode_and_rules() {
    let (_dir, mut window) = blank();
    window.click("Add a wave of armour tanks");
    window.click("Send wave 2 earlier");
    window.click("Remove wave 2");
    window.click("Mode");
    window.click("Versus");
    window.click("Rules tab");
    window.click("Lives");
    window.type_text("7");
    window.key("Enter");
    let text = window.map().to_ron();
    assert!(text.contains("mode: Versus") && text.contains("rules: (lives: 7)"), "{text}");
    assert!(text.contains("waves: [\n        (tank: Armour, count: 4),\n    ]"), "{text}");
    window.click("Reset lives to 3");
    assert!(window.map().rules.is_empty());
}

#[test]
fn the_history_panel_jumps_to_any_step() {
    let (_dir, mut window) = blank();
    (0..3).for_each(|x| window.drag(&[(x as f32, 0.0)]));
    window.click("History tab");
    window.click("Step 1: Paint brick");
    window.assert_tiles(&["#.."]);
    window.click("Step 3: Paint brick");
    window.assert_tiles(&["###"]);
}

#[test]
fn every_menu_and_dialog_opens_and_then_the_editor_draws_no_frames() {
    let (_dir, mut window) = blank();
    for (menu, item) in [
        ("File", "Quit"),
        ("Edit", "Paste"),
        ("Tools", "Symmetry"),
        ("Level", "Next level"),
        ("View", "Grid"),
        ("Playtest", "Restart"),
        ("Help", "Shortcuts"),
    ] {
        window.click(menu);
        assert!(window.shows(item), "{menu}");
        window.key("Escape");
    }
    for (command, heading) in [
        ("shortcuts", "Brush: B"),
        ("controls", "Player 4 fire"),
        ("resize", "Anchor middle"),
        ("save as", "Folder above"),
    ] {
        window.command(command);
        assert!(window.shows(heading), "{command}");
        window.key("Escape");
    }
    window.command("light theme");
    assert!(window.app().settings.light_theme && !window.app().has_dialog());
    window.app_mut().settings.light_theme = false;
    window.hover((3.0, 3.0));
    window.until(|window| {
        window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay == std::time::Duration::MAX
    });
}

#[test]
fn the_ghost_is_under_the_mouse_when_a_dialog_closes() {
    let dir = Scratch::new();
    let mut window = Window::blank(&dir);
    window.hover((2.0, 13.0));
    window.key("F1");
    window.hover((12.0, 4.0));
    window.key("Escape");
    assert_eq!(window.app().editor.pointer.map(|at| at.cell(32)), Some(tankyard_runtime::Point::new(12, 4)));
}
