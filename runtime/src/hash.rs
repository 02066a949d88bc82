//! The state hash: 64-bit FNV-1a over explicit little-endian fields, the same on every platform.

/// The algorithm's name in a replay.
pub(crate) const ALGORITHM: &str = "fnv1a-64";

pub(crate) struct Fnv(u64);

impl Fnv {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        self
    }

    pub fn ints(&mut self, values: &[i32]) -> &mut Self {
        values.iter().fold(self, |hash, value| hash.bytes(&value.to_le_bytes()))
    }

    pub fn finish(&self) -> u64 {
        self.0
    }
}

#[test]
fn matches_the_published_test_vectors() {
    assert_eq!(Fnv::new().bytes(b"a").finish(), 0xaf63_dc4c_8601_ec8c);
    assert_eq!(Fnv::new().bytes(b"foobar").finish(), 0x8594_4171_f739_67e8);
}
