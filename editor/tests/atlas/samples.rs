//! Small files that are easy to misread. Each folder in `samples/pictures` has its right frames beside it.

use super::*;
use crate::common::repo;
use tankyard::graphics::atlas::Picture;

/// Each sample's name and bytes.
fn samples() -> Vec<(String, Vec<u8>)> {
    let folders = repo("editor/tests/samples/pictures").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let sample = |folder: std::path::PathBuf| {
        let file = folder.read_dir().unwrap().next().unwrap().unwrap().path();
        (folder.file_name().unwrap().to_str().unwrap().to_owned(), std::fs::read(file).unwrap())
    };
    let mut samples: Vec<_> = folders.filter(|folder| folder.extension().is_none()).map(sample).collect();
    samples.sort();
    assert_eq!(samples.len(), 10);
    samples
}

#[test]
fn every_sample_gives_its_right_frames() {
    for (name, bytes) in samples() {
        let folder = repo(&format!("editor/tests/samples/pictures/{name}.expected"));
        let right =
            |index| Picture::new(&image::open(folder.join(format!("{index}.png"))).unwrap().into_rgba8()).to_image();
        let right: Vec<_> = (0..folder.read_dir().unwrap().count()).map(right).collect();
        assert_eq!(frames(&bytes), right, "{name}");
    }
}

#[test]
fn a_sample_that_is_cut_in_half_is_refused() {
    for (name, bytes) in samples() {
        assert!(decode(&bytes[..bytes.len() / 2]).is_err(), "{name}");
    }
}

#[test]
fn a_damaged_sample_is_read_or_refused_and_never_panics() {
    let mut random = tankyard_runtime::Random::new(1, 0);
    let (mut read, mut refused) = (0, 0);
    for (_, bytes) in samples() {
        for _ in 0..300 {
            let mut damaged = bytes.clone();
            // The first bytes hold the canvas's size, and a large canvas only makes the test slow.
            let at = 30 + random.below(bytes.len() as i32 - 30) as usize;
            damaged[at] = [0, 1, 0x7f, 0x80, 0xff, random.below(256) as u8][random.below(6) as usize];
            *if decode(&damaged).is_ok() { &mut read } else { &mut refused } += 1;
        }
    }
    assert!(read > 300 && refused > 300, "{read} {refused}");
}
