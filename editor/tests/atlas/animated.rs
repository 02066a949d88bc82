//! Animated PNG and WebP, written chunk by chunk as their specifications list them.

use super::*;
use png::{BitDepth, ColorType};

#[derive(Clone, Copy)]
enum Afterwards {
    Keep,
    Clear,
    Restore,
}

/// A frame's rectangle: its left edge, its pixels, whether it is blended, and what becomes of it.
type Step<'a> = (u32, &'a str, bool, Afterwards);

fn zlib(bytes: &[u8]) -> Vec<u8> {
    zlib_rs::compress_slice(&mut [0; 256], bytes, Default::default()).0.to_vec()
}

/// A frame of an APNG, with its rows as the file holds them.
struct PngFrame {
    left: u32,
    size: (u32, u32),
    delay: (u16, u16),
    operations: [u8; 2],
    rows: Vec<u8>,
}

fn apng_of(info: png::Info, frames: &[PngFrame]) -> Vec<u8> {
    let longs = |values: &[u32]| values.iter().flat_map(|value| value.to_be_bytes()).collect::<Vec<_>>();
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::acTL, &longs(&[frames.len() as u32, 0])).unwrap();
    for (frame, index) in frames.iter().zip(0u32..) {
        let delay = u32::from(frame.delay.0) << 16 | u32::from(frame.delay.1);
        let header = longs(&[(2 * index).saturating_sub(1), frame.size.0, frame.size.1, frame.left, 0, delay]);
        writer.write_chunk(png::chunk::fcTL, &[&header[..], &frame.operations].concat()).unwrap();
        match index {
            0 => writer.write_chunk(png::chunk::IDAT, &zlib(&frame.rows)).unwrap(),
            _ => writer.write_chunk(png::chunk::fdAT, &[longs(&[2 * index]), zlib(&frame.rows)].concat()).unwrap(),
        }
    }
    writer.finish().unwrap();
    file
}

fn info(size: (u32, u32), colour: ColorType, depth: BitDepth) -> png::Info<'static> {
    let mut info = png::Info::with_size(size.0, size.1);
    (info.color_type, info.bit_depth) = (colour, depth);
    info
}

fn plain(size: (u32, u32), rows: &[u8]) -> PngFrame {
    PngFrame { left: 0, size, delay: (1, 10), operations: [0, 0], rows: rows.to_vec() }
}

/// An APNG of 4x1 pixels.
fn apng(steps: &[Step]) -> Vec<u8> {
    let frame = |&(left, text, blends, afterwards): &Step| {
        let rows = [&[0], &drawn(text).into_raw()[..]].concat();
        PngFrame { left, operations: [afterwards as u8, blends.into()], ..plain((text.len() as u32, 1), &rows) }
    };
    apng_of(info((4, 1), ColorType::Rgba, BitDepth::Eight), &steps.iter().map(frame).collect::<Vec<_>>())
}

fn riff(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [name, &(data.len() as u32).to_le_bytes(), data, &vec![0; data.len() % 2]].concat()
}

fn triples(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()[..3].to_vec()).collect()
}

/// The `VP8L` chunk of a picture.
fn lossless(text: &str) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    drawn(text).write_to(&mut file, image::ImageFormat::WebP).unwrap();
    file.into_inner().split_off(12)
}

/// A WebP of 4x1 pixels, whose header does not admit to any transparency.
fn webp_of(flags: u8, chunks: &[u8]) -> Vec<u8> {
    riff(b"RIFF", &[b"WEBP", &riff(b"VP8X", &[vec![flags, 0, 0, 0], triples(&[3, 0])].concat())[..], chunks].concat())
}

/// Its background is white, and unknown chunks stand between its frames.
fn webp(steps: &[Step]) -> Vec<u8> {
    let mut chunks = riff(b"ANIM", &[255, 255, 255, 255, 0, 0]);
    for &(left, text, blends, afterwards) in steps {
        let flags = afterwards as u8 | u8::from(!blends) << 1;
        let header = [triples(&[left / 2, 0, text.len() as u32 - 1, 0, 70_000]), vec![flags]].concat();
        chunks.extend([riff(b"ANMF", &[header, lossless(text)].concat()), riff(b"NOTE", b"odd")].concat());
    }
    webp_of(0x02, &chunks)
}

#[test]
fn frames_blend_replace_and_clear_their_own_rectangle_alone() {
    let steps = [
        (0, "rrr.", true, Afterwards::Keep),
        (2, ".g", true, Afterwards::Keep),
        (2, ".b", false, Afterwards::Keep),
        (0, "g", true, Afterwards::Clear),
        (0, "..g.", true, Afterwards::Clear),
        (2, "b", true, Afterwards::Keep),
    ];
    for file in [apng(&steps), webp(&steps)] {
        assert_eq!(shown(&file), ["rrr.", "rrrg", "rr.b", "gr.b", ".rgb", "..b."]);
    }
}

