//! Writes the one canonical form of a map file, in which a small edit is a small diff.

use super::read::SPLIT;
use crate::text::quote;
use crate::{Facing, Map, Mode, SpawnKind};

impl Map {
    /// The text of this map's file.
    pub fn to_ron(&self) -> String {
        let comments: String = self.comments.iter().flat_map(|comment| [comment, "\n"]).collect();
        comments + &self.to_ron_without_comments()
    }

    /// The text of this map as other people get it, in a pack or a replay.
    pub fn to_ron_without_comments(&self) -> String {
        let mut out = format!("Map(\n    format: {},\n", Self::FORMAT);
        for (field, value) in [("name", &self.name), ("author", &self.author), ("notes", &self.notes)] {
            if !value.is_empty() {
                out += &format!("    {field}: {},\n", quote(value));
            }
        }
        if self.mode != Mode::default() {
            out += &format!("    mode: {:?},\n", self.mode);
        }

        let (mut rows, mut split) = (Vec::new(), Vec::new());
        for y in 0..self.terrain.height() {
            let row = (0..self.terrain.width()).map(|x| {
                let quarters = self.terrain.quarters(x, y).map(|tile| tile.info().symbol);
                if quarters == [quarters[0]; 4] {
                    return quarters[0];
                }
                split.push(format!("({x}, {y}): \"{}\"", String::from_iter(quarters)));
                SPLIT
            });
            rows.push(format!("\"{}\"", row.collect::<String>()));
        }
        let spawns = self.spawns.iter().map(|spawn| {
            let (x, y) = spawn.tiles();
            let plain_base = spawn.kind == SpawnKind::Base && spawn.facing == Facing::Up;
            let facing = if plain_base { String::new() } else { format!(", facing: {:?}", spawn.facing) };
            format!("(kind: {:?}, at: ({x}, {y}){facing})", spawn.kind)
        });
        let waves = self.waves.iter().map(|wave| format!("(tank: {:?}, count: {})", wave.tank, wave.count));

        // Empty lists keep their brackets on lines of their own, so the first entry adds one line.
        list(&mut out, "tiles: [", rows, "]");
        list(&mut out, "split: {", split, "}");
        list(&mut out, "spawns: [", spawns, "]");
        list(&mut out, "waves: [", waves, "]");
        if !self.rules.is_empty() {
            out += &format!("    rules: {},\n", self.rules);
        }
        out + ")\n"
    }
}

fn list(out: &mut String, open: &str, items: impl IntoIterator<Item = String>, close: &str) {
    out.extend(["    ", open, "\n"]);
    for item in items {
        out.extend(["        ", &item, ",\n"]);
    }
    out.extend(["    ", close, ",\n"]);
}
