//! Which enemies of the waves arrive where. For reach it only matters whether an enemy drives.

use tankyard_runtime::{Map, Rules, SpawnKind};

/// All of the waves' enemies that drive, or all of the turrets, which stay on their spawns.
pub struct Group {
    pub drives: bool,
    /// The place of its first enemy in the order of arrival, from 0.
    pub first: usize,
    pub has_carrier: bool,
    /// For each enemy spawn, whether one of the group arrives there if no spawn is ever blocked.
    pub is_due_at: Vec<bool>,
}

impl Group {
    pub fn all(map: &Map, rules: &Rules) -> Vec<Self> {
        let spawns = map.spawns_of(SpawnKind::Enemy).count();
        let (mut groups, mut first) = (Vec::<Self>::new(), 0);
        for wave in map.waves.iter().filter(|wave| wave.count > 0) {
            let (drives, end) = (wave.tank.drives(rules), first + usize::from(wave.count));
            let index = groups.iter().position(|group| group.drives == drives).unwrap_or_else(|| {
                groups.push(Self { drives, first, has_carrier: false, is_due_at: vec![false; spawns] });
                groups.len() - 1
            });
            let group = &mut groups[index];
            group.has_carrier |= rules.carriers_among(end as u32) > rules.carriers_among(first as u32);
            // The spawns take turns.
            for enemy in (first..end).take(spawns) {
                group.is_due_at[enemy % spawns] = true;
            }
            first = end;
        }
        groups
    }
}
