//! The dialog that offers generated maps as they arrive.

use crate::analysis::generate::{Difficulty, Failure};
use crate::base::task::Wake;
use crate::base::words::counted;
use crate::edit::editor::Change;
use crate::edit::lab::{Idea, Ideas, MapKind, Subject};
use crate::edit::workspace::Workspace;
use crate::graphics::art::Art;
use crate::ui::actions::Destination;
use crate::ui::commands::Commands;
use crate::ui::icons::Icon;
use crate::ui::meters::{length, verdict};
use crate::ui::painter::WHOLE_TEXTURE;
use crate::ui::theme::{self, GAP, RADIUS, colours};
use crate::ui::widgets::{self, fitted_text, icon_text, primary};
use egui::{
    Align, Align2, Button, Color32, ColorImage, Context, Key, Layout, Rect, Response, RichText, Sense, TextureHandle,
    TextureOptions, Ui, Vec2, vec2,
};
use std::sync::Arc;

const KINDS: [(MapKind, &str); 4] = [
    (MapKind::New(Difficulty::Easy), "Easy"),
    (MapKind::New(Difficulty::Normal), "Normal"),
    (MapKind::New(Difficulty::Hard), "Hard"),
    (MapKind::Variation, "Variations of this level"),
];
const COLUMNS: usize = 3;
const SHOWN: usize = 2 * COLUMNS;
/// Far more than it takes to find that many kinds of map.
const SEEDS_A_ROUND: u64 = 100;
const PICTURE: f32 = 192.0;
const CAPTION: f32 = 40.0;
/// The height of everything in the window but the cards.
const CHROME: f32 = 210.0;

/// The ideas of one kind.
#[derive(Default)]
struct Shelf {
    ideas: Vec<(Idea, TextureHandle)>,
    /// How many seeds have given an idea or a failure.
    tried: usize,
    failure: Option<Failure>,
    chosen: usize,
    /// How often others have been asked for.
    round: u64,
}

pub struct Suggest {
    kind: usize,
    shelves: [Shelf; KINDS.len()],
    coming: Option<Ideas>,
    seed: u64,
    wake: Wake,
}

impl Suggest {
    pub const WIDTH: f32 = COLUMNS as f32 * (PICTURE + 3.0 * GAP) - GAP;

