//! Publishes a game or exports a pack: what goes in, what blocks it, and where it goes.

use super::target::TargetField;
use crate::base::store;
use crate::base::task::{Task, Wake};
use crate::base::words::{counted, level_title, size_text};
use crate::edit::workspace::{Target, Workspace};
use crate::files::export::Plan;
use crate::files::publish;
use crate::files::report::Finding;
use crate::files::surroundings::PACK_EXTENSION;
use crate::ui::actions::{Destination, FileAction};
use crate::ui::commands::Commands;
use crate::ui::lists;
use crate::ui::theme::{self, colours};
use crate::ui::widgets::{choices_if, section};
use anyhow::Result;
use egui::{ScrollArea, Ui};
use std::path::Path;

/// More problems than this are only counted.
const MOST_PROBLEMS: usize = 100;

/// What the dialog makes of the work.
#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    Game(publish::Format),
    Pack,
}

impl Product {
    pub const PAGE: Self = Self::Game(publish::Format::Html);
    /// Each with its name and what it is for.
    const ALL: [(Self, &str, &str); 3] = [
        (Self::PAGE, "Publish as a web page", "One file that anyone can play in a browser, with no network."),
        (Self::Game(publish::Format::Zip), "Publish for itch.io", "That page in the zip that itch.io takes."),
        (Self::Pack, "Level pack", "The levels, rules and art, for a game that you program."),
    ];

    fn of_path(path: &Path) -> Option<Self> {
        publish::Format::of(path).map(Self::Game).or(store::has_extension(path, PACK_EXTENSION).then_some(Self::Pack))
    }

    pub fn of_target(target: &Target) -> Option<Self> {
        Self::of_path(target.path()).filter(|_| matches!(target, Target::Pack(_) | Target::Game(_)))
    }

    pub fn is_game(self) -> bool {
        self != Self::Pack
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Game(format) => format.extension(),
            Self::Pack => PACK_EXTENSION,
        }
    }
}

/// What the dialog shows of a [`Plan`].
struct Review {
    /// A line and a size for each entry.
    contents: Vec<(String, usize)>,
    levels: usize,
    has_arcade: bool,
    /// Errors first.
    findings: Vec<Finding>,
    blockers: usize,
    art_problems: Vec<String>,
}

impl Review {
    fn of(plan: Plan) -> Self {
        let (mut contents, blockers) = (plan.contents(), plan.blockers().count());
        for (((line, _), level), number) in contents.iter_mut().zip(plan.levels()).zip(1..) {
            *line = format!("Level {number}: {}", level_title(&level.map.name, &level.file));
        }
        let has_arcade = plan.levels().iter().any(|level| !level.map.mode.has_tanks());
        let (levels, mut findings) = (plan.levels().len(), plan.report.findings);
        findings.sort_by_key(|finding| finding.problem.severity);
        Self { contents, levels, has_arcade, findings, blockers, art_problems: plan.art_problems }
    }
}

pub struct Export {
    product: Product,
    target: TargetField,
    checking: Option<Task<Result<Review>>>,
    review: Option<Result<Review>>,
    /// Whether Export was pressed before the checks had ended.
    pressed: bool,
}

impl Export {
    /// Starts to check `workspace` as it stands.
    pub fn new(product: Product, target: TargetField, workspace: &Workspace, wake: &Wake) -> Self {
        let planner = workspace.planner();
        let checking = Some(Task::start(wake, move |_| planner?().map(Review::of)));
        Self { product, target, checking, review: None, pressed: false }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, commands: &mut Commands) -> bool {
        self.review = Task::finished(&mut self.checking).or(self.review.take());
        if self.target.browse(ui) {
            return true;
        }
        ui.heading("Export");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (product, name, purpose) in Product::ALL {
                if lists::option_row(ui, &[(0.0, name), (170.0, purpose)], product == self.product) {
                    self.product = product;
                }
            }
        });
        self.target.set_extension(self.product.extension());
        let destination = match &self.review {
            Some(Ok(review)) => show_review(ui, review, self.product, workspace),
            Some(Err(error)) => show_failure(ui, &format!("{error:#}"), workspace),
            None => {
                ui.horizontal(|ui| (ui.spinner(), ui.label("Checking the levels…")));
                None
            }
        };
        ui.add_space(theme::GAP);
        self.target.show(ui);
        // A typed extension chooses the product, as it does on the command line.
        if let Some(typed) = Product::of_path(&self.target.typed_path()).filter(|&typed| typed != self.product) {
            self.product = typed;
            self.target.set_extension(typed.extension());
            ui.ctx().request_repaint();
        }

        let ready = self.review.as_ref().map(|review| review.as_ref().is_ok_and(|review| review.blockers == 0));
        let answer = choices_if(
            ui,
            ready != Some(false),
            &[self.target.verb(if self.product.is_game() { "Publish" } else { "Export" }), "Cancel"],
        );
        self.pressed |= answer == Some(0);
        if ready == Some(true)
            && std::mem::take(&mut self.pressed)
            && let Some(path) = self.target.answer()
        {
            commands.ask(FileAction::Export(if self.product.is_game() {
                Target::Game(path)
            } else {
                Target::Pack(path)
            }));
            return false;
        }
        if let Some(destination) = destination {
            commands.ask(destination);
            return false;
        }
        answer != Some(1)
    }
}

