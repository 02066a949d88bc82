//! Puts the files of `editor/web`, the built player, the levels and the art into one page.

use crate::graphics::art::Art;
use crate::graphics::sheet::Sheet;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use tankyard_runtime::Pack;

macro_rules! web {
    ($($path:literal),*) => { [$(include_str!(concat!("../../../web/", $path))),*] };
}

/// Each module comes after those that it imports.
const MODULES: &[&str] = &web!(
    "shared/dom.js",
    "shared/art.js",
    "shared/terrain.js",
    "shared/screen.js",
    "shared/controls.js",
    "shared/speaker.js",
    "game/player.js",
    "game/stage.js",
    "game/panels.js",
    "game/main.js"
);
const STYLES: &[&str] = &web!("shared/base.css", "game/style.css");
/// Made by `runtime/player/build.sh`.
const PLAYER: &[u8] = include_bytes!("../../../web/game/player.wasm.gz");

/// The page of `pack`.
pub fn build(pack: &Pack) -> Result<String> {
    let [template, check, icon] = web!("game/index.html", "game/check.js", "shared/icon.svg");
    // The page draws from a sheet, as a hosted page does, so the pack goes in without its own atlas.
    let mut levels = Pack::default();
    (levels.name, levels.author) = (pack.name.clone(), pack.author.clone());
    (levels.rules, levels.levels) = (pack.rules.clone(), pack.levels.clone());
    let levels = levels.to_bytes()?;
    let sheet = Sheet::of(&*Art::from_pack(pack)?);

    // The template is read once from start to end, so a name that looks like a slot stays as it is.
    let mut page = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once("{{") {
        let (slot, after) = after.split_once("}}").expect("the template closes every slot");
        page += before;
        page += &match slot {
            "title" => escaped(pack.title()),
            "icon" => BASE64_STANDARD.encode(icon),
            "style" => joined(STYLES),
            "art" => serde_json::to_string(&sheet)?,
            "pack" => base85(&levels),
            "code" => base85(PLAYER),
            "check" => joined(&[check]),
            "script" => joined(MODULES),
            _ => unreachable!("the template has no slot {slot:?}"),
        };
        rest = after;
    }
    page += rest;
    page += &seal(page.as_bytes());
    Ok(page)
}

/// Whether `file` is from [`build`], and nobody has edited it since.
pub fn is_untouched(file: &[u8]) -> bool {
    let page = &file[..file.len().saturating_sub(seal(b"").len())];
    file.ends_with(seal(page).as_bytes())
}

/// The last line of a page: a checksum of all that comes before it.
fn seal(page: &[u8]) -> String {
    let mut sum = flate2::Crc::new();
    sum.update(page);
    format!("<!-- Published with Tankyard, checksum {:08x} -->\n", sum.sum())
}

/// `bytes` as their count, a space, and five characters for every four of them. It is 6% shorter than base 64. The
/// digits, most significant first, are the characters from `(` to `}` without `<`, so no tag can appear in them.
fn base85(bytes: &[u8]) -> String {
    let mut text = format!("{} ", bytes.len());
    for chunk in bytes.chunks(4) {
        let word = u32::from_le_bytes(std::array::from_fn(|index| chunk.get(index).copied().unwrap_or(0)));
        for place in (0..5).rev() {
            let code = b'(' + (word / 85u32.pow(place) % 85) as u8;
            text.push(char::from(code + u8::from(code >= b'<')));
        }
    }
    text
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// `files` as one text, without indentation, comment lines, imports and the word `export`. A page that is opened
/// from disk can import nothing, so its modules share one scope. They keep each `import` on one line for this.
fn joined(files: &[&str]) -> String {
    let mut text = String::new();
    let mut is_in_comment = false;
    for line in files.iter().flat_map(|file| file.lines()).map(str::trim) {
        is_in_comment |= line.starts_with("/*") && !line.contains("*/");
        let is_comment = is_in_comment
            || line.starts_with("//")
            || (line.starts_with("/*") && line.split_once("*/").is_some_and(|(_, code)| code.is_empty()));
        is_in_comment &= !line.ends_with("*/");
        if !is_comment && !line.is_empty() && !line.starts_with("import ") {
            text.extend([line.trim_prefix("export "), "\n"]);
        }
    }
    text
}
