//! JSON that lists typed rectangles, such as `{"type": "brick", "x": 0, "y": 64, "width": 64, "height": 32}`.
//!
//! Several games keep them under `terrain.regions`, in pixels on a classic field of 64 px tiles. Any other
//! file must say how large a tile is, or the user must.

use super::draft::{CellSize, Draft, Extent, Layer, Object};
use super::kind::Kind;
use super::shape::{Area, Shape, Xy};
use super::{Cell, Meaning, classic, json, labels, limits, names, properties};
use crate::base::words::counted;
use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};
use std::collections::{BTreeMap, BTreeSet};
use tankyard_runtime::{EnemyKind, MapError, Rect, Wave};

/// Room for the most objects that a map may have.
const MOST_BYTES: usize = 4 << 20;
/// The side of a quarter under `terrain.regions`, in pixels.
const REGION_QUARTER: f64 = 32.0;
/// The classic base with its wall, in quarters.
const BASE_WALL: Rect = Rect::new(11, 23, 4, 3);
const WIDTH: [&str; 2] = ["width", "w"];
const HEIGHT: [&str; 2] = ["height", "h"];
const TILE_SIZE: [&str; 6] = ["tilesize", "tile_size", "cellsize", "cell_size", "gridsize", "grid_size"];

/// A JSON object with an `x` and a `y`, in the file's units.
struct Thing {
    kind: Kind,
    at: Xy,
    size: Option<Xy>,
}

impl Thing {
    /// A rectangle that has a type is terrain even while that type is unknown.
    fn is_terrain(&self) -> bool {
        matches!(self.kind.meaning, Some(Meaning::Tile(_))) || (self.kind.meaning.is_none() && !self.kind.optional)
    }
}

/// The draft of `text`, or `None` if it lists no terrain.
pub fn read(text: &str) -> Result<Option<Draft>> {
    let has_positions = ["\"x\"", "\"X\"", "\"regions\""].iter().any(|key| text.contains(key));
    if !has_positions {
        return Ok(None);
    }
    ensure!(text.len() <= MOST_BYTES, "it is over the limit of {} MiB for a list of rectangles", MOST_BYTES >> 20);
    let mut root: Value = json::parse_any(text)?;
    let has_regions = root.pointer("/terrain/regions").is_some_and(Value::is_array);
    let enemies = root.pointer_mut("/spawn/enemy/list").map(Value::take).unwrap_or_default();
    let mut search = Search::default();
    search.visit(&root, &mut Vec::new())?;
    let Search { things, unread, .. } = search;
    if !has_regions && !things.iter().any(Thing::is_terrain) {
        return Ok(None);
    }

    let mut settings = root.as_object().map(plain_values).unwrap_or_default();
    let (mut draft, unit) = field(&mut settings, &things, has_regions)?;
    properties::apply(&mut draft, &settings)?;
    if let Some(enemies) = enemies.as_array() {
        add_waves(&mut draft, enemies)?;
    }
    draft.warn_left_out("what has no position", BTreeSet::from_iter(unread).iter().map(|name| format!("`{name}`")));

    let mut widened = 0;
    let objects = things.into_iter().map(|thing| {
        let (is_terrain, at) = (thing.is_terrain(), (thing.at.0 / unit, thing.at.1 / unit));
        let Some((w, h)) = thing.size else { return Object::new(thing.kind, Shape::Point(at)) };
        let mut area = Area::new(at, (w / unit, h / unit));
        if has_regions && is_terrain {
            // These games break bricks into smaller pieces than a map holds.
            let (x, y) = (area.x.floor(), area.y.floor());
            let whole = Area::new((x, y), ((area.x + area.w).ceil() - x, (area.y + area.h).ceil() - y));
            widened += usize::from(std::mem::replace(&mut area, whole) != whole);
        }
        Object::new(thing.kind, Shape::Rectangle(area))
    });
    let objects: Vec<_> = objects.collect();
    let is_by_base = |object: &Object| object.shape.bounds().reaches(BASE_WALL);
    if has_regions && !objects.iter().any(is_by_base) {
        draft.warnings.push("its game builds a wall round the base, which the file and so the map lack".to_owned());
    }
    draft.layers.push(Layer::Objects(objects));
    if widened > 0 {
        draft.warnings.push(format!("widened {} to whole quarters", counted(widened, "rectangle")));
    }
    Ok(Some(draft))
}

