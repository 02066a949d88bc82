//! The names that people give to tiles, spawns and tanks.

use super::Meaning;
use tankyard_runtime::{EnemyKind, Facing, SpawnKind, Tile};

/// No longer name has a meaning.
const LONGEST: usize = 64;

/// Synonyms, beside each meaning's own name.
const SYNONYMS: &[(Meaning, &[&str])] = &[
    (Meaning::Tile(Tile::Grass), &["empty", "none", "road", "dirt"]),
    (Meaning::Tile(Tile::Ice), &["snow", "slippery"]),
    (Meaning::Tile(Tile::Water), &["river", "lake", "sea", "pond"]),
    (Meaning::Tile(Tile::Steel), &["metal", "iron", "concrete", "stone"]),
    (Meaning::Tile(Tile::Forest), &["bush", "bushes", "tree", "wood", "jungle", "foliage"]),
    (Meaning::Spawn(SpawnKind::Player), &["hero"]),
    (Meaning::Spawn(SpawnKind::Enemy), &["enemies", "bot", "foe"]),
    (Meaning::Spawn(SpawnKind::Base), &["eagle", "hq", "headquarter", "flag", "home"]),
];

/// Words that give way to another in the same name: `steel_wall` is steel, and `enemy_armor` an enemy.
const WEAK: &[(Tile, &[&str])] =
    &[(Tile::Steel, &["armor", "armour"]), (Tile::Brick, &["wall"]), (Tile::Grass, &["ground", "floor"])];

/// Words that say nothing about what a thing is.
const FILLER: &[&str] =
    &["spawn", "spawner", "spawnpoint", "start", "point", "pos", "position", "tile", "block", "terrain", "tank"];

/// Classes that say nothing either. They are not filler, since a `BaseEntity` is no base.
const GENERAL: &[&str] =
    &["entity", "entities", "object", "actor", "unit", "character", "marker", "sprite", "thing", "obstacle", "solid"];

/// The words and numbers of `PlayerSpawn_2`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in name.chars() {
        if (last.is_lowercase() && c.is_uppercase()) || last.is_ascii_digit() != c.is_ascii_digit() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        last = c;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

fn is(word: &str, known: &str) -> bool {
    word == known || word.strip_suffix('s') == Some(known)
}

fn strong(word: &str) -> Option<Meaning> {
    let own = Meaning::all().find(|&meaning| meaning != Meaning::Skip && is(word, meaning.name()));
    own.or_else(|| Some(SYNONYMS.iter().find(|(_, names)| names.iter().any(|known| is(word, known)))?.0))
}

fn weak(word: &str) -> Option<Meaning> {
    Some(Meaning::Tile(WEAK.iter().find(|(_, names)| names.iter().any(|known| is(word, known)))?.0))
}

fn is_filler(word: &str) -> bool {
    FILLER.iter().any(|known| is(word, known)) || word.parse::<u32>().is_ok() || tank(word).is_some()
}

/// Whether `name`, like `SpawnPoint` or `entity_2`, leaves open what a thing is.
pub fn is_general(name: &str) -> bool {
    name.len() <= LONGEST
        && words(name).iter().all(|word| is_filler(word) || GENERAL.iter().any(|known| is(word, known)))
}

/// Whether the meaning of `name`, like that of `wall`, gives way to a more exact one.
pub fn is_weak(name: &str) -> bool {
    strong(name).is_none() && words(&shortened(name)).iter().all(|word| strong(word).is_none())
}

/// What `name` means. Every word must be known, so that `base_destroyed` is not taken for a base.
pub fn meaning(name: &str) -> Option<Meaning> {
    if name.len() > LONGEST {
        return None;
    }
    // Most names are one plain word. Odd capitals, as in `bRICK`, look like the start of another.
    strong(name).or_else(|| meaning_of(&words(name))).or_else(|| meaning_of(&words(&name.to_lowercase())))
}

fn meaning_of(words: &[String]) -> Option<Meaning> {
    let (mut strongs, mut weaks) = (Vec::new(), Vec::new());
    for word in words {
        if let Some(meaning) = strong(word) {
            strongs.push(meaning);
        } else if let Some(meaning) = weak(word) {
            weaks.push(meaning);
        } else if !is_filler(word) {
            return None;
        }
    }
    strongs.dedup();
    let [player, base] = [SpawnKind::Player, SpawnKind::Base].map(Meaning::Spawn);
    let [brick, steel] = [Tile::Brick, Tile::Steel].map(Meaning::Tile);
    match strongs[..] {
        [] if weaks.contains(&steel) => Some(steel),
        [] => weaks.first().copied(),
        // A `base_wall` is neither plainly a base nor plainly a wall.
        [Meaning::Spawn(_)] if weaks.contains(&brick) => None,
        [meaning] => Some(meaning),
        [first, second] if (first, second) == (player, base) => Some(base),
        _ => None,
    }
}

/// As much of `name` as a message or a legend needs.
pub fn shortened(name: &str) -> String {
    name.chars().take(LONGEST).collect()
}

/// The seat in `player_spawn_2`.
pub fn seat(name: &str) -> Option<u32> {
    words(&shortened(name)).iter().find_map(|word| word.parse().ok())
}

/// The kind of enemy that `name` is.
pub fn tank(name: &str) -> Option<EnemyKind> {
    let name = name.trim().to_lowercase().replace("armor", "armour");
    EnemyKind::ALL.iter().copied().find(|kind| kind.name() == name)
}

/// The direction that `name` is, by the screen or by the compass.
pub fn facing(name: &str) -> Option<Facing> {
    let name = name.trim().to_lowercase();
    let mut facings = Facing::ALL.into_iter().zip(["north", "east", "south", "west"]);
    facings.find(|(facing, compass)| name == facing.name() || name == *compass).map(|(facing, _)| facing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_any_case_and_with_synonyms() {
        let cases = "Wall=brick walls=brick bRICK=brick RIVER=water bush=forest Eagle=base armor=steel SteelWall=steel \
            armor_wall=steel enemy_armor=enemy player_spawn_2=player PlayerStart=player player_base=base ice_floor=ice";
        for (name, expected) in cases.split_whitespace().filter_map(|case| case.split_once('=')) {
            assert_eq!(meaning(name).map(Meaning::name), Some(expected), "{name}");
        }
    }

    #[test]
    fn a_name_with_an_unknown_or_clashing_word_has_no_meaning() {
        for name in ["", "spawn", "7", "lava", "BASE_DESTROYED", "ice_water", "base_wall", "skip"] {
            assert_eq!(meaning(name), None, "{name}");
        }
    }
}
