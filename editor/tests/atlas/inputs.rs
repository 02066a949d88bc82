//! Every kind of picture file.

use super::*;
use image::DynamicImage;

#[test]
fn aseprite_tags_and_frame_times_become_animations() {
    let dir = Scratch::new();
    dir.write(
        "in/hero.aseprite",
        aseprite(&[50, 60, 70, 80], &[("back", 0, 1, 1), ("sway", 1, 3, 2), ("rock", 0, 2, 3)]),
    );
    let packed = pack(&dir, &[]);
    let keys = |indices: &[u8]| indices.iter().map(|index| format!("hero.aseprite#{index}")).collect::<Vec<_>>();
    assert_eq!(packed.animation("hero"), keys(&[0, 1, 2, 3]));
    assert_eq!(packed.animation("hero/back"), keys(&[1, 0]));
    assert_eq!(packed.animation("hero/sway"), keys(&[1, 2, 3, 2]));
    assert_eq!(packed.animation("hero/rock"), keys(&[2, 1, 0, 1]));
    assert_eq!(packed.frame("hero.aseprite#2").0["duration"], 70);
    assert_eq!(packed.rebuild("hero.aseprite#2"), sprite(32, 32, 2));
}

#[test]
fn sixteen_bit_palette_and_interlaced_pngs_keep_their_pixels() {
    let dir = Scratch::new();
    DynamicImage::from(sprite(5, 3, 77)).into_rgba16().save(dir.write("in/deep.png", "")).unwrap();

    let write = |file, depth, interlaced, rows: &[u8]| {
        let mut info = png::Info::with_size(2, 2);
        (info.color_type, info.bit_depth, info.interlaced) = (png::ColorType::Indexed, depth, interlaced);
        (info.palette, info.trns) = (Some(vec![9, 9, 9, 1, 2, 3, 4, 5, 6].into()), Some(vec![0, 128].into()));
        let (mut bytes, mut buffer) = (Vec::new(), [0; 64]);
        let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, zlib_rs::compress_slice(&mut buffer, rows, Default::default()).0).unwrap();
        writer.finish().unwrap();
        dir.write(file, bytes);
    };
    write("in/plain.png", png::BitDepth::Eight, false, &[0, 0, 1, 0, 2, 1]);
    write("in/interlaced.png", png::BitDepth::Eight, true, &[0, 0, 0, 1, 0, 2, 1]);
    write("in/narrow.png", png::BitDepth::Two, false, &[0, 0b0001_0000, 0, 0b1001_0000]);

    let packed = pack(&dir, &[]);
    assert_eq!(packed.rebuild("deep.png"), sprite(5, 3, 77));
    for key in ["plain.png", "interlaced.png", "narrow.png"] {
        assert_eq!(packed.rebuild(key).into_raw(), [0, 0, 0, 0, 1, 2, 3, 128, 4, 5, 6, 255, 1, 2, 3, 128], "{key}");
    }
}

#[test]
fn a_png_of_any_colour_type_is_turned_as_its_exif_says() {
    const QUARTER_TURN: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (dir, picture) = (Scratch::new(), DynamicImage::from(sprite(5, 3, 1)));
    for (file, picture) in [("in/rgb.png", picture.to_rgb8().into()), ("in/rgba.png", picture)] {
        let mut encoder = image::codecs::png::PngEncoder::new(std::fs::File::create(dir.write(file, "")).unwrap());
        image::ImageEncoder::set_exif_metadata(&mut encoder, QUARTER_TURN.to_vec()).unwrap();
        DynamicImage::write_with_encoder(&picture, encoder).unwrap();
    }
    let (packed, turned) = (pack(&dir, &[]), imageops::rotate90(&sprite(5, 3, 1)));
    assert!(packed.rebuild("rgb.png") == turned && packed.rebuild("rgba.png") == turned);
}

