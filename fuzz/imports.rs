//! Other programs' maps and pictures.

use std::path::Path;
use tankyard::graphics::atlas::{Atlas, Settings, Source, Sprites};
use tankyard::files::formats::{self, Cell, Imported, Meaning, Options, Unresolved};
use tankyard::base::progress::SILENT;

/// Answers whatever the import asks, as the mapping dialog would.
fn finish(result: anyhow::Result<Imported>) {
    let result = result.or_else(|error| {
        let unresolved = error.downcast::<Unresolved>()?;
        let _ = unresolved.preview(&Options::default());
        let mut options = Options { cell: Some(Cell::ALL[unresolved.unknown.len() % 2]), ..Options::default() };
        let meanings = std::iter::repeat_with(Meaning::all).flatten();
        unresolved.unknown.iter().zip(meanings).for_each(|(tile, meaning)| options.legend.set(&tile.id, Some(meaning)));
        unresolved.resolve(&options)
    });
    result.iter().flat_map(|imported| &imported.maps).for_each(crate::round_trip);
}

pub fn text(text: &str) {
    finish(formats::read_text(text, &Options::default()));
}

/// Whether the header asks for more pixels than a run has time for. The limits allow a gigabyte of them.
fn is_large(data: &[u8]) -> bool {
    let pixels = match *data {
        [_, _, _, _, 0xe0, 0xa5, f0, f1, w0, w1, h0, h1, ..] => {
            [[f0, f1], [w0, w1], [h0, h1]].map(|word| u64::from(u16::from_le_bytes(word))).iter().product()
        }
        _ => {
            let reader = image::ImageReader::new(std::io::Cursor::new(data)).with_guessed_format().unwrap();
            reader.into_dimensions().map_or(0, |(width, height)| u64::from(width) * u64::from(height))
        }
    };
    (1 << 14..=1 << 28).contains(&pixels)
}

/// A picture as a sprite, and as a map.
pub fn picture(data: &[u8]) {
    if is_large(data) {
        return;
    }
    if let Ok(source) = Source::decode("a.png".into(), data, &mut Vec::new())
        && let Ok(atlas) = Atlas::pack(&Sprites::new(vec![source]), &Settings::default(), SILENT)
    {
        atlas.table.validate().unwrap();
        atlas.page(0);
    }
    if data.starts_with(b"\x89PNG") {
        std::fs::write("map.png", data).unwrap();
        finish(formats::read(Path::new("map.png"), &Options::default()));
    }
}
