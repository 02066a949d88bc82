//! What a level's place in a project or pack means for its checks.

use tankyard_runtime::{Map, Rules, Standing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub(super) has_next: bool,
    /// The most stars that a player can bring from earlier levels.
    stars_brought: u32,
}

impl Place {
    /// The place of a level that is played by itself.
    pub const ALONE: Self = Self { has_next: false, stars_brought: 0 };

    /// The place of each of `count` levels, in the order of play. `level` gives the map and the rules at an
    /// index, or `None` if they cannot be read. It is called only while the answer can still matter.
    pub fn of_each<'a>(count: usize, level: impl Fn(usize) -> Option<(&'a Map, Rules)>) -> Vec<Self> {
        let (mut places, mut stars_brought) = (Vec::with_capacity(count), 0);
        for index in 0..count {
            let place = Self { has_next: index + 1 < count, stars_brought };
            places.push(place);
            if stars_brought < Standing::MAX_STARS
                && let Some((map, rules)) = level(index).filter(|(map, _)| !map.mode.is_contest())
            {
                stars_brought = place.most_stars_in(map, &rules);
            }
        }
        places
    }

    /// The most stars that a player can have on a level at this place, if every carrier drops one.
    pub(super) fn most_stars_in(self, map: &Map, rules: &Rules) -> u32 {
        // Nothing is carried into a contest, or out of one.
        let brought = if map.mode.is_contest() { 0 } else { self.stars_brought };
        let found = rules.carriers_among(map.enemy_count());
        (brought.max(rules.start_stars as u32) + found).min(Standing::MAX_STARS)
    }
}
