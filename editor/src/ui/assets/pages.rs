//! The atlas's pages, with the outline of every frame.

use super::packing::{Packed, Packing};
use crate::base::words::{counted, size_text};
use crate::ui::painter::{Placement, WHOLE_TEXTURE, chequer};
use crate::ui::theme::{GAP, marks};
use crate::ui::{lists, widgets};
use egui::{Align, Color32, Layout, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use tankyard_runtime::{Frame, Rect, Sprite};

/// The height of the line above a page.
const CAPTION: f32 = 22.0;
const CAPTION_WIDTH: f32 = 136.0;
const MOST_ZOOM: f32 = 4.0;

fn area(frame: &Frame) -> Rect {
    let (width, height) = frame.stored_size();
    Rect::new(frame.at.0 as i32, frame.at.1 as i32, width as i32, height as i32)
}

fn summary(Packed { atlas, output, pages }: &Packed) -> String {
    let pages = counted(pages.len(), "page");
    format!("{pages}, {:.1}% full, {} of PNG", atlas.occupancy() * 100.0, size_text(output.png_bytes()))
}

#[derive(Default)]
pub struct Pages {
    hide_outlines: bool,
}

impl Pages {
    /// The frames of the sprite `chosen` stand out.
    pub fn show(&mut self, ui: &mut Ui, packing: &Packing, chosen: Option<Sprite>) {
        let packed = match &packing.packed {
            Some(Ok(packed)) => packed,
            Some(Err(error)) => return lists::problem(ui, true, &format!("{error:#}")),
            None => return drop(ui.weak("Packing…")),
        };
        ui.strong(summary(packed));
        ui.horizontal(|ui| {
            let (frames, distinct) = (packed.atlas.table.frames.len(), packed.atlas.distinct());
            ui.weak(if packing.is_busy() {
                "Packing…".to_owned()
            } else {
                format!("{frames} frames, {distinct} distinct")
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let mut outlines = !self.hide_outlines;
                ui.checkbox(&mut outlines, "Outlines");
                self.hide_outlines = !outlines;
            });
        });

        // All pages share one zoom, at which the largest fits, and as many stand side by side as can.
        let table = &packed.atlas.table;
        let largest =
            table.pages.iter().fold(Vec2::ZERO, |most, page| most.max(vec2(page.size.0 as f32, page.size.1 as f32)));
        let abreast = (table.pages.len() as f32).sqrt().round().max(1.0);
        let room =
            vec2((ui.available_width() - (abreast - 1.0) * 2.0 * GAP) / abreast, ui.available_height() - CAPTION);
        let fits = (room / largest).min_elem() * ui.pixels_per_point();
        let zoom = if fits >= 1.0 { ((fits * 2.0).floor() / 2.0).min(MOST_ZOOM) } else { fits };
        let chosen: Vec<_> =
            chosen.iter().flat_map(|sprite| table.find(sprite.name())).map(|(frame, _)| frame).collect();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(2.0 * GAP, GAP);
            ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
                if table.pages.len() == 1 {
                    ui.add_space(((room.x - largest.x * zoom / ui.pixels_per_point()) / 2.0).floor().max(0.0));
                }
                for index in 0..table.pages.len() {
                    page(ui, packed, index, zoom, !self.hide_outlines, &chosen);
                }
            });
        });
    }
}

fn page(ui: &mut Ui, packed: &Packed, index: usize, zoom: f32, outlines: bool, chosen: &[Frame]) {
    let (table, pixels_per_point) = (&packed.atlas.table, ui.pixels_per_point());
    let (file, (width, height)) = (&table.pages[index].file, table.pages[index].size);
    let size = vec2(width as f32, height as f32) * zoom / pixels_per_point;
    let (rect, response) = ui.allocate_exact_size(vec2(size.x.max(CAPTION_WIDTH), size.y + CAPTION), Sense::hover());
    let caption = format!("{file}, {width} × {height}");
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &caption));
    if !ui.is_rect_visible(rect) {
        return;
    }
    let dim = ui.visuals().weak_text_color();
    widgets::fitted_text(ui, rect.with_max_y(rect.top() + CAPTION), egui::Align2::LEFT_CENTER, &caption, 12.0, dim);
    let placement = Placement::new(rect.min + vec2(0.0, CAPTION), zoom, pixels_per_point);
    let whole = placement.rect(Rect::new(0, 0, width as i32, height as i32));
    chequer(ui, whole);
    ui.painter().image(packed.pages[index].id(), whole, WHOLE_TEXTURE, Color32::WHITE);

    let pointer = response.hover_pos().map(|pos| placement.pixel(pos));
    let mut pointed = Vec::new();
    for (key, frame) in table.frames.iter().filter(|(_, frame)| frame.page as usize == index) {
        let hovered = pointer.is_some_and(|pixel| area(frame).contains(pixel));
        let stroke = match hovered || chosen.contains(frame) {
            true => (2.0, marks::SEATS[0]),
            false if outlines => (1.0 / pixels_per_point, marks::AXIS.gamma_multiply(0.7)),
            false => continue,
        };
        ui.painter().rect_stroke(placement.rect(area(frame)), 0, stroke, StrokeKind::Outside);
        let ((w, h), (x, y), turned) = (frame.size, frame.at, if frame.rotated { ", turned" } else { "" });
        pointed.extend(hovered.then(|| format!("{key}: {w} × {h} at {x}, {y}{turned}")));
    }
    if !pointed.is_empty() {
        response.on_hover_text_at_pointer(pointed.join("\n"));
    }
}
