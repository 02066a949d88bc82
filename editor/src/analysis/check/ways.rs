//! How enemies get at the base, as data for the overlays and the validators.

use super::grid::under;
use tankyard_runtime::tanks::{Field, Routes};
use tankyard_runtime::{Facing, Map, Point, Rect, SpawnKind};

/// More would hide the map, and each may wind over all of it.
const MOST_ROUTES: usize = 64;

/// The way that hunting enemies take from one spawn to a base.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The spawn, each turn and the end, as the quarter corners that a tank's middle passes over.
    pub corners: Vec<Point>,
    /// The length in quarters.
    pub length: u32,
}

/// The route of each enemy spawn that has one, up to 64. Like the enemies, it goes round brick if that is quicker.
pub fn routes(map: &Map) -> Vec<Route> {
    let routes = Routes::to_bases(&Field::new(map));
    let middle = |node| node + Point::new(1, 1);
    let spawns = map.spawns_of(SpawnKind::Enemy).filter(|spawn| routes.cost(spawn.at).is_some());
    let traced = spawns.take(MOST_ROUTES).map(|spawn| {
        let (mut node, mut facing) = (spawn.at, spawn.facing);
        let mut route = Route { corners: vec![middle(node)], length: 0 };
        while let Some(way) = routes.next(node, facing) {
            route.corners.extend((way != facing && route.length > 0).then_some(middle(node)));
            (node, facing, route.length) = (node + way.step(), way, route.length + 1);
        }
        route.corners.extend((route.length > 0).then_some(middle(node)));
        route
    });
    traced.collect()
}

/// A strip, one tank wide, from which only brick can stop a shot at a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FiringLane {
    /// The base's top left quarter.
    pub base: Point,
    /// The way that a tank faces to hit the base.
    pub facing: Facing,
    /// Its quarters, from the base to the first steel or the edge.
    pub area: Rect,
    /// The part of `area` before the first brick, which may be empty.
    pub open: Rect,
}

/// Every base's firing lanes. A side has up to three, which overlap: a shot that clips a corner counts.
pub fn firing_lanes(map: &Map) -> Vec<FiringLane> {
    let field = Field::new(map);
    field.bases().iter().flat_map(|&base| lanes_of(&field, base)).collect()
}

/// For each lane that leads away from `base`, its way and the node on it that is level with the base.
pub(super) fn approaches(base: Point) -> impl Iterator<Item = (Facing, Point)> {
    Facing::ALL.into_iter().flat_map(move |way| [0, -1, 1].map(|shift| (way, base + way.turned(1).step() * shift)))
}

pub(super) fn lanes_of(field: &Field, base: Point) -> impl Iterator<Item = FiringLane> {
    approaches(base).filter_map(move |(way, level)| {
        let depth = Routes::firing_lane(field, level, way).count() as i32 + 1;
        let row = |index| under(level + way.step() * index).ahead(way, 1);
        let open = (0..depth).take_while(|&index| !row(index).points().any(|at| field.stops_bullets(at * 2))).count();
        let strip = |depth| under(level).ahead(way, depth);
        (depth > 1).then(|| FiringLane { base, facing: way.turned(2), area: strip(depth), open: strip(open as i32) })
    })
}
