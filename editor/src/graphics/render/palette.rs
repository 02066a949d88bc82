//! The one palette of a GIF.

use crate::graphics::art::Art;
use std::collections::{BTreeSet, HashMap};

type Colour = [u8; 3];

/// The transparent index: the pixel stays as it was in the frame before.
pub const UNCHANGED: u8 = 0;
/// Art with more colours than this leaves too little room for its shadows, and is quantised.
const MOST_EXACT: usize = 200;

/// Starts with the art's own colours and adds blends as they appear, so pixel art stays exact.
pub struct Palette {
    colours: Vec<Colour>,
    indices: HashMap<Colour, u8>,
    /// A small cache in front of `indices`, with a much cheaper hash.
    recent: [Option<(Colour, u8)>; 256],
}

impl Palette {
    pub fn new(art: &Art) -> Self {
        let opaque: Vec<[u8; 4]> =
            art.pages.iter().flat_map(|page| page.as_chunks::<4>().0).filter(|pixel| pixel[3] > 127).copied().collect();
        let own: BTreeSet<Colour> =
            opaque.chunk_by(|a, b| a == b).map(|run| [run[0][0], run[0][1], run[0][2]]).collect();
        let mut colours = vec![Colour::default()];
        if own.len() <= MOST_EXACT {
            colours.extend(own);
        } else {
            colours.extend(color_quant::NeuQuant::new(1, 255, opaque.as_flattened()).color_map_rgb().as_chunks().0);
        }
        Self { indices: colours.iter().copied().zip(0..=u8::MAX).skip(1).collect(), colours, recent: [None; 256] }
    }

    pub fn index(&mut self, [red, green, blue, _]: [u8; 4]) -> u8 {
        let colour = [red, green, blue];
        let slot = usize::from(u32::from_le_bytes([red, green, blue, 0]).wrapping_mul(0x9e37_79b1).to_be_bytes()[0]);
        if let Some((_, index)) = self.recent[slot].filter(|&(recent, _)| recent == colour) {
            return index;
        }
        let index = *self.indices.entry(colour).or_insert_with(|| {
            if self.colours.len() < 256 {
                self.colours.push(colour);
            }
            let distance = |&index: &usize| -> u32 {
                self.colours[index].iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            (1..self.colours.len()).min_by_key(distance).unwrap_or(1) as u8
        });
        self.recent[slot] = Some((colour, index));
        index
    }

    pub fn bytes(&self) -> &[u8] {
        self.colours.as_flattened()
    }
}