#[test]
fn half_transparent_pixels_are_blended() {
    let steps = [(0, "rh..", false, Afterwards::Keep), (0, "hhh.", true, Afterwards::Keep)];
    for file in [apng(&steps), webp(&steps)] {
        assert_eq!(frames(&file)[1].as_chunks().0, [[127, 0, 128, 255], [0, 0, 255, 192], [0, 0, 255, 128], [0; 4]]);
    }
}

#[test]
fn an_apng_restores_what_a_frame_covered() {
    let steps = [
        (0, "bbbb", false, Afterwards::Restore),
        (0, "rr", true, Afterwards::Keep),
        (1, "gg", false, Afterwards::Restore),
        (3, "g", false, Afterwards::Restore),
        (0, ".", true, Afterwards::Keep),
    ];
    assert_eq!(shown(&apng(&steps)), ["bbbb", "rr..", "rgg.", "rr.g", "rr.."]);
}

#[test]
fn an_apng_may_have_any_colour_type() {
    // Each row holds a clear pixel and then one of the wanted colour.
    let cases: [(_, _, Option<&[u8]>, &[u8], _); 7] = [
        (ColorType::Grayscale, BitDepth::Two, Some(&[0, 1]), &[0b0110_0000], [170, 170, 170, 255]),
        (ColorType::Grayscale, BitDepth::Sixteen, Some(&[1, 2]), &[1, 2, 1, 3], [1, 1, 1, 255]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, None, &[9, 0, 7, 8], [7, 7, 7, 8]),
        (ColorType::GrayscaleAlpha, BitDepth::Sixteen, None, &[9, 9, 0, 0, 0, 200, 8, 8], [1, 1, 1, 8]),
        (ColorType::Rgb, BitDepth::Eight, Some(&[0, 1, 0, 2, 0, 3]), &[1, 2, 3, 4, 5, 6], [4, 5, 6, 255]),
        (ColorType::Rgb, BitDepth::Sixteen, Some(&[0; 6]), &[0, 0, 0, 0, 0, 0, 4, 4, 5, 5, 6, 6], [4, 5, 6, 255]),
        (ColorType::Indexed, BitDepth::One, Some(&[0]), &[0b0100_0000], [4, 5, 6, 255]),
    ];
    for (colour, depth, transparency, row, wanted) in cases {
        let mut info = info((2, 1), colour, depth);
        info.trns = transparency.map(Into::into);
        info.palette = (colour == ColorType::Indexed).then(|| vec![1, 2, 3, 4, 5, 6].into());
        let frame = || plain((2, 1), &[&[0], row].concat());
        let frames = frames(&apng_of(info, &[frame(), frame()]));
        assert_eq!(frames[1].as_chunks().0, [[0; 4], wanted], "{colour:?} {depth:?}");
    }
}

#[test]
fn an_interlaced_frame_may_be_narrower_than_the_canvas() {
    let mut info = info((3, 2), ColorType::Indexed, BitDepth::Eight);
    (info.interlaced, info.palette) = (true, Some(vec![255, 0, 0, 0, 255, 0, 0, 0, 255].into()));
    let whole = plain((3, 2), &[0; 10]);
    let part = PngFrame { left: 1, ..plain((2, 2), &[0, 1, 0, 2, 0, 2, 1]) };
    assert_eq!(shown(&apng_of(info, &[whole, part])), ["rrr/rrr", "rgb/rbg"]);
}

#[test]
fn frame_times_are_milliseconds() {
    let times = |file: &[u8]| decode(file).unwrap().frames.iter().map(|(_, ms)| *ms).collect::<Vec<_>>();
    let frames = [(1, 30), (7, 0), (u16::MAX, 1)].map(|delay| PngFrame { delay, ..plain((1, 1), &[0, 0]) });
    assert_eq!(times(&apng_of(info((1, 1), ColorType::Grayscale, BitDepth::Eight), &frames)), [33, 70, 65_535_000]);
    assert_eq!(times(&webp(&[(0, "r", true, Afterwards::Keep)])), [70_000]);
}

#[test]
fn a_still_webp_keeps_its_transparency_and_is_turned_whatever_its_header_says() {
    const QUARTER_TURN: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    assert_eq!(shown(&webp_of(0x08, &lossless("r.gb"))), ["r.gb"]);
    assert_eq!(shown(&webp_of(0x08, &[lossless("r.gb"), riff(b"EXIF", QUARTER_TURN)].concat())), ["r/./g/b"]);
}

#[test]
fn a_frame_outside_the_canvas_is_refused_by_its_number() {
    let steps = [(0, "rrrr", true, Afterwards::Keep), (2, "ggg", true, Afterwards::Keep)];
    assert!(refusal(&apng(&steps)).starts_with("frame 2 of 2: "));
    assert_eq!(refusal(&webp(&steps)), "frame 2: it lies outside the canvas");
}
