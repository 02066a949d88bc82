//! Names for people who give none.

use tankyard_runtime::Random;

const CONSONANTS: &[u8] = b"bdlmrtvz";
const VOWELS: &[u8] = b"aeiou";
const SYLLABLES: usize = 3;

/// A name such as `Mirabo` that can be said aloud, the same for the same `seed`.
pub fn pronounceable(seed: &str) -> String {
    let seed = seed.bytes().fold(0u64, |all, byte| all.rotate_left(7) ^ u64::from(byte));
    let mut random = Random::new(seed, 0);
    let letters = (0..SYLLABLES).flat_map(|_| [random.pick(CONSONANTS), random.pick(VOWELS)]);
    let mut name: String = letters.map(char::from).collect();
    name[..1].make_ascii_uppercase();
    name
}

#[test]
fn names_alternate_consonants_and_vowels_and_seldom_repeat() {
    let names: std::collections::BTreeSet<_> = (0..100).map(|number| pronounceable(&number.to_string())).collect();
    assert!(names.len() > 95, "{names:?}");
    for name in names {
        let vowels: Vec<_> = name.chars().map(|letter| "aeiou".contains(letter)).collect();
        assert!(vowels == [false, true].repeat(3) && name.starts_with(char::is_uppercase), "{name}");
    }
}
