//! The names of an atlas's files, and how to tell its pages from other pictures.

use crate::graphics::encode;
use std::io::Read;
use std::path::Path;

/// The [mark](encode::Png::mark) of a page.
pub const MARK: [u8; 4] = *b"taNK";

pub fn file_name(page: usize, extension: &str) -> String {
    if page == 0 { format!("atlas.{extension}") } else { format!("atlas-{page}.{extension}") }
}

fn is_own_name(name: &str, extension: &str) -> bool {
    let number = name.strip_circumfix("atlas", extension);
    number.is_some_and(|number| number.is_empty() || number.strip_prefix('-').is_some_and(|n| n.parse::<u32>().is_ok()))
}

pub fn is_page_name(name: &str) -> bool {
    is_own_name(name, ".png")
}

pub fn is_table_name(name: &str) -> bool {
    is_own_name(name, ".json") || is_own_name(name, ".ron")
}

/// Whether the file at `path` is a page that this packer wrote.
pub fn is_page(path: &Path) -> bool {
    let mut start = Vec::new();
    path.file_name().and_then(|name| name.to_str()).is_some_and(is_page_name)
        && std::fs::File::open(path).and_then(|file| file.take(encode::MARK_WITHIN).read_to_end(&mut start)).is_ok()
        && encode::has_mark(&start, MARK)
}
