//! How large a picture file may be.

use anyhow::{Result, ensure};
use tankyard_runtime::FrameTable;

/// The most pixels in one file, over all its frames.
pub const MAX_PIXELS: u64 = 1 << 28;

/// Refuses a file before its pixels are allocated.
pub fn check_size((width, height): (u32, u32), frames: usize) -> Result<()> {
    let side = FrameTable::MAX_PAGE_SIDE;
    ensure!(width.min(height) > 0, "it has no pixels");
    ensure!(width.max(height) <= side, "it is {width}x{height}, over the limit of {side} pixels a side");
    let pixels = u64::from(width * height) * frames as u64;
    ensure!(pixels <= MAX_PIXELS, "its frames are over the limit of {MAX_PIXELS} pixels in one file");
    Ok(())
}