/// The texts, numbers and flags of `object`, by their keys in lower case.
fn plain_values(object: &Map<String, Value>) -> BTreeMap<String, String> {
    let plain = object.iter().filter_map(|(key, value)| match value {
        Value::String(text) => Some((key, text.clone())),
        Value::Number(_) | Value::Bool(_) => Some((key, value.to_string())),
        _ => None,
    });
    plain.map(|(key, value)| (key.to_lowercase(), value)).collect()
}

/// Removes the first of `keys` that `values` has, and gives its number.
fn take_number(values: &mut BTreeMap<String, String>, keys: &[&str]) -> Result<Option<f64>> {
    let Some((key, value)) = keys.iter().find_map(|&key| values.remove_entry(key)) else { return Ok(None) };
    let number = value.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.map(Some).with_context(|| format!("`{key}` cannot be {:?}", names::shortened(&value)))
}

/// Finds the things at any depth.
#[derive(Default)]
struct Search {
    things: Vec<Thing>,
    /// The keys of the lists of terrain, without their digits.
    lists: BTreeSet<String>,
    /// The outermost keys of what holds no thing.
    unread: Vec<String>,
}

impl Search {
    /// `path` is the keys that lead to `value`.
    fn visit<'a>(&mut self, value: &'a Value, path: &mut Vec<&'a str>) -> Result<()> {
        match value {
            Value::Array(items) => {
                let mut has_terrain = false;
                for (item, number) in items.iter().zip(1..) {
                    let place = || format!("item {number} of `{}`", names::shortened(&path.join(".")));
                    match thing(item, path).with_context(place)? {
                        Some(thing) => {
                            has_terrain |= thing.is_terrain();
                            self.add(thing)?;
                        }
                        None => self.visit(item, path)?,
                    }
                }
                let name = || path.last().unwrap_or(&"").replace(|c: char| c.is_ascii_digit(), "");
                ensure!(
                    !has_terrain || self.lists.insert(name()),
                    "it has several lists of rectangles like `{}`, which may be levels or layers: give each level a file",
                    names::shortened(&path.join("."))
                );
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    let (things, unread) = (self.things.len(), self.unread.len());
                    path.push(key);
                    match thing(field, path).with_context(|| format!("`{}`", names::shortened(key)))? {
                        Some(thing) => self.add(thing)?,
                        None => self.visit(field, path)?,
                    }
                    // The plain values at the top are the map's properties.
                    let is_property = path.len() == 1 && !field.is_array() && !field.is_object();
                    if self.things.len() == things && !is_property && !is_empty(field) {
                        self.unread.truncate(unread);
                        self.unread.push(names::shortened(key));
                    }
                    path.pop();
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, thing: Thing) -> Result<()> {
        self.things.push(thing);
        limits::check(self.things.len(), limits::OBJECTS, "objects")
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.values().all(is_empty),
        value => value.is_null(),
    }
}

/// `value` as a thing, if it has a position. Without a type of its own, it goes by the keys in `path`.
fn thing(value: &Value, path: &[&str]) -> Result<Option<Thing>> {
    let Some(mut values) = value.as_object().map(plain_values) else { return Ok(None) };
    if !values.contains_key("x") && !values.contains_key("y") {
        return Ok(None);
    }
    let mut number = |keys: &[&str]| take_number(&mut values, keys);
    let at = number(&["x"])?.zip(number(&["y"])?).context("it needs both `x` and `y`")?;
    let side = number(&["size"])?;
    let size = number(&WIDTH)?.or(side).zip(number(&HEIGHT)?.or(side));
    ensure!(size.is_none_or(|(w, h)| w >= 0.0 && h >= 0.0), "its size is negative");

    let class = ["type", "kind"]
        .into_iter()
        .find_map(|key| values.get(key))
        .map(String::as_str)
        .filter(|class| !class.is_empty());
    let keys: Vec<_> = path.iter().rev().copied().collect();
    let mut kind = labels::kind(class, |key| values.get(key).map(String::as_str), &keys);
    // In a list of `enemies`, any type is a type of enemy.
    let listed_as = || keys.iter().find_map(|key| names::meaning(key)).filter(|it| matches!(it, Meaning::Spawn(_)));
    kind.meaning = listed_as().filter(|_| !matches!(kind.meaning, Some(Meaning::Spawn(_)))).or(kind.meaning);
    kind.optional = class.is_none() || size.is_none();
    kind.unread.extend(labels::unread(values.keys()));
    Ok(Some(Thing { kind, at, size }))
}

/// An empty draft of the field, and the side of its cell in the file's units. Takes what it reads from `settings`.
fn field(settings: &mut BTreeMap<String, String>, things: &[Thing], has_regions: bool) -> Result<(Draft, f64)> {
    let size = take_number(settings, &WIDTH)?.zip(take_number(settings, &HEIGHT)?);
    let tile = take_number(settings, &TILE_SIZE)?.filter(|&tile| tile > 0.0);
    let terrain = || things.iter().filter(|thing| thing.is_terrain());
    let (unit, cell) = if has_regions && tile.is_none() {
        (REGION_QUARTER, CellSize::Stated(Cell::Quarter))
    } else {
        let step = common_step(terrain().flat_map(|thing| {
            let (w, h) = thing.size.unwrap_or_default();
            [thing.at.0, thing.at.1, w, h]
        }))?;
        // A file that counts in tiles may still say how large it draws them.
        match tile.filter(|tile| (2.0 * step % tile) == 0.0) {
            Some(tile) => (tile, CellSize::Usual(Cell::Tile)),
            None => (step, CellSize::Units(step)),
        }
    };

    let holds_all = |&(width, height): &Xy| terrain().all(|thing| thing.at.0 < width && thing.at.1 < height);
    let in_tiles = size.zip(tile).map(|((width, height), tile)| (width * tile, height * tile));
    let extent = match size.filter(holds_all).or(in_tiles.filter(holds_all)).or(size) {
        Some((width, height)) => Extent::Fixed((width / unit).ceil() as usize, (height / unit).ceil() as usize),
        None if cell == CellSize::Stated(Cell::Quarter) => Extent::Fixed(classic::SIDE, classic::SIDE),
        None => Extent::UsedFromOrigin,
    };
    let mut draft = Draft { cell, ..Draft::new(extent)? };
    if extent == Extent::UsedFromOrigin {
        draft.warnings.push("it states no `width` and `height`, so the map ends at the last rectangle".to_owned());
    }
    Ok((draft, unit))
}

/// The largest whole or half number of which all `numbers` are multiples.
fn common_step(numbers: impl Iterator<Item = f64>) -> Result<f64> {
    let mut step = 0.0;
    for number in numbers {
        ensure!(number % 0.5 == 0.0, "its rectangles lie on no grid: one has the measure {number}");
        let mut rest = number.abs();
        while rest > 0.0 {
            (step, rest) = (rest, step % rest);
        }
    }
    Ok(if step > 0.0 { step } else { 1.0 })
}

/// Reads `spawn.enemy.list`, which has the `tier` of each tank, from `a` to `d`.
fn add_waves(draft: &mut Draft, enemies: &[Value]) -> Result<()> {
    const TIERS: [(&str, EnemyKind); 4] =
        [("a", EnemyKind::Basic), ("b", EnemyKind::Fast), ("c", EnemyKind::Power), ("d", EnemyKind::Armour)];
    let waves = &mut draft.details.waves;
    for (enemy, number) in enemies.iter().zip(1..) {
        let tier = enemy["tier"].as_str().unwrap_or_default();
        let tank = TIERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(tier)).map(|&(_, tank)| tank);
        let tank = tank.with_context(|| format!("item {number} of `spawn.enemy.list` needs a `tier` from a to d"))?;
        match waves.last_mut() {
            Some(last) if last.tank == tank && last.count < u16::MAX => last.count += 1,
            _ => waves.push(Wave { tank, count: 1 }),
        }
        ensure!(waves.len() <= tankyard_runtime::Map::MAX_WAVES, MapError::TooManyWaves);
    }
    if enemies.iter().any(|enemy| enemy["drop"] == true) {
        draft.warnings.push("left out which enemies drop a pickup; the rules choose them".to_owned());
    }
    Ok(())
}
