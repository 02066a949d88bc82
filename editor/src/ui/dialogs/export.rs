//! Exports a pack: what goes in, what blocks it, and where it goes.

use super::Pick;
use super::target::TargetField;
use crate::analysis::check::Problem;
use crate::base::words::{counted, level_title, size_text};
use crate::edit::workspace::Target;
use crate::files::export::Plan;
use crate::files::report::Finding;
use crate::files::surroundings::PACK_EXTENSION;
use crate::ui::task::Task;
use crate::ui::theme::{self, colours};
use crate::ui::widgets::{choices_if, section};
use crate::ui::{App, lists};
use anyhow::Result;
use egui::{ScrollArea, Ui};

/// More problems than this are only counted.
const MOST_PROBLEMS: usize = 100;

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

pub struct ExportPack {
    target: TargetField,
    checking: Task<Result<Review>>,
    review: Option<Result<Review>>,
    /// Whether Export was pressed before the checks had ended.
    pressed: bool,
}

impl App {
    pub(in crate::ui) fn new_pack_export(&mut self) -> ExportPack {
        let last = self.last_export().filter(|last| matches!(last, Target::Pack(_)));
        let request = self.request("Export pack", Pick::NewFile(PACK_EXTENSION));
        let target = TargetField::new(request, last.map(|last| last.path().to_owned()));
        let planner = self.editor.workspace.planner();
        let checking = Task::start(&self.ctx, move || planner?().map(Review::of));
        ExportPack { target, checking, review: None, pressed: false }
    }

    /// Draws the dialog, and gives whether it stays open.
    pub(super) fn export_pack_dialog(&mut self, ui: &mut Ui, export: &mut ExportPack) -> bool {
        export.review = export.checking.finished().or(export.review.take());
        if export.target.browse(ui) {
            return true;
        }
        ui.heading("Export pack");
        ui.weak("One file with the levels, their rules and their art, as they are now: all that a game needs.");
        let went = match &export.review {
            Some(Ok(review)) => self.show_review(ui, review),
            Some(Err(error)) => self.show_failure(ui, &format!("{error:#}")),
            None => {
                ui.horizontal(|ui| (ui.spinner(), ui.label("Checking the levels…")));
                false
            }
        };
        ui.add_space(theme::GAP);
        export.target.show(ui, self.host.native_dialogs);

        let ready = export.review.as_ref().map(|review| review.as_ref().is_ok_and(|review| review.blockers == 0));
        let answer = choices_if(ui, ready != Some(false), &[export.target.verb(), "Cancel"]);
        export.pressed |= answer == Some(0);
        if ready == Some(true)
            && std::mem::take(&mut export.pressed)
            && let Some(path) = export.target.answer()
        {
            self.export(Target::Pack(path));
            return false;
        }
        !went && answer != Some(1)
    }

    /// Gives whether the designer went to one of the problems.
    fn show_review(&mut self, ui: &mut Ui, review: &Review) -> bool {
        let Review { contents, levels, has_arcade, findings, blockers, art_problems } = review;
        let (pages, bytes) = (contents.len() - levels, contents.iter().map(|(_, bytes)| bytes).sum());
        let (levels, pages) = (counted(*levels, "level"), counted(pages, "atlas page"));
        section(ui, "What goes in");
        ui.label(format!("{levels} and {pages}, {} before compression.", size_text(bytes)));
        if *has_arcade {
            ui.weak("Not every level is for tanks, so a game needs the runtime's \"arcade\" feature.");
        }
        let height = ((ui.ctx().content_rect().height() - 400.0) / 2.0).clamp(60.0, 280.0);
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
            return false;
        }
        let (mut clicked, mut to_skin) = (None, false);
        theme::card_frame(ui).inner_margin(4).show(ui, |ui| {
            let scroll = ScrollArea::vertical().id_salt("findings").max_height(height).min_scrolled_height(height);
            scroll.auto_shrink([false, true]).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for finding in findings.iter().take(MOST_PROBLEMS) {
                    let Finding { file, problem } = finding;
                    let place = problem.tiles().map_or(String::new(), |(x, y)| format!(" at {x}, {y}"));
                    let number = self.editor.workspace.files().iter().position(|own| own == file).unwrap_or(0) + 1;
                    let text = format!("Level {number}{place}: {}", problem.message);
                    clicked = clicked.or(lists::problem_link(ui, problem.is_error(), &text).then_some(finding));
                }
                if let more @ 1.. = findings.len().saturating_sub(MOST_PROBLEMS) {
                    ui.weak(format!("…and {more} more."));
                }
                for problem in art_problems.iter().take(MOST_PROBLEMS) {
                    to_skin |= lists::problem_link(ui, false, problem);
                }
            });
        });
        if to_skin {
            self.go_to_assets();
        }
        clicked.inspect(|Finding { file, problem }| self.go_to(file, Some(problem))).is_some() || to_skin
    }

    /// A level or a picture that cannot be read.
    fn show_failure(&mut self, ui: &mut Ui, why: &str) -> bool {
        section(ui, "Checks");
        ui.colored_label(colours(ui).error, "Blocked by a file that cannot be read. Click it to go there.");
        let clicked = lists::problem_link(ui, true, why);
        if clicked {
            let broken = self.editor.workspace.documents().find(|(_, level)| level.broken().is_some());
            match broken.map(|(file, _)| file.to_owned()) {
                Some(file) => self.go_to(&file, None),
                None => self.go_to_assets(),
            }
        }
        clicked
    }

    /// Opens the level `file`, with its problems listed and `problem` lit.
    fn go_to(&mut self, file: &str, problem: Option<&Problem>) {
        (self.assets.open, self.editor.play) = (false, None);
        self.panels.tab = crate::ui::panels::Tab::Checks;
        let workspace = &mut self.editor.workspace;
        workspace.files().iter().position(|own| own == file).into_iter().for_each(|index| workspace.open_level(index));
        self.point_out(problem.and_then(|problem| problem.area));
    }
}
