//! A field for a time, which files hold as ticks and people read as seconds.

use egui::DragValue;
use tankyard_runtime::TICKS_PER_SECOND;

const SECOND: f64 = TICKS_PER_SECOND as f64;

/// `ticks` in seconds, with enough decimals to give the same ticks when it is typed back.
pub fn text(ticks: f64) -> String {
    let seconds = format!("{:.2}", ticks / SECOND);
    format!("{} s", seconds.trim_end_matches('0').trim_end_matches('.'))
}

/// The ticks that `typed` stands for. A bare number is seconds.
fn parse(typed: &str) -> Option<f64> {
    let typed = typed.trim().to_lowercase().replace(',', ".");
    let (number, unit) = typed.split_at(typed.find(char::is_alphabetic).unwrap_or(typed.len()));
    let ticks_each = match unit {
        "" | "s" | "sec" | "second" | "seconds" => SECOND,
        "ms" => SECOND / 1000.0,
        "m" | "min" | "minute" | "minutes" => 60.0 * SECOND,
        "t" | "tick" | "ticks" => 1.0,
        _ => return None,
    };
    Some((number.trim().parse::<f64>().ok()? * ticks_each).round())
}

pub fn field(ticks: &mut i32) -> DragValue<'_> {
    DragValue::new(ticks).custom_formatter(|ticks, _| text(ticks)).custom_parser(parse)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_as_people_type_it() {
        let typed = ["5s", "5", " 5 S ", "2,5 s", "500ms", "2 min", "150 ticks", "soon", "5 px", ""];
        let ticks = [300.0, 300.0, 300.0, 150.0, 30.0, 7200.0, 150.0].map(Some);
        assert_eq!(typed.map(parse)[..], [&ticks[..], &[None; 3]].concat());
    }

    #[test]
    fn what_is_shown_is_read_as_the_same_ticks() {
        assert_eq!([0.0, 10.0, 150.0, 600.0].map(text), ["0 s", "0.17 s", "2.5 s", "10 s"]);
        for ticks in (0..10_000).map(f64::from) {
            assert_eq!(parse(&text(ticks)), Some(ticks));
        }
    }
}
