//! A list of rows of numbers, written as its difference from the list before it. A row that stays
//! as it was costs nothing, wherever it moves in the list, so a long trail is as cheap as a short one.

use crate::play::net::varint::{Damaged, Reader, put, unzigzag, zigzag};
use std::cell::LazyCell;
use std::collections::HashMap;

/// What changes most often comes first, so that its mask fits the operation's first byte.
pub type Row = [i32; FIELDS];
pub const FIELDS: usize = 11;
/// The sprite and the id, which together name the same thing from tick to tick.
const IDENTITY: std::ops::Range<usize> = 4..6;
const MAX_ROWS: usize = 1 << 20;

const COPY: u32 = 0;
const EDIT: u32 = 1;
const NEW: u32 = 2;
const JUMP: u32 = 3;

pub fn encode(old: &[Row], new: &[Row], out: &mut Vec<u8>) {
    let numbered = || old.iter().zip(0usize..);
    let equal = LazyCell::new(|| numbered().collect::<HashMap<_, _>>());
    let alike = LazyCell::new(|| numbered().map(|(row, at)| (&row[IDENTITY], at)).collect::<HashMap<_, _>>());
    let (mut cursor, mut done) = (0, 0);
    while let Some(row) = new.get(done) {
        let next = old.get(cursor);
        let source = (next == Some(row)).then_some(cursor);
        let source = source
            .or_else(|| equal.get(row).copied())
            .or_else(|| next.filter(|next| next[IDENTITY] == row[IDENTITY]).map(|_| cursor))
            .or_else(|| alike.get(&row[IDENTITY]).copied());
        let Some(source) = source else {
            put_changes(out, NEW, new[..done].last().unwrap_or(&[0; FIELDS]), row);
            done += 1;
            continue;
        };
        if source != cursor {
            put(out, zigzag(source as i32 - cursor as i32) << 2 | JUMP);
        }
        let same = old[source..].iter().zip(&new[done..]).take_while(|(old, new)| old == new).count();
        match same {
            0 => put_changes(out, EDIT, &old[source], row),
            _ => put(out, (same as u32) << 2 | COPY),
        }
        (cursor, done) = (source + same.max(1), done + same.max(1));
    }
    out.push(0);
}

fn put_changes(out: &mut Vec<u8>, operation: u32, from: &Row, to: &Row) {
    let changed = || (0..FIELDS).filter(|&field| from[field] != to[field]);
    put(out, changed().map(|field| 1 << field).sum::<u32>() << 2 | operation);
    changed().for_each(|field| put(out, zigzag(to[field].wrapping_sub(from[field]))));
}

pub fn decode(old: &[Row], reader: &mut Reader) -> Result<Vec<Row>, Damaged> {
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
                let mut row = match operation {
                    EDIT => *old.get(cursor).ok_or(Damaged)?,
                    _ => new.last().copied().unwrap_or_default(),
                };
                cursor += usize::from(operation == EDIT);
                for field in (0..FIELDS).filter(|field| argument >> field & 1 != 0) {
                    row[field] = row[field].wrapping_add(unzigzag(reader.number()?));
                }
                new.push(row);
            }
        }
    }
    Err(Damaged)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn bytes(old: &[Row], new: &[Row]) -> Vec<u8> {
        let mut out = Vec::new();
        encode(old, new, &mut out);
        assert_eq!(decode(old, &mut Reader(&out)).unwrap(), new);
        out
    }

    fn lists() -> impl Strategy<Value = Vec<Row>> {
        let number = || prop_oneof![8 => 0..2, 1 => any::<i32>()];
        let row = (number(), number(), number()).prop_map(|(x, id, last)| [x, 0, 0, 0, 1, id, 0, 0, 0, 0, last]);
        prop::collection::vec(row, 0..20)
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
    fn four_long_trails_cost_only_their_ends() {
        let trails = |from: i32| -> Vec<Row> {
            let trail = |seat| (from..from + 2000).map(move |x| [x, seat, 0, 0, seat, 0, 0, 0, 0, 8, 8]);
            (0..4).flat_map(trail).collect()
        };
        assert!(bytes(&trails(0), &trails(1)).len() < 40);
    }
}