    pub fn new(ctx: &Context, wake: Wake) -> Self {
        // The clock makes each visit different, and keeps the seeds short enough to type.
        let seed = (ctx.input(|input| input.time) * 1000.0) as u64 % 100_000;
        Self { kind: 1, shelves: Default::default(), coming: None, seed, wake }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, art: &Arc<Art>, commands: &mut Commands) -> bool {
        self.collect(ui.ctx());
        ui.heading("Suggest a map");
        self.kinds(ui);
        let left = self.shelves[self.kind].tried..SHOWN;
        if self.coming.is_none() && !left.is_empty() {
            let (open, art) = (Subject::open(workspace), art.clone());
            let seed = self.seed + self.shelves[self.kind].round * SEEDS_A_ROUND;
            self.coming = Some(KINDS[self.kind].0.fetch(open, seed, left.clone(), art, &self.wake));
        }
        self.cards(ui);

        let shelf = &mut self.shelves[self.kind];
        match &shelf.failure {
            Some(Failure::Unplayable(why)) => ui.colored_label(colours(ui).error, format!("Fix this first: {why}")),
            Some(_) if shelf.ideas.is_empty() && left.is_empty() => {
                ui.colored_label(colours(ui).warning, "None of the maps that were tried passes the checks.")
            }
            _ => ui.label(
                RichText::new("Each passes the checks. The ratings are a bot's results, over three skills.").weak(),
            ),
        };
        // A level with no spawns yet is one that waits to be filled.
        let replacing = workspace.map().spawns.is_empty();
        let text = |replace| if replace { "Replace this level" } else { "Add as a level" };
        let (any, mut taken, mut closed) = (!shelf.ideas.is_empty(), None, false);
        ui.add_space(GAP);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
            let entered =
                ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
            let mut pressed =
                |enabled, button: Button| ui.add_enabled(enabled, button.min_size(vec2(80.0, 28.0))).clicked();
            let (main, other) =
                (pressed(any, primary(None, text(replacing))), pressed(any, Button::new(text(!replacing))));
            closed = pressed(true, Button::new("Close"));
            taken = (main || other || (any && entered))
                .then(|| (shelf.ideas.swap_remove(shelf.chosen).0, replacing != other));
        });
        match taken {
            Some((idea, true)) => commands.ask(Change::TakeSuggestion(idea.map)),
            Some((idea, false)) => commands.ask(Change::AddSuggestion(idea.map)),
            None => return !closed,
        }
        commands.ask(Destination::WholeMap);
        false
    }

    fn collect(&mut self, ctx: &Context) {
        let shelf = &mut self.shelves[self.kind];
        while let Some(result) = self.coming.as_mut().and_then(Ideas::poll) {
            shelf.tried += 1;
            match result {
                Ok(idea) => {
                    let size = [idea.picture.width() as usize, idea.picture.height() as usize];
                    let image = ColorImage::from_rgba_unmultiplied(size, &idea.picture);
                    shelf.ideas.push((idea, ctx.load_texture("idea", image, TextureOptions::LINEAR)));
                }
                Err(failure) => shelf.failure = Some(failure),
            }
        }
        if self.coming.take_if(|coming| coming.is_done()).is_some() {
            shelf.tried = SHOWN;
        }
    }

    fn kinds(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (index, (_, name)) in KINDS.into_iter().enumerate() {
                let button = Button::new(name).selected(index == self.kind).min_size(vec2(72.0, 26.0));
                if ui.add(button).clicked() && index != self.kind {
                    (self.kind, self.coming) = (index, None);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button((icon_text(Icon::Dices), "Show others")).accessible_name("Show others").clicked() {
                    let round = self.shelves[self.kind].round + 1;
                    (self.shelves[self.kind], self.coming) = (Shelf { round, ..Shelf::default() }, None);
                }
            });
        });
    }

    fn cards(&mut self, ui: &mut Ui) {
        let side = ((ui.ctx().content_rect().height() - CHROME) / 2.0 - CAPTION - 2.0 * GAP).clamp(64.0, PICTURE);
        let size = vec2((ui.available_width() + GAP) / COLUMNS as f32 - GAP, side + CAPTION + 2.0 * GAP).floor();
        let shelf = &mut self.shelves[self.kind];
        for row in 0..SHOWN / COLUMNS {
            ui.horizontal(|ui| {
                for index in row * COLUMNS..(row + 1) * COLUMNS {
                    match shelf.ideas.get(index) {
                        Some((idea, texture)) => {
                            let title = match KINDS[self.kind].0 {
                                MapKind::New(_) => idea.map.name.clone(),
                                MapKind::Variation => format!("Variation {}", index + 1),
                            };
                            if card(ui, size, &title, idea, texture, index == shelf.chosen).clicked() {
                                shelf.chosen = index;
                            }
                        }
                        None => empty_card(ui, size, index == shelf.ideas.len() && shelf.tried < SHOWN),
                    }
                }
            });
        }
    }
}

fn card(ui: &mut Ui, size: Vec2, title: &str, idea: &Idea, texture: &TextureHandle, chosen: bool) -> Response {
    let figures = format!("{} · {} a match", verdict(&idea.map, idea.wins), length(idea.median_seconds));
    let name = format!("{title}: {figures}");
    let response = widgets::tile_button(ui, size, &name, Some(chosen), Sense::click());
    let (frame, caption) = response.rect.shrink(GAP).split_top_bottom_at_y(response.rect.bottom() - GAP - CAPTION);
    let picture = texture.resolution_vec2() * (frame.size() / texture.resolution_vec2()).min_elem();
    ui.painter().image(texture.id(), Rect::from_center_size(frame.center(), picture), WHOLE_TEXTURE, Color32::WHITE);
    let caption = caption.with_min_y(caption.top() + GAP);
    fitted_text(ui, caption, Align2::CENTER_TOP, title, 13.5, colours(ui).text);
    fitted_text(ui, caption, Align2::CENTER_BOTTOM, &figures, 12.0, colours(ui).dim);
    response.on_hover_text(format!(
        "{}. Won: {} of {} matches.",
        counted(idea.map.enemy_count() as usize, "enemy"),
        idea.wins,
        idea.wins.of
    ))
}

fn empty_card(ui: &mut Ui, size: Vec2, is_next: bool) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let colours = colours(ui);
    ui.painter().rect_filled(rect, RADIUS, colours.backdrop);
    if is_next {
        let at = rect.center() - vec2(0.0, 10.0);
        ui.painter().text(at, Align2::CENTER_BOTTOM, Icon::Bot.unicode(), theme::icon_font(24.0), colours.dim);
        fitted_text(
            ui,
            rect.translate(vec2(0.0, GAP)),
            Align2::CENTER_CENTER,
            "Bots are trying it out…",
            12.5,
            colours.dim,
        );
    }
}
