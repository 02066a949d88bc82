//! One pixel, and how it is drawn over another.

/// Red, green, blue and alpha. The colours are not multiplied by the alpha.
pub type Pixel = [u8; 4];

pub const CLEAR: Pixel = [0; 4];

/// Draws `pixels` over `target`, as PNG, WebP and browsers define that.
#[inline]
pub fn draw_row_over(target: &mut [Pixel], pixels: &[Pixel]) {
    for (below, &pixel) in target.iter_mut().zip(pixels) {
        draw_over(below, pixel);
    }
}

#[inline]
pub fn draw_over(below: &mut Pixel, pixel: Pixel) {
    match pixel[3] {
        0 => {}
        u8::MAX => *below = pixel,
        alpha => {
            let (own, other) = (u32::from(alpha) * 255, u32::from(below[3]) * u32::from(255 - alpha));
            let sum = own + other;
            let mix = |at: usize| ((u32::from(pixel[at]) * own + u32::from(below[at]) * other + sum / 2) / sum) as u8;
            *below = [mix(0), mix(1), mix(2), ((sum + 127) / 255) as u8];
        }
    }
}
