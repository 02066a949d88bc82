//! `publish` as a command. `.ci/page/publish.js` plays its pages in browsers.

use crate::common::{Scratch, repo};
use std::io::Read;
use tankyard_runtime::Pack;

/// The text of the page's script element with this `id`.
fn embedded<'a>(page: &'a str, id: &str) -> &'a str {
    let (_, rest) = page.split_once(&format!("<script id=\"{id}\"")).unwrap();
    rest.split_once('>').unwrap().1.split_once("</script>").unwrap().0
}

fn levels_in(page: &str) -> Pack {
    let (length, digits) = embedded(page, "pack").split_once(' ').unwrap();
    let add_digit = |word: u32, &code: &u8| word * 85 + u32::from(code - b'(' - u8::from(code > b'<'));
    let words = digits.as_bytes().chunks(5).map(|group| group.iter().fold(0, add_digit));
    let bytes: Vec<u8> = words.flat_map(u32::to_le_bytes).take(length.parse().unwrap()).collect();
    Pack::from_bytes(&bytes).unwrap()
}

fn new_game() -> Scratch {
    let dir = Scratch::new();
    dir.ok(&["new", "game"]);
    dir
}

fn first_level(dir: &Scratch) -> String {
    let manifest = tankyard::files::project::Project::open(&dir.path("game")).unwrap().manifest;
    format!("game/{}", manifest.levels[0])
}

#[test]
fn the_campaign_is_one_small_page_and_the_same_from_its_pack_and_in_a_zip() {
    let (dir, campaign) = (Scratch::new(), repo("maps/campaign"));
    let campaign = campaign.to_str().unwrap();
    let said = dir.ok(&["publish", campaign, "-o", "out/game.html"]);
    let page = dir.read("out/game.html");
    assert!(said.contains(&format!("{} bytes", page.len())), "{said}");
    assert!(page.len() <= 480_000, "{} bytes", page.len());
    assert!(!page.contains("\nimport ") && !page.contains(" src="), "it needs nothing else");

    dir.ok(&["pack", campaign, "-o", "game.tankpack"]);
    assert_eq!(levels_in(&page).levels, Pack::open(dir.path("game.tankpack")).unwrap().levels);
    for output in ["a.zip", "b.ZIP"] {
        dir.ok(&["publish", "game.tankpack", "-o", output]);
    }
    let zipped = std::fs::read(dir.path("a.zip")).unwrap();
    assert!(zipped == std::fs::read(dir.path("b.ZIP")).unwrap());
    let (mut zip, mut index) = (zip::ZipArchive::new(std::io::Cursor::new(zipped)).unwrap(), String::new());
    zip.by_name("index.html").unwrap().read_to_string(&mut index).unwrap();
    assert!(zip.len() == 1 && index == page);
}

#[test]
fn a_name_stays_text_and_comments_stay_at_home() {
    let dir = new_game();
    let (level, name) = (first_level(&dir), "</title><script>{{code}} & co");
    let mut map = tankyard::base::store::read_map(&dir.path(&level)).unwrap();
    (map.name, map.comments) = (name.to_owned(), vec!["// Not for players.".to_owned()]);
    dir.write(&level, map.to_ron());
    dir.ok(&["publish", &level, "-o", "game.html"]);
    let page = dir.read("game.html");
    assert!(page.contains("<title>&lt;/title&gt;&lt;script&gt;{{code}} &amp; co</title>"));
    let pack = levels_in(&page);
    assert_eq!((pack.name.as_str(), pack.levels[0].map.comments.len()), (name, 0));
}

#[test]
fn the_page_holds_the_skin() {
    let dir = new_game();
    dir.write("game/art/brick.png", std::fs::read(repo("assets/steel.png")).unwrap());
    dir.write("game/pack.ron", dir.read("game/pack.ron").replace("    levels", "    art: \"art\",\n    levels"));
    dir.ok(&["publish", "game", "-o", "game.html"]);
    let sheet: tankyard::graphics::sheet::Sheet =
        serde_json::from_str(embedded(&dir.read("game.html"), "art")).unwrap();
    let (art, _) = sheet.to_art().unwrap();
    let first = |sprite| art.frames(sprite)[0].0.to_image();
    assert!(first(tankyard_runtime::Sprite::Brick) == first(tankyard_runtime::Sprite::Steel));
}

#[test]
fn a_level_with_an_error_stops_it_and_leaves_the_old_file_whole() {
    let dir = new_game();
    dir.ok(&["publish", "game", "-o", "game.html"]);
    let (old, level) = (dir.read("game.html"), first_level(&dir));
    dir.write(&level, dir.read(&level).replace("kind: Player", "kind: Enemy"));
    assert!(dir.fails(1, &["publish", "game", "-o", "game.html"]).contains("error"));
    assert!(dir.read("game.html") == old);
}

#[test]
fn its_own_files_are_replaced_in_silence_and_an_edited_one_is_kept() {
    let dir = new_game();
    let level = first_level(&dir);
    for output in ["game.html", "game.zip"] {
        dir.ok(&["publish", "game", "-o", output]);
        let again = dir.run(&["publish", &level, "-o", output]);
        assert!(again.code == 0 && !again.err.contains("a copy is at"), "{again:?}");
    }
    let edited = dir.read("game.html").replace("<title>", "<title>My ");
    dir.write("game.html", &edited);
    let warning = dir.run(&["publish", "game", "-o", "game.html"]).err;
    let copy = warning.split_once("a copy is at ").unwrap().1.lines().next().unwrap();
    assert!(std::fs::read_to_string(copy).unwrap() == edited);
}

#[test]
fn another_extension_or_a_damaged_pack_is_refused_by_name() {
    let dir = new_game();
    assert!(dir.fails(2, &["publish", "game", "-o", "game/pack.ron"]).contains(".html or a .zip"));
    dir.write("cut.tankpack", "PK");
    assert!(dir.fails(1, &["publish", "cut.tankpack", "-o", "game.html"]).contains("cannot open cut.tankpack"));
    assert!(!dir.path("game.html").exists());
}
