//! Maps, projects, replays and sprites, drawn from a seed.

use image::{Rgba, RgbaImage};
use std::path::{Path, PathBuf};
use tankyard::base::replaced::Guard;
use tankyard::base::store;
use tankyard::files::export::{self, Plan};
use tankyard::files::formats;
use tankyard::files::project::Project;
use tankyard_runtime::*;

pub struct Inputs {
    pub seed: u64,
    /// Below `target`, so that writes are flushed to a real disk.
    folder: tempfile::TempDir,
}

impl Inputs {
    pub fn new(seed: u64) -> Self {
        Self { seed, folder: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap() }
    }

    /// A path at which there is nothing, in a folder that holds nothing else.
    pub fn vacant(&self, name: &str) -> PathBuf {
        let folder = self.folder.path().join("out");
        _ = std::fs::remove_dir_all(&folder);
        store::create_folder(&folder).unwrap();
        folder.join(name)
    }

    /// Where peers keep their settings.
    pub fn home(&self) -> PathBuf {
        self.kept("home".to_owned(), |folder| store::create_folder(folder).unwrap())
    }

    fn write_map(&self, path: &Path, map: &Map) {
        formats::write(&Guard::new(self.home(), drop), path, map, None, None).unwrap();
    }

    fn kept(&self, name: String, make: impl FnOnce(&Path)) -> PathBuf {
        let path = self.folder.path().join(name);
        if !path.exists() {
            make(&path);
        }
        path
    }

    /// Blocks of random tiles between open streets, with two players, three enemy spawns and a base.
    fn numbered_map(&self, side: usize, number: usize) -> Map {
        let (mut map, mut random) = (tankyard::analysis::starter::map(), Random::new(self.seed, number as u64));
        map.terrain = Terrain::new(side, side).unwrap();
        let (last, tiles) = (side as i32 - 1, map.terrain.bounds().cells(2));
        for at in tiles.points().filter(|at| at.x % 4 != 0 && at.y % 5 != 0 && at.x < last && at.y < last) {
            let tile = if random.chance(60) { random.pick(Tile::ALL) } else { Tile::Brick };
            map.terrain.fill(Rect::square(at * 2, 2), if random.chance(30) { Tile::Grass } else { tile });
        }
        let spawn = |kind, x, y| Spawn::new(kind, Point::new(x, y) * 2);
        map.spawns = [0, last].map(|x| spawn(SpawnKind::Player, x, last)).into();
        map.spawns.extend([0, last / 2, last].map(|x| spawn(SpawnKind::Enemy, x, 0)));
        map.spawns.push(spawn(SpawnKind::Base, last / 2, last));
        map
    }

    pub fn map(&self, side: usize) -> Map {
        self.numbered_map(side, 0)
    }

    /// A map on which a match of `mode` lasts long.
    pub fn arena(&self, side: usize, mode: Mode) -> Map {
        let mut map = self.map(side);
        map.spawns.retain(|spawn| spawn.kind != SpawnKind::Base);
        (map.mode, map.waves) = (mode, vec![Wave { tank: EnemyKind::Basic, count: 9999 }]);
        map.rules.set("lives", 99).unwrap();
        map
    }

    /// [`Inputs::map`] as a file of any format.
    pub fn map_file(&self, side: usize, extension: &str) -> PathBuf {
        self.kept(format!("{side}.{extension}"), |path| self.write_map(path, &self.map(side)))
    }

    pub fn arena_file(&self, side: usize) -> PathBuf {
        self.kept(format!("arena-{side}.ron"), |path| self.write_map(path, &self.arena(side, Mode::Defend)))
    }

    /// A folder of 16x16 maps of any format.
    pub fn maps(&self, count: usize, extension: &str) -> PathBuf {
        self.kept(format!("{count}-{extension}"), |folder| {
            store::create_folder(folder).unwrap();
            for number in 0..count {
                self.write_map(&folder.join(format!("{number}.{extension}")), &self.numbered_map(16, number));
            }
        })
    }

    pub fn pack(&self, levels: usize) -> PathBuf {
        self.kept(format!("{levels}.tankpack"), |path| {
            let plan = Plan::of_project(&Project::open(&self.maps(levels, "ron")).unwrap()).unwrap();
            export::write_pack(&Guard::new(self.home(), drop), path, &plan.into_pack().unwrap()).unwrap();
        })
    }

    /// An expert bot's fight on 16x16.
    pub fn replay(&self, seconds: usize) -> PathBuf {
        self.kept(format!("{seconds}.tankreplay"), |path| {
            let setup = Setup::new(self.arena(16, Mode::Defend));
            let (mut game, mut bot, mut replay) =
                (Game::new(&setup), Bot::new(0, Skill::Expert, 0), Replay::new(setup));
            for _ in 0..seconds as u32 * TICKS_PER_SECOND {
                let input = bot.input(&game);
                replay.record(&mut game, &[input], &[]);
            }
            assert!(!game.is_over(), "the match lasts");
            store::write(path, &replay.to_bytes().unwrap()).unwrap();
        })
    }

    /// A drive among enemies that cannot shoot, with a turn every second.
    pub fn long_replay(&self, minutes: usize) -> PathBuf {
        self.kept(format!("{minutes}-minutes.tankreplay"), |path| {
            let mut map = self.arena(16, Mode::Defend);
            map.rules.set("enemy_bullets", 0).unwrap();
            let (setup, mut random) = (Setup::new(map), Random::new(self.seed, 0));
            let (mut game, mut replay) = (Game::new(&setup), Replay::new(setup));
            for _ in 0..minutes * 60 {
                let input = Input::drive(random.pick(&Facing::ALL));
                for _ in 0..TICKS_PER_SECOND {
                    replay.record(&mut game, &[input], &[]);
                }
            }
            assert!(!game.is_over(), "the match lasts");
            store::write(path, &replay.to_bytes().unwrap()).unwrap();
        })
    }

    /// A folder of shaded discs, 16 to 128 px across, on clear canvases.
    pub fn sprites(&self, count: usize) -> PathBuf {
        self.kept(format!("{count}-sprites"), |folder| {
            store::create_folder(folder).unwrap();
            let mut random = Random::new(self.seed, 0);
            for number in 0..count {
                let (w, h, colour) =
                    (16 + random.below(113), 16 + random.below(113), random.below(1 << 24).to_le_bytes());
                let pixel = |x: u32, y: u32| {
                    let (x, y) = ((2 * x as i32 - w) * 100 / w, (2 * y as i32 - h) * 100 / h);
                    let shade = |channel: u8| (i32::from(channel) * (24 - (x + y) / 30) / 30) as u8;
                    Rgba(if x * x + y * y < 8100 {
                        [shade(colour[0]), shade(colour[1]), shade(colour[2]), 255]
                    } else {
                        [0; 4]
                    })
                };
                RgbaImage::from_fn(w as u32, h as u32, pixel).save(folder.join(format!("{number}.png"))).unwrap();
            }
        })
    }
}
