//! The numbers of a frame: LEB128, and zigzag for those with a sign.

/// A frame that cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the server sent a damaged frame")]
pub struct Damaged;

pub fn put(out: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub fn zigzag(number: i32) -> u32 {
    (number << 1 ^ number >> 31) as u32
}

pub fn unzigzag(number: u32) -> i32 {
    (number >> 1) as i32 ^ -((number & 1) as i32)
}

pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn number(&mut self) -> Result<u32, Damaged> {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let byte = *self.0.split_off_first().ok_or(Damaged)?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Damaged)
    }

    /// A number of at most `limit`.
    pub fn count(&mut self, limit: usize) -> Result<usize, Damaged> {
        Some(self.number()? as usize).filter(|&count| count <= limit).ok_or(Damaged)
    }

    pub fn text(&mut self) -> Result<&'a str, Damaged> {
        let length = self.number()? as usize;
        str::from_utf8(self.0.split_off(..length).ok_or(Damaged)?).map_err(|_| Damaged)
    }
}
