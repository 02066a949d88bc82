//! Aseprite's blend modes. They are those of the W3C's "Compositing and Blending", with three more,
//! and they round as Aseprite does so that the pixels are the same.

use crate::graphics::pixel::Pixel;
use aseprite_loader::binary::blend_mode::BlendMode;

#[derive(Clone, Copy)]
pub struct Blend {
    mode: BlendMode,
    opacity: i32,
}

impl Blend {
    pub fn new(mode: BlendMode, layer_opacity: u8, cel_opacity: u8) -> Self {
        Self { mode, opacity: times(layer_opacity.into(), cel_opacity.into()) }
    }

    pub fn draw_row(self, target: &mut [Pixel], pixels: &[Pixel]) {
        for (below, &pixel) in target.iter_mut().zip(pixels) {
            let alpha = times(pixel[3].into(), self.opacity);
            if alpha == 0 {
                continue;
            }
            *below = if below[3] == 0 || alpha == 255 && self.mode == BlendMode::Normal {
                [pixel[0], pixel[1], pixel[2], alpha as u8]
            } else {
                mix(self.mode, below.map(i32::from), [pixel[0], pixel[1], pixel[2]].map(i32::from), alpha)
            };
        }
    }
}

type Colour = [i32; 3];

/// The product of two values in which 255 stands for 1.
fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// `a` divided by `b`, at most 255, where 255 stands for 1. Zero divided by zero is zero.
fn divided(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

/// `colour` at `alpha` over a pixel that is not clear.
fn mix(mode: BlendMode, [red, green, blue, below_alpha]: [i32; 4], colour: Colour, alpha: i32) -> Pixel {
    let below = [red, green, blue];
    let total = alpha + below_alpha - times(alpha, below_alpha);
    let over =
        |colour: Colour| -> Colour { std::array::from_fn(|at| below[at] + (colour[at] - below[at]) * alpha / total) };
    let mut result = over(colour);
    if mode != BlendMode::Normal {
        // The mode counts for as much as there is below. Aseprite moves towards its result in two steps.
        let blended = over(blend_colours(mode, below, colour));
        for share in [below_alpha, times(below_alpha, alpha)] {
            result = std::array::from_fn(|at| result[at] + times(blended[at] - result[at], share));
        }
    }
    [result[0], result[1], result[2], total].map(|value| value as u8)
}

/// What `mode` makes of two opaque colours.
fn blend_colours(mode: BlendMode, below: Colour, above: Colour) -> Colour {
    let each = |rule: fn(i32, i32) -> i32| std::array::from_fn(|at| rule(below[at], above[at]));
    let whole = |rule: fn(Fractions, Fractions) -> Fractions| {
        let [below, above] = [below, above].map(|colour| colour.map(|value| f64::from(value) / 255.0));
        rule(below, above).map(|value| (value * 255.0) as i32)
    };
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => above,
        BlendMode::Multiply => each(times),
        BlendMode::Screen => each(screen),
        BlendMode::Overlay => each(|below, above| hard_light(above, below)),
        BlendMode::Darken => each(i32::min),
        BlendMode::Lighten => each(i32::max),
        BlendMode::ColorDodge => each(|below, above| divided(below, 255 - above)),
        BlendMode::ColorBurn => each(|below, above| 255 - divided(255 - below, above)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => each(|below, above| (below - above).abs()),
        BlendMode::Exclusion => each(|below, above| below + above - 2 * times(below, above)),
        BlendMode::Hue => whole(|below, above| with_luminosity(with_saturation(above, below), below)),
        BlendMode::Saturation => whole(|below, above| with_luminosity(with_saturation(below, above), below)),
        BlendMode::Color => whole(|below, above| with_luminosity(above, below)),
        BlendMode::Luminosity => whole(with_luminosity),
        BlendMode::Addition => each(|below, above| (below + above).min(255)),
        BlendMode::Subtract => each(|below, above| (below - above).max(0)),
        BlendMode::Divide => each(divided),
    }
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - times(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { times(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, strength) = (f64::from(below) / 255.0, 2.0 * f64::from(above) / 255.0 - 1.0);
    let reach = match below {
        _ if strength <= 0.0 => below * (1.0 - below),
        ..=0.25 => ((16.0 * below - 12.0) * below + 4.0) * below - below,
        _ => below.sqrt() - below,
    };
    ((below + strength * reach) * 255.0 + 0.5) as i32
}

/// A colour whose values go from 0 to 1.
type Fractions = [f64; 3];

fn luminosity([red, green, blue]: Fractions) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn least_and_most([red, green, blue]: Fractions) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// `colour` with the saturation of `model`.
fn with_saturation(colour: Fractions, model: Fractions) -> Fractions {
    let ((least, most), (model_least, model_most)) = (least_and_most(colour), least_and_most(model));
    colour.map(|value| if most > least { (value - least) * (model_most - model_least) / (most - least) } else { 0.0 })
}

/// `colour` with the luminosity of `model`, drawn towards grey as far as it takes to stay in range.
fn with_luminosity(colour: Fractions, model: Fractions) -> Fractions {
    let shift = luminosity(model) - luminosity(colour);
    let mut colour = colour.map(|value| value + shift);
    let (grey, (least, most)) = (luminosity(colour), least_and_most(colour));
    if least < 0.0 {
        colour = colour.map(|value| grey + (value - grey) * grey / (grey - least));
    }
    if most > 1.0 {
        colour = colour.map(|value| grey + (value - grey) * (1.0 - grey) / (most - grey));
    }
    colour
}
