//! A list of rows, written as its difference from the list before it. A row that stays
//! as it was costs nothing, wherever it moves in the list, so a long trail is as cheap as a short one.

use crate::play::net::varint::{Damaged, Reader, put, unzigzag, zigzag};
use std::cell::LazyCell;
use std::collections::HashMap;
use std::hash::Hash;

const FIELDS: usize = 11;
/// A row as it is sent.
pub type Fields = [i32; FIELDS];

pub trait Row: Copy + Eq + Hash {
    /// What stays the same in a thing's row from tick to tick.
    type Identity: Eq + Hash;

    fn identity(&self) -> Self::Identity;
    fn to_fields(self) -> Fields;
    /// Gives `None` if a number is out of its range.
    fn from_fields(fields: Fields) -> Option<Self>;
}

const MAX_ROWS: usize = 1 << 20;

const COPY: u32 = 0;
const EDIT: u32 = 1;
const NEW: u32 = 2;
const JUMP: u32 = 3;

pub fn encode<R: Row>(old: &[R], new: &[R], out: &mut Vec<u8>) {
    let numbered = || old.iter().zip(0usize..);
    let equal = LazyCell::new(|| numbered().collect::<HashMap<_, _>>());
    let alike = LazyCell::new(|| numbered().map(|(row, at)| (row.identity(), at)).collect::<HashMap<_, _>>());
    let (mut cursor, mut done) = (0, 0);
    while let Some(row) = new.get(done) {
        let next = old.get(cursor);
        let source = (next == Some(row)).then_some(cursor);
        let source = source
            .or_else(|| equal.get(row).copied())
            .or_else(|| next.filter(|next| next.identity() == row.identity()).map(|_| cursor))
            .or_else(|| alike.get(&row.identity()).copied());
        let Some(source) = source else {
            put_changes(out, NEW, last_fields(&new[..done]), row.to_fields());
            done += 1;
            continue;
        };
        if source != cursor {
            put(out, zigzag(source as i32 - cursor as i32) << 2 | JUMP);
        }
        let same = old[source..].iter().zip(&new[done..]).take_while(|(old, new)| old == new).count();
        match same {
            0 => put_changes(out, EDIT, old[source].to_fields(), row.to_fields()),
            _ => put(out, (same as u32) << 2 | COPY),
        }
        (cursor, done) = (source + same.max(1), done + same.max(1));
    }
    out.push(0);
}

/// What a new row is written as a difference from.
fn last_fields(rows: &[impl Row]) -> Fields {
    rows.last().map_or_default(|row| row.to_fields())
}

fn put_changes(out: &mut Vec<u8>, operation: u32, from: Fields, to: Fields) {
    let changed = || (0..FIELDS).filter(|&field| from[field] != to[field]);
    put(out, changed().map(|field| 1 << field).sum::<u32>() << 2 | operation);
    for field in changed() {
        put(out, zigzag(to[field].wrapping_sub(from[field])));
    }
}

pub fn decode<R: Row>(old: &[R], reader: &mut Reader) -> Result<Vec<R>, Damaged> {
    let (mut new, mut cursor) = (Vec::with_capacity(old.len()), 0usize);
    while new.len() <= MAX_ROWS {
        let number = reader.number()?;
        let (operation, argument) = (number & 3, number >> 2);
        match operation {
            COPY if argument == 0 => return Ok(new),
            COPY => {
                new.extend_from_slice(old[cursor..].get(..argument as usize).ok_or(Damaged)?);
                cursor += argument as usize;
            }
            JUMP => {
                let target = cursor.checked_add_signed(unzigzag(argument) as isize);
                cursor = target.filter(|&target| target < old.len()).ok_or(Damaged)?;
            }
            _ => {
                let mut fields = match operation {
                    EDIT => old.get(cursor).ok_or(Damaged)?.to_fields(),
                    _ => last_fields(&new),
                };
                cursor += usize::from(operation == EDIT);
                for field in (0..FIELDS).filter(|field| argument >> field & 1 != 0) {
                    fields[field] = fields[field].wrapping_add(unzigzag(reader.number()?));
                }
                new.push(R::from_fields(fields).ok_or(Damaged)?);
            }
        }
    }
    Err(Damaged)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::net::frame::{FocusRow, RowPhase, SpriteRow};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use tankyard_runtime::{Point, Rect};

    fn row(sprite: u32, id: u32, at: Point, side: i32) -> SpriteRow {
        SpriteRow { id, sprite, at, phase: RowPhase::Loop(0), angle: 0, crop: Rect::new(0, 0, side, side) }
    }

    fn bytes<R: Row + std::fmt::Debug>(old: &[R], new: &[R]) -> Vec<u8> {
        let mut out = Vec::new();
        encode(old, new, &mut out);
        assert_eq!(decode(old, &mut Reader(&out)).unwrap(), new);
        out
    }

    fn lists() -> impl Strategy<Value = Vec<SpriteRow>> {
        let number = || prop_oneof![8 => 0..2, 1 => any::<i32>()];
        let rows = (number(), number(), number()).prop_map(|(x, id, side)| row(1, id as u32, Point::new(x, 0), side));
        prop::collection::vec(rows, 0..20)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_list_follows_from_any_other(old in lists(), new in lists()) {
            bytes(&old, &new);
        }

        #[test]
        fn damaged_bytes_are_an_error_at_worst(old in lists(), noise in prop::collection::vec(any::<u8>(), 0..40)) {
            prop_assert!(decode(&old, &mut Reader(&noise)).map_or(0, |rows| rows.len()) <= 40 * 20);
        }
    }

    #[test]
    fn rows_are_the_bytes_that_the_protocol_describes() {
        let (at, crop) = (Point::new(1, 2), Rect::new(7, 8, 9, 10));
        let tank = SpriteRow { at, phase: RowPhase::Step(3), angle: 4, sprite: 5, id: 6, crop };
        assert_eq!(bytes(&[], &[tank]), [0xfe, 0x3f, 2, 4, 6, 8, 10, 12, 2, 14, 16, 18, 20, 0]);
        assert_eq!(bytes(&[tank], &[SpriteRow { at: Point::new(1, 1), ..tank }]), [9, 1, 0]);
        assert_eq!(bytes(&[], &[FocusRow { seat: 3, at }]), [0x8e, 1, 2, 4, 6, 0]);
    }

    #[test]
    fn four_long_trails_cost_only_their_ends() {
        let trails = |from: i32| -> Vec<SpriteRow> {
            let trail = |seat| (from..from + 2000).map(move |x| row(seat as u32, 0, Point::new(x, seat), 8));
            (0..4).flat_map(trail).collect()
        };
        assert!(bytes(&trails(0), &trails(1)).len() < 40);
    }
}
