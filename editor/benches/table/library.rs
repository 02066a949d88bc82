//! Calls that a game makes on the runtime, and that the editor makes between frames.

use crate::inputs::Inputs;
use crate::rows::*;
use std::sync::atomic::AtomicBool;
use tankyard::analysis::balance::{Plan, rate};
use tankyard::analysis::check;
use tankyard::base::progress::SILENT;
use tankyard::edit::workspace::Workspace;
use tankyard::files::formats;
use tankyard::graphics::atlas::{Atlas, Output, Settings, Sprites};
use tankyard::play::playtest::Playtest;
use tankyard_runtime::*;

/// Plays `ticks` with an expert bot in every seat, and starts again whenever a match ends.
fn bots_play(setup: &Setup, ticks: u32) {
    let start =
        || (Game::new(setup), (0..setup.seats).map(|seat| Bot::new(seat, Skill::Expert, 0)).collect::<Vec<_>>());
    let (mut game, mut bots) = start();
    for _ in 0..ticks {
        let inputs: tankyard_runtime::Inputs =
            std::array::from_fn(|seat| bots.get_mut(seat).map_or(Input::IDLE, |bot| bot.input(&game)));
        game.step(&inputs);
        if game.is_over() {
            (game, bots) = start();
        }
    }
}

pub fn time(table: &Table, inputs: &Inputs) {
    let on_map = |job: &str, work: &dyn Fn(&Map)| {
        table.row(job, MAP, |side| {
            let map = inputs.map(side);
            usually(|| work(&map))
        });
    };
    for extension in ["ron", "tmx", "tmj", "csv"] {
        table.row(&format!("Read a .{extension} map"), MAP, |side| {
            let file = inputs.map_file(side, extension);
            usually(|| formats::read(&file, &Default::default()).unwrap())
        });
    }
    on_map("Write a map's text", &|map| _ = std::hint::black_box(map.to_ron()));
    for mode in [Mode::Defend, Mode::Versus] {
        table.row(&format!("Check a `{mode:?}` map with a sealed pen"), MAP, |side| {
            // Ground that is cut off calls for further searches, and by chance only large maps would have any.
            let mut map = inputs.map(side);
            map.mode = mode;
            map.terrain.fill(Rect::new(5, 6, 3, 3) * 2, Tile::Steel);
            map.terrain.fill(Rect::new(6, 7, 1, 1) * 2, Tile::Grass);
            let level = Level::new("", map, &Overrides::default());
            usually(|| check::check(&level))
        });
    }
    on_map("Routes and firing lanes", &|map| _ = std::hint::black_box((check::routes(map), check::firing_lanes(map))));
    table.row("Open a pack and start a level", LEVELS, |levels| {
        let file = inputs.pack(levels);
        usually(|| Game::new(&Pack::open(&file).unwrap().levels[0].setup()))
    });
    table.row("Look for changes to an open project", LEVELS, |levels| {
        let (mut workspace, _) = Workspace::open(&inputs.maps(levels, "ron"), &Default::default()).unwrap();
        usually(|| workspace.sync())
    });
    for &mode in Mode::ALL {
        table.row(&format!("A minute of `{mode:?}` with bots"), MAP, |side| {
            let setup = Setup::new(inputs.arena(side, mode));
            usually(|| bots_play(&setup, 60 * TICKS_PER_SECOND))
        });
    }
    table.row("A match's scene, drawn whole", MAP, |side| {
        let (game, mut scene) = (Game::new(&Setup::new(inputs.map(side))), Scene::default());
        usually(|| {
            game.scene(&mut scene);
            scene.draw(scene.bounds(), |draw| _ = std::hint::black_box(draw));
        })
    });
    table.row("Open and verify a replay", SECONDS, |seconds| {
        let file = inputs.replay(seconds);
        usually(|| Replay::open(&file).unwrap().verify().unwrap())
    });
    table.row("Seek in a replay", SECONDS, |seconds| {
        let (mut playtest, mut random) =
            (Playtest::of_replay(Replay::open(inputs.replay(seconds)).unwrap()), Random::new(0, 0));
        usually(|| playtest.seek(random.below(playtest.timeline.replay().ticks() as i32) as u32))
    });
    for (threads, job) in [(1, "Rate a level on one thread"), (2, "Rate a level on two threads")] {
        table.row(job, MATCHES, |matches| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let (setup, plan) = (Setup::new(inputs.map(16)), Plan { matches: matches as u32, ..Plan::default() });
            usually(|| pool.install(|| rate(&setup, &plan, &AtomicBool::new(false), |_| {})))
        });
    }
    table.row("Lay out and compress an atlas", SPRITES, |count| {
        let sprites = Sprites::read(&inputs.sprites(count), SILENT).unwrap();
        usually(|| Output::new(&Atlas::pack(&sprites, &Settings::default(), SILENT).unwrap(), SILENT))
    });
}
