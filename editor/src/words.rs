//! Amounts and names as people read them.

/// `1 spawn`, `2 spawns`, `3 enemies`.
pub fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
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

/// A level's name made from its file's: `Ice fort` for `ice_fort`, and `Stage 3` for `3`.
pub fn level_name(stem: &str) -> String {
    let words = stem.split(['_', '-', ' ']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match words.chars().next() {
        Some(first) if words.parse::<u32>().is_err() => first.to_uppercase().chain(words.chars().skip(1)).collect(),
        _ => format!("Stage {words}").trim_end().to_owned(),
    }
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
