//! How far each sprite moved in a tick, for screens that show more than one frame a tick.

use crate::{Draw, Point, QUARTER, Scene};

/// Where everything was one tick ago. Drawing each sprite at `draw.at - motion.of(&draw) * (1 - fraction)`,
/// with the [`Pacer::fraction`](crate::Pacer::fraction), makes it move smoothly at any frame rate.
#[derive(Clone, Debug, Default)]
pub struct Motion {
    /// The sprites that can move, ordered by id.
    before: Vec<Draw>,
}

impl Motion {
    /// Remembers `scene`, the picture before a step.
    pub fn remember(&mut self, scene: &Scene) {
        self.before.clear();
        self.before.extend(scene.sprites.iter().chain(&scene.above).filter(|draw| draw.id != 0));
        self.before.sort_unstable_by_key(|draw| draw.id);
    }

    /// How far `draw`, of the picture after that step, has moved, in pixels. It is zero for what is new,
    /// and for what jumped: round the map's edge, or to the next cell of a grid.
    pub fn of(&self, draw: &Draw) -> Point {
        let first = self.before.partition_point(|old| old.id < draw.id);
        let same = self.before[first..].iter().take_while(|old| old.id == draw.id);
        // An overlay that has just appeared moves with its tank, so any sprite with the id will do.
        let near = same.filter(|old| old.at.distance(draw.at) < QUARTER).min_by_key(|old| old.sprite != draw.sprite);
        near.map_or(Point::default(), |old| draw.at - old.at)
    }
}
