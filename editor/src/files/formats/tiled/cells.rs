//! Decodes the cells of a layer or a chunk.

use super::node::Node;
use crate::files::formats::names;
use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use std::io::Read;

/// The `count` gids of `part`, which is `layer` itself or one of its chunks.
pub fn gids(layer: &Node, part: &Node, count: usize) -> Result<Vec<u32>> {
    let gids = match layer.get("encoding") {
        _ if part.text.trim().is_empty() => part.gids.clone(),
        Some("csv") => csv(&part.text, count)?,
        Some("base64") => binary(&part.text, layer.get("compression"), count)?,
        other => bail!("its cells have the unknown encoding {:?}", names::shortened(other.unwrap_or_default())),
    };
    ensure!(gids.len() <= count, "its data is over the limit of the {count} cells that its size declares");
    ensure!(gids.len() == count, "its data has {} cells, and its size declares {count}", gids.len());
    Ok(gids)
}

fn csv(text: &str, count: usize) -> Result<Vec<u32>> {
    // Cells are so short that searching bytes is faster than searching text.
    let cells = text.trim().trim_end_matches(',').as_bytes().split(|&byte| byte == b',').take(count + 1);
    let mut gids = Vec::with_capacity(count.min(text.len()));
    for cell in cells.map(<[u8]>::trim_ascii) {
        let digits = |gid: u32, &digit| gid.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
        let Some(gid) = cell.iter().try_fold(0, digits).filter(|_| !cell.is_empty()) else {
            bail!("{:?} is not a tile's gid", names::shortened(&String::from_utf8_lossy(cell)));
        };
        gids.push(gid);
    }
    Ok(gids)
}

fn binary(text: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>> {
    /// A Zstandard decoder holds back a whole window before it gives a byte.
    const WINDOW: u64 = 16 << 20;
    let letters: Vec<_> = text.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
    let packed = base64::prelude::BASE64_STANDARD.decode(letters).context("its data is not base64")?;
    let packed = packed.as_slice();
    let reader: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(packed)),
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        Some("zstd") => {
            Box::new(ruzstd::decoding::StreamingDecoder::new_with_max_window_size(packed, WINDOW).map_err(|error| {
                anyhow::anyhow!("its data is damaged, or over the limit of a 16 MiB window: {error}")
            })?)
        }
        Some(other) => bail!("its cells have the unknown compression {:?}", names::shortened(other)),
    };
    // One cell more shows that there are too many, without unpacking them.
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).context("its compressed data is damaged")?;
    let (gids, rest) = bytes.as_chunks();
    ensure!(rest.is_empty(), "its data ends in the middle of a cell");
    Ok(gids.iter().copied().map(u32::from_le_bytes).collect())
}
