//! How problems are put to the designer: their colour, icon and count.

use crate::analysis::check::{Code, Problem};
use crate::edit::lab::Findings;
use crate::ui::icons::Icon;
use crate::ui::theme::colours;
use egui::{Color32, Ui};
use tankyard_runtime::SpawnKind;

/// How a problem is put to the designer, the most pressing first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Error,
    /// An error that only means that the level is not finished.
    ToDo,
    Warning,
    Fine,
}

/// The spawn whose lack is all that is wrong, and how to ask for it.
pub fn missing(problem: &Problem) -> Option<(SpawnKind, &'static str)> {
    match problem.code {
        Code::NoPlayer => Some((SpawnKind::Player, "Choose where the player starts.")),
        Code::TooFewSeats => Some((SpawnKind::Player, "Choose where a second player starts.")),
        Code::NoEnemySpawn if problem.is_error() => Some((SpawnKind::Enemy, "Choose where the enemies arrive.")),
        _ => None,
    }
}

impl Tone {
    pub fn of(problem: &Problem) -> Self {
        match (missing(problem), problem.is_error()) {
            (Some(_), _) => Self::ToDo,
            (None, true) => Self::Error,
            (None, false) => Self::Warning,
        }
    }

    pub fn worst(found: &Findings) -> Self {
        found.problems.iter().map(Self::of).min().unwrap_or(Self::Fine)
    }

    pub fn icon(self) -> Icon {
        [Icon::CircleX, Icon::CircleDashed, Icon::TriangleAlert, Icon::CircleCheck][self as usize]
    }

    pub fn colour(self, ui: &Ui) -> Color32 {
        let colours = colours(ui);
        [colours.error, colours.accent, colours.warning, colours.good][self as usize]
    }
}

/// Such as `1 error, 2 warnings`.
pub fn count(found: &Findings) -> String {
    let kinds = [
        (Tone::Error, "error", "errors"),
        (Tone::ToDo, "thing to do", "things to do"),
        (Tone::Warning, "warning", "warnings"),
    ];
    let parts = kinds.into_iter().filter_map(|(tone, one, many)| {
        let count = found.problems.iter().filter(|problem| Tone::of(problem) == tone).count();
        (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
    });
    if found.problems.is_empty() { "No problems".to_owned() } else { parts.collect::<Vec<_>>().join(", ") }
}
