//! PNG's row filters, which turn smooth changes into small numbers.

/// Numbered as in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    None,
    Sub,
    Up,
    Average,
    Paeth,
}

/// A band of rows. `pixels` starts with the row above the band, which the filters refer to.
pub struct Rows<'a> {
    pub pixels: &'a [u8],
    /// Bytes in a row.
    pub stride: usize,
    /// Bytes in a pixel.
    pub depth: usize,
}

impl Rows<'_> {
    pub fn count(&self) -> usize {
        self.pixels.len() / self.stride - 1
    }

    /// Fills `out` with `rows` of the band, as the file holds them.
    pub fn filter(&self, rows: impl Iterator<Item = usize>, filter: Filter, out: &mut Vec<u8>) {
        out.clear();
        for index in rows {
            self.append_row(index, filter, out);
        }
    }

    fn append_row(&self, index: usize, filter: Filter, out: &mut Vec<u8>) {
        let (above, row) = self.pixels[index * self.stride..][..2 * self.stride].split_at(self.stride);
        out.push(filter as u8);
        match filter {
            Filter::None => out.extend_from_slice(row),
            Filter::Sub => self.subtract(above, row, out, |left, _, _| left),
            Filter::Up => self.subtract(above, row, out, |_, up, _| up),
            Filter::Average => self.subtract(above, row, out, |left, up, _| left.midpoint(up)),
            Filter::Paeth => self.subtract(above, row, out, paeth),
        }
    }

    fn subtract(&self, above: &[u8], row: &[u8], out: &mut Vec<u8>, predict: impl Fn(u8, u8, u8) -> u8) {
        let depth = self.depth;
        out.extend(row[..depth].iter().zip(above).map(|(byte, &up)| byte.wrapping_sub(predict(0, up, 0))));
        let neighbours = row.iter().zip(&above[depth..]).zip(above);
        let rest = row[depth..].iter().zip(neighbours);
        out.extend(rest.map(|(byte, ((&left, &up), &corner))| byte.wrapping_sub(predict(left, up, corner))));
    }
}

/// The neighbour nearest to `left + up - corner`, in a form that stays within bytes and so vectorises.
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (to_left, to_up) = (up.abs_diff(corner), left.abs_diff(corner));
    let to_corner = if (left < corner) == (corner < up) { to_left.abs_diff(to_up) } else { u8::MAX };
    if (to_left <= to_up) & (to_left <= to_corner) {
        left
    } else if to_up <= to_corner {
        up
    } else {
        corner
    }
}

#[test]
fn paeth_agrees_with_the_specification() {
    let values = || (0..=255u8).filter(|value| !(12..244).contains(value) || value % 7 == 0);
    for (left, up, corner) in values().flat_map(|a| values().flat_map(move |b| values().map(move |c| (a, b, c)))) {
        let estimate = i32::from(left) + i32::from(up) - i32::from(corner);
        let nearest = [left, up, corner].into_iter().min_by_key(|&value| (estimate - i32::from(value)).abs());
        assert_eq!(Some(paeth(left, up, corner)), nearest);
    }
}
