//! Amounts and names as people read them.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

/// `1 spawn`, `2 spawns`, `3 enemies`.
pub fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
    }
}

/// A `share` from 0 to 1 in whole percent, without the sign. Only all is `100` and only none is `0`: what would
/// round to those gets a decimal, as in `99.9`.
pub fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        100.0 if share < 1.0 => format!("{:.1}", (share * 100.0).min(99.9)),
        0.0 if share > 0.0 => format!("{:.1}", (share * 100.0).max(0.1)),
        whole => format!("{whole}"),
    }
}

/// The first few of `items`, and how many more there are.
pub fn listed(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(most).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// `bytes` for people to read.
pub fn size_text(bytes: usize) -> String {
    match bytes {
        ..1000 => format!("{bytes} bytes"),
        1000..999_950 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

pub fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|&(seconds, _)| age.as_secs() >= seconds);
    unit.map_or("just now".to_owned(), |(seconds, unit)| counted((age.as_secs() / seconds) as usize, unit) + " ago")
}

/// A level's name made from its file's: `Ice fort` for `ice_fort`, and `Stage 3` for `3`.
pub fn level_name(stem: &str) -> String {
    let words = stem.split(['_', '-', ' ']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match words.chars().next() {
        Some(first) if words.parse::<u32>().is_err() => first.to_uppercase().chain(words.chars().skip(1)).collect(),
        _ => format!("Stage {words}").trim_end().to_owned(),
    }
}

/// A file name for the level that is a project's `number`th, such as `level-3-5f0c2a.ron`. The end is random, so that two
/// people who each add a level to their own copy of a project do not choose the same name.
pub fn new_level_file(number: usize) -> String {
    format!("level-{number}-{:06x}.ron", RandomState::new().hash_one(number) & 0xff_ffff)
}

/// Whether the editor chose the name `file`: `level-3.ron`, or one from [`new_level_file`].
fn is_numbered(file: &str) -> bool {
    let Some(rest) = file.strip_circumfix("level-", ".ron") else { return false };
    let is_random = |end: &str| end.len() == 6 && end.bytes().all(|byte| byte.is_ascii_hexdigit());
    let number = rest.split_once('-').filter(|(_, end)| is_random(end)).map_or(rest, |(number, _)| number);
    number.parse::<u32>().is_ok()
}

/// A file name, without extension, for something called `title`.
pub fn file_stem(title: &str) -> String {
    let title = title.to_lowercase();
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".to_owned() } else { words.join("-") }
}

/// What a list calls a level. One without a name goes by its file, unless the editor only numbered that:
/// the number would be taken for the level's place.
pub fn level_title<'a>(name: &'a str, file: &'a str) -> &'a str {
    match name {
        "" if is_numbered(file) => "Untitled",
        "" => file,
        _ => name,
    }
}

#[test]
fn a_level_without_a_name_goes_by_a_file_name_that_someone_chose() {
    let titles = [("Moat", "a.ron"), ("", "level-ice.ron"), ("", "level-7.ron")];
    assert_eq!(titles.map(|(name, file)| level_title(name, file)), ["Moat", "level-ice.ron", "Untitled"]);
    assert_eq!(
        [level_title("", &new_level_file(7)), level_title("", "level-7-ice.ron")],
        ["Untitled", "level-7-ice.ron"]
    );
}

#[test]
fn how_long_ago_is_told_in_the_largest_unit() {
    let told = [59, 60, 3599, 7200, 86_400 * 3].map(|seconds| ago(Duration::from_secs(seconds)));
    assert_eq!(told, ["just now", "1 minute ago", "59 minutes ago", "2 hours ago", "3 days ago"]);
}

#[test]
fn file_names_become_level_names() {
    let names = ["ice_fort", "3", "stage-1", "Über  Eis", "_"].map(level_name);
    assert_eq!(names, ["Ice fort", "Stage 3", "Stage 1", "Über Eis", "Stage"]);
}

#[test]
fn nouns_agree_with_their_numbers() {
    let cases = [(1, "enemy"), (2, "enemy"), (0, "key"), (3, "split tile")];
    assert_eq!(cases.map(|(count, noun)| counted(count, noun)), ["1 enemy", "2 enemies", "0 keys", "3 split tiles"]);
}
