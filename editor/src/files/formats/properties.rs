//! A map's details as named text values, the form in which other editors keep them.

use super::draft::{CellSize, Draft};
use super::{Cell, names};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use tankyard_runtime::{EnemyKind, Map, MapError, Mode, Overrides, Wave, text};

/// Everything about `map` but its terrain and spawns.
pub fn of(map: &Map, cell: Cell) -> Vec<(&'static str, String)> {
    let waves: Vec<_> = map.waves.iter().map(|wave| format!("{}*{}", wave.count, wave.tank.name())).collect();
    let rules: Vec<_> = map.rules.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let all = [
        ("author", map.author.clone()),
        ("cell", cell.name().to_owned()),
        ("mode", map.mode.name().to_owned()),
        ("name", map.name.clone()),
        ("notes", map.notes.clone()),
        ("ron_comments", map.comments.join("\n")),
        ("rules", rules.join(", ")),
        ("waves", waves.join(", ")),
    ];
    all.into_iter().filter(|(_, value)| !value.is_empty()).collect()
}

/// Reads what [`of`] writes, and waves given as `enemy_basic = 18`. The names are in lower case.
pub fn apply(draft: &mut Draft, properties: &BTreeMap<String, String>) -> Result<()> {
    let stated = |cell: &Cell| properties.get("cell").is_some_and(|name| cell.name().eq_ignore_ascii_case(name.trim()));
    let cell = Cell::ALL.into_iter().find(stated);
    if let Some(cell) = cell {
        (draft.cell, draft.implies) = (CellSize::Stated(cell), false);
    }
    let (mut unused, mut counted) = (Vec::new(), Vec::new());
    for (name, value) in properties.iter().filter(|(name, _)| cell.is_none() || *name != "cell") {
        match set(&mut draft.details, &mut counted, name, value) {
            Ok(true) => {}
            // A map that states `cell` is meant for Tankyard, so this is a mistake. Another game's map may use the
            // name for something else.
            Err(error) if cell.is_some() => bail!("the property `{name}`: {error}"),
            Err(error) => unused.push(format!("`{name}` ({error})")),
            Ok(false) => unused.push(format!("`{}`", names::shortened(name))),
        }
    }
    // Properties have no order, so the weaker tanks come first.
    counted.sort_by_key(|wave| wave.tank as u8);
    draft.details.waves.extend(counted.into_iter().filter(|wave| wave.count > 0));
    draft.warn_left_out("properties of the map", unused);
    Ok(())
}

/// Gives whether `name` is known.
fn set(map: &mut Map, counted: &mut Vec<Wave>, name: &str, value: &str) -> Result<bool> {
    let items = || value.split([',', '\n']).map(str::trim).filter(|item| !item.is_empty());
    match name {
        "name" => map.name = value.to_owned(),
        "author" => map.author = value.to_owned(),
        "notes" => map.notes = value.to_owned(),
        "mode" => {
            let mode = Mode::ALL.iter().find(|mode| mode.name().eq_ignore_ascii_case(value.trim()));
            map.mode = *mode.with_context(|| format!("{:?} is not a mode", names::shortened(value)))?;
        }
        "waves" => map.waves = waves(items())?,
        "rules" => map.rules = rules(items())?,
        "ron_comments" => map.comments = comments(map, value)?,
        _ => {
            let kind = name.strip_prefix("enemy").map(|kind| kind.trim_start_matches(['_', '-', ' ']));
            let Some(tank) = kind.and_then(names::tank) else { return Ok(false) };
            counted
                .push(Wave { tank, count: value.trim().parse().ok().context("it must be a number from 0 to 65535")? });
        }
    }
    Ok(true)
}

/// Reads waves that are each written as `18*basic`, or as `basic` for one tank.
pub fn waves<'a>(items: impl Iterator<Item = &'a str>) -> Result<Vec<Wave>> {
    let wave = |item: &str| {
        let (count, tank) = item.split_once('*').unwrap_or(("1", item));
        let wave = count.trim().parse().ok().zip(names::tank(tank)).map(|(count, tank)| Wave { tank, count });
        wave.with_context(|| {
            let tanks: Vec<_> = EnemyKind::ALL.iter().map(|tank| tank.name()).collect();
            format!("{:?} is not a wave such as 18*basic; the tanks are {}", names::shortened(item), tanks.join(", "))
        })
    };
    let waves = items.take(Map::MAX_WAVES + 1).map(wave).collect::<Result<Vec<_>>>()?;
    ensure!(waves.len() <= Map::MAX_WAVES, MapError::TooManyWaves);
    Ok(waves)
}

fn rules<'a>(items: impl Iterator<Item = &'a str>) -> Result<Overrides> {
    let mut rules = Overrides::default();
    for item in items {
        let rule =
            item.split_once(['=', ':']).and_then(|(name, value)| Some((name.trim(), value.trim().parse().ok()?)));
        let (name, value) =
            rule.with_context(|| format!("{:?} is not a rule such as lives=5", names::shortened(item)))?;
        rules.set(name, value)?;
    }
    Ok(rules)
}

/// Comments go into a map file as they are, so they must be nothing but comments.
fn comments(map: &Map, value: &str) -> Result<Vec<String>> {
    ensure!(value.len() <= Map::MAX_BYTES, MapError::TooLong);
    let mut trial = Map::new(map.terrain.clone());
    trial.comments = text::comments(value);
    let valid =
        Map::from_ron(&format!("{value}\n{}", Map::new(map.terrain.clone()).to_ron())).is_ok_and(|read| read == trial);
    ensure!(valid, "each line must start with //");
    Ok(trial.comments)
}