/// Gives the place of a problem that was clicked.
fn show_review(ui: &mut Ui, review: &Review, product: Product, workspace: &Workspace) -> Option<Destination> {
    let Review { contents, levels, has_arcade, findings, blockers, art_problems } = review;
    let (pages, bytes) = (contents.len() - levels, contents.iter().map(|(_, bytes)| bytes).sum());
    let (levels, pages) = (counted(*levels, "level"), counted(pages, "atlas page"));
    section(ui, "What goes in");
    ui.label(format!("{levels} and {pages}, {} before compression.", size_text(bytes)));
    if *has_arcade && !product.is_game() {
        ui.weak("Not every level is for tanks, so a game needs the runtime's \"arcade\" feature.");
    }
    let height = ((ui.ctx().content_rect().height() - 460.0) / 2.0).clamp(60.0, 280.0);
    lists::file_list(ui, height, contents.len(), |index| contents[index].clone());

    section(ui, "Checks");
    let warnings = findings.len() - blockers + art_problems.len();
    match (*blockers, warnings) {
        (0, 0) => ui.colored_label(colours(ui).good, "Every level passes."),
        (0, _) => ui.label(format!("Nothing blocks the export. It has {}.", counted(warnings, "warning"))),
        _ => ui.colored_label(
            colours(ui).error,
            format!("Blocked by {}. Click a line to go there.", counted(*blockers, "error")),
        ),
    };
    if blockers + warnings == 0 {
        return None;
    }
    let mut clicked = None;
    theme::card_frame(ui).inner_margin(4).show(ui, |ui| {
        let scroll = ScrollArea::vertical().id_salt("findings").max_height(height).min_scrolled_height(height);
        scroll.auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for finding in findings.iter().take(MOST_PROBLEMS) {
                let Finding { file, problem } = finding;
                let place = problem.tiles().map_or(String::new(), |(x, y)| format!(" at {x}, {y}"));
                let number = workspace.files().iter().position(|own| own == file).unwrap_or(0) + 1;
                let text = format!("Level {number}{place}: {}", problem.message);
                if lists::problem_link(ui, problem.is_error(), &text) {
                    clicked = Some(Destination::Checks { file: file.clone(), problem: problem.area });
                }
            }
            if let more @ 1.. = findings.len().saturating_sub(MOST_PROBLEMS) {
                ui.weak(format!("…and {more} more."));
            }
            for problem in art_problems.iter().take(MOST_PROBLEMS) {
                if lists::problem_link(ui, false, problem) {
                    clicked = Some(Destination::Assets);
                }
            }
        });
    });
    clicked
}

/// Says that a level or a picture cannot be read, and gives its place if that is clicked.
fn show_failure(ui: &mut Ui, why: &str, workspace: &Workspace) -> Option<Destination> {
    section(ui, "Checks");
    ui.colored_label(colours(ui).error, "Blocked by a file that cannot be read. Click it to go there.");
    lists::problem_link(ui, true, why).then(|| {
        match workspace.documents().find(|(_, level)| level.broken().is_some()) {
            Some((file, _)) => Destination::Checks { file: file.to_owned(), problem: None },
            None => Destination::Assets,
        }
    })
}
