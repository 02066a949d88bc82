//! A match in progress does not touch the heap. This is a binary of its own because it replaces the allocator.

use tankyard_runtime::{Bot, Game, Inputs, Map, Scene, Setup, Skill};

fn starter(seats: usize, seed: u64) -> Setup {
    let mut setup = Setup::new(Map::from_ron(include_str!("../../maps/examples/starter.ron")).unwrap());
    (setup.seats, setup.seed, setup.rules.carrier_interval) = (seats, seed, 1);
    setup
}

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

#[test]
fn neither_a_tick_nor_a_bot_allocates_after_the_first_tick() {
    for seed in 0..40 {
        let seats = 1 + seed as usize % 4;
        let mut game = Game::new(&starter(seats, seed));
        let mut bots: Vec<_> = (0..seats).map(|seat| Bot::new(seat, Skill::ALL[seed as usize % 3], seed)).collect();
        let mut tick = |game: &mut Game| {
            let mut inputs = Inputs::default();
            for bot in bots.iter_mut() {
                inputs[bot.seat()] = bot.input(game);
            }
            game.step(&inputs);
        };
        assert!(allocations(|| tick(&mut game)) > 0, "a bot's first plan makes room for all later ones");
        let whole_match = || {
            while !game.is_over() {
                tick(&mut game);
            }
        };
        assert_eq!(allocations(whole_match), 0, "seed {seed}");
    }
}

#[test]
fn a_scene_that_is_kept_stops_allocating() {
    let (mut game, mut scene) = (Game::new(&starter(1, 0)), Scene::default());
    let mut again = game.clone();
    let mut show = |game: &mut Game| {
        while !game.is_over() {
            game.step(&[]);
            game.scene(&mut scene);
        }
    };
    show(&mut again);
    assert_eq!(allocations(|| show(&mut game)), 0);
}
