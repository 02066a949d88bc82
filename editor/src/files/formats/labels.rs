//! Works out what a tile or an object is from its class, its properties and its names.

use super::kind::Kind;
use super::{Meaning, names};
use std::collections::BTreeMap;
use tankyard_runtime::{Facing, SpawnKind};

/// The properties that say what a thing is, the surest first.
pub const NAMING: [&str; 9] =
    ["tile_type", "tiletype", "spawn_type", "spawn", "type", "class", "kind", "terrain", "name"];
pub const SEAT: [&str; 2] = ["seat", "player"];
const FACING: [&str; 2] = ["facing", "direction"];

/// The kind of a thing that has only a name.
pub fn named(name: &str) -> Kind {
    kind(Some(name), |_| None, &[])
}

/// The class comes first, then the properties, then the `names`. A class that says something else, such as
/// `decoration`, keeps the names from counting. `property` is asked for names in lower case.
pub fn kind<'a>(class: Option<&'a str>, property: impl Fn(&str) -> Option<&'a str>, names: &[&'a str]) -> Kind {
    let mut labels = Vec::from_iter(class);
    let mut meaning = class.and_then(names::meaning);
    // A `wall` may have a property that says of what.
    if meaning.is_none() || (matches!(meaning, Some(Meaning::Tile(_))) && class.is_some_and(names::is_weak)) {
        let values: Vec<_> = NAMING.into_iter().filter_map(&property).collect();
        meaning = values.iter().find_map(|value| names::meaning(value)).or(meaning);
        labels.extend(values);
    }
    if meaning.is_none() && class.is_none_or(names::is_general) {
        meaning = names.iter().find_map(|name| names::meaning(name));
    }
    labels.extend(names);
    labels.retain(|label| !label.is_empty());

    // A legend's numbers are for cells, and must not catch an object that is named `1`.
    let keys = labels.iter().filter(|&&label| Some(label) == class || label.parse::<i64>().is_err());
    let mut keys = keys.map(|label| names::shortened(label));
    let id = keys.next().unwrap_or_default();
    let label = if id.is_empty() { String::new() } else { format!("{id:?}") };
    let mut kind = Kind { id, aliases: keys.collect(), label, meaning, ..Kind::default() };
    // A legend may yet make a spawn of what has no meaning.
    if matches!(meaning, None | Some(Meaning::Spawn(SpawnKind::Player))) {
        let in_label = || {
            let numbered = labels.iter().filter_map(|label| Some((label, names::seat(label)?)));
            let is_seat =
                |label: &str| meaning.is_some() && (names::meaning(label) == meaning || names::is_general(label));
            numbered.filter(|(label, _)| is_seat(label)).map(|(_, seat)| seat).next()
        };
        kind.seat = read(SEAT, &property, |seat| seat.trim().parse().ok(), &mut kind.unread).or_else(in_label);
    }
    if !matches!(meaning, Some(Meaning::Tile(_))) {
        kind.facing = read(FACING, &property, names::facing, &mut kind.unread);
    }
    kind
}

/// As [`kind`], for an object of its own `class`. An `Item` whose type is `wood` is no forest.
pub fn object<'a>(class: Option<&'a str>, property: impl Fn(&str) -> Option<&'a str>, names: &[&'a str]) -> Kind {
    let mut kind = kind(class, property, names);
    if matches!(kind.meaning, Some(Meaning::Tile(_))) && class.is_some_and(is_something_else) {
        kind.meaning = None;
    }
    kind
}

fn is_something_else(class: &str) -> bool {
    names::meaning(class).is_none() && !names::is_general(class)
}

/// The facing that the properties state.
pub fn facing<'a>(property: impl Fn(&str) -> Option<&'a str>) -> Option<Facing> {
    read(FACING, property, names::facing, &mut Vec::new())
}

/// The first of the properties `keys` that `parse` understands. Those before it that it does not are `unread`.
fn read<'a, T>(
    keys: [&str; 2],
    property: impl Fn(&str) -> Option<&'a str>,
    parse: impl Fn(&str) -> Option<T>,
    unread: &mut Vec<String>,
) -> Option<T> {
    for key in keys {
        let Some(value) = property(key).map(names::shortened) else { continue };
        match parse(&value) {
            None => unread.push(format!("{key}={value}")),
            parsed => return parsed,
        }
    }
    None
}

/// The first of the `properties` that [`kind`] does not look at.
pub fn unread<'a>(properties: impl Iterator<Item = &'a String>) -> impl Iterator<Item = String> {
    let is_read = |name: &str| NAMING.contains(&name) || SEAT.contains(&name) || FACING.contains(&name);
    properties.filter(move |name| !is_read(name)).take(32).map(|name| names::shortened(name))
}

/// The kind of an LDtk or Ogmo entity. Where its name says nothing, one of its `tags` may make it a spawn.
pub fn entity(name: &str, properties: &BTreeMap<String, String>, tags: &[String]) -> Kind {
    let mut kind = object(Some(name), |key| properties.get(key).map(String::as_str), &[]);
    let tagged = || {
        let mut meanings = tags.iter().take(32).filter_map(|tag| names::meaning(tag));
        meanings.find(|meaning| matches!(meaning, Meaning::Spawn(_)))
    };
    kind.meaning = kind.meaning.or_else(tagged);
    kind.unread.extend(unread(properties.keys()));
    Kind { optional: true, ..kind }
}