#[test]
fn jpeg_gif_webp_and_bmp_are_read_whatever_they_are_called() {
    let (dir, picture) = (Scratch::new(), sprite(8, 8, 40));
    for file in ["in/a.webp", "in/b.bmp", "in/c.gif"] {
        save(&dir, file, &picture);
    }
    DynamicImage::from(picture.clone()).into_rgb8().save(dir.path("in/d.jpg")).unwrap();
    std::fs::copy(dir.path("in/a.webp"), dir.path("in/misnamed.png")).unwrap();
    dir.write("in/notes.txt", "not a picture");
    dir.write("in/._a.png", "what macOS leaves on other disks");
    let frame = |seed| image::Frame::from_parts(sprite(8, 8, seed), 0, 0, image::Delay::from_numer_denom_ms(250, 1));
    let file = std::fs::File::create(dir.path("in/spin.gif")).unwrap();
    image::codecs::gif::GifEncoder::new(file).encode_frames([frame(1), frame(2)]).unwrap();

    let packed = pack(&dir, &[]);
    for key in ["a.webp", "b.bmp", "c.gif", "misnamed.png"] {
        assert_eq!(packed.rebuild(key), picture, "{key}");
    }
    assert!(packed.rebuild("d.jpg").iter().zip(picture.iter()).all(|(a, &b)| a.abs_diff(b) < 12));
    assert_eq!(packed.animation("spin"), ["spin.gif#0", "spin.gif#1"]);
    assert_eq!(packed.frame("spin.gif#1").0["duration"], 250);
    assert_eq!(packed.rebuild("spin.gif#1"), sprite(8, 8, 2));
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    let png = tankyard::graphics::encode::png_bytes(&sprite(20, 20, 1));
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 100_000, 100_000).write_header().unwrap());
    // The last cel's width and height come just before its pixels.
    let mut greedy = aseprite(&[100], &[]);
    let pixels_at = greedy.len() - 32 * 32 * 4;
    greedy[pixels_at - 4..pixels_at].fill(0xff);
    let cases = [
        (&greedy[..], "over the limit"),
        (&png[..png.len() / 2], "end of file"),
        (b"", "not a PNG"),
        (&huge, "limit of 16384"),
        (&aseprite(&[100], &[])[..500], "cut short"),
    ];
    for (bytes, cause) in cases {
        let dir = Scratch::new();
        dir.write("in/bad.png", bytes);
        let error = dir.fails(1, &["atlas", "in", "-o", "out"]);
        assert!(error.contains("bad.png") && error.contains(cause), "{error}");
        assert!(!dir.path("out").exists());
    }
    assert!(Scratch::new().fails(1, &["atlas", ".", "-o", "out"]).contains("holds no pictures"));
}

#[test]
fn a_palette_that_ends_within_a_colour_is_refused_wherever_a_png_is_read() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 4, 4);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette(vec![9; 4]);
    encoder.write_header().unwrap().write_image_data(&[0; 4]).unwrap();

    let dir = Scratch::new();
    dir.write("in/a.png", &png);
    assert!(dir.fails(1, &["atlas", "in", "-o", "out"]).contains("its palette is damaged"));
    assert!(dir.fails(1, &["info", "in/a.png"]).contains("its palette is damaged"));

    #[cfg(feature = "net")]
    {
        let png = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, &png);
        let sheet = tankyard::play::net::protocol::Sheet { png, sprites: Vec::new(), cells: Vec::new() };
        assert!(sheet.to_art().is_err_and(|error| error.to_string() == "its palette is damaged"));
    }

    let mut pack = tankyard_runtime::Pack::default();
    pack.atlas.pages.push(tankyard_runtime::Page { file: "atlas.png".into(), size: (4, 4) });
    pack.pages.push(png);
    assert!(
        tankyard::graphics::art::Art::from_pack(&pack).is_err_and(|error| error.to_string().contains("is damaged"))
    );
}

#[test]
fn a_small_gif_whose_frame_claims_gigabytes_is_refused() {
    let mut gif = Vec::new();
    let mut encoder = gif::Encoder::new(&mut gif, 4, 4, &[0; 6]).unwrap();
    let frame = gif::Frame { width: u16::MAX, height: u16::MAX, buffer: vec![2, 0x2c].into(), ..Default::default() };
    encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
    drop(encoder);
    let error = decode(&gif).unwrap_err();
    assert_eq!(error.to_string(), "Memory limit exceeded");
}
