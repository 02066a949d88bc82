//! Loads a pack and plays it level by level, as a game would, with a bot in place of the keyboard.
//!
//! `cargo run -p tankyard-runtime --example play_pack -- game.tankpack`

use std::error::Error;
use tankyard_runtime::{Bot, Campaign, EventKind, Game, Outcome, Pack, Progress, Scene, Skill};

fn main() -> Result<(), Box<dyn Error>> {
    let pack = Pack::open(std::env::args_os().nth(1).ok_or("usage: play_pack FILE.tankpack")?)?;
    // A game decodes `pack.pages`, which are PNG files, into its textures here.
    let sheet = pack.sheet();
    let mut campaign = Campaign::new(pack.levels, 0, 1, 0).ok_or("the pack has no level")?;
    let mut scene = Scene::default();

    loop {
        let setup = campaign.setup();
        let mut game = Game::new(&setup);
        let mut bots: Vec<_> = (0..setup.seats).map(|seat| Bot::new(seat, Skill::Expert, setup.seed)).collect();
        let (mut explosions, mut quads) = (0, 0);

        while !game.is_over() && game.tick() < Bot::MATCH_TICKS {
            // A game gets these from a `Controller` a seat, and the number of ticks from a `Pacer`.
            let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&game)).collect();
            for event in game.step(&inputs) {
                if let EventKind::Destroyed { .. } = event.kind {
                    explosions += 1; // Play a sound at `event.at`.
                }
            }

            game.scene(&mut scene);
            scene.draw(scene.bounds(), |draw| {
                if let Some(_quad) = sheet.quad(&draw) {
                    quads += 1; // Copy the quad from its page to the screen.
                }
            });
        }

        let (name, outcome, tick, hash) = (&setup.map.name, game.outcome(), game.tick(), game.hash());
        println!("{name:?}: {} at tick {tick}, hash {hash:016x}", outcome.name());
        println!("  {explosions} explosions heard, {quads} quads drawn");
        if outcome == Outcome::Playing || campaign.finish(&game) != Progress::NextLevel {
            return Ok(());
        }
    }
}
