//! Named colours, sizes and fonts.

use crate::edit::settings::Settings;
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Stroke, Style, TextStyle,
    Theme, Ui, vec2,
};
use tankyard_runtime::MAX_SEATS;

pub const GAP: f32 = 6.0;
pub const PADDING: i8 = 10;
pub const RADIUS: u8 = 5;
pub const TOOLS_WIDTH: f32 = 188.0;
pub const INSPECTOR_WIDTH: f32 = 276.0;
pub const TOP_HEIGHT: f32 = 38.0;
pub const STRIP_HEIGHT: f32 = 80.0;
pub const STATUS_HEIGHT: f32 = 26.0;

pub struct Colours {
    /// Behind the map.
    pub backdrop: Color32,
    pub panel: Color32,
    pub field: Color32,
    pub raised: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub dim: Color32,
    /// For outlines and text.
    pub accent: Color32,
    /// Behind whatever is chosen.
    pub chosen: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Colours = Colours {
    backdrop: rgb(0x14151c),
    panel: rgb(0x1e2029),
    field: rgb(0x14151c),
    raised: rgb(0x2b2e3b),
    hover: rgb(0x393d4e),
    line: rgb(0x333646),
    text: rgb(0xeceef4),
    dim: rgb(0xa3a8bb),
    accent: rgb(0xf5bd4f),
    chosen: rgb(0x4a3f27),
    good: rgb(0x7fd68a),
    warning: rgb(0xf5a94f),
    error: rgb(0xff8078),
};

const LIGHT: Colours = Colours {
    backdrop: rgb(0xdcdde3),
    panel: rgb(0xf6f6f8),
    field: rgb(0xffffff),
    raised: rgb(0xe6e7ec),
    hover: rgb(0xd5d7e0),
    line: rgb(0xc9cbd5),
    text: rgb(0x16171d),
    dim: rgb(0x535868),
    accent: rgb(0x8f5a00),
    chosen: rgb(0xfbe4b0),
    good: rgb(0x1c7a34),
    warning: rgb(0xa35400),
    error: rgb(0xbb2820),
};

/// The main button's fill and text, alike in both themes.
pub const PRIMARY: (Color32, Color32) = (rgb(0xf5bd4f), rgb(0x1b1403));

/// Colours of marks on the map, which lie on the art and so do not follow the theme.
pub mod marks {
    use super::{Color32, MAX_SEATS, rgb};

    pub const SEATS: [Color32; MAX_SEATS] = [rgb(0xffcb47), rgb(0x58c4f7), rgb(0xf768c8), rgb(0xb8f56a)];
    pub const ENEMY: Color32 = rgb(0xff5a52);
    pub const WARNING: Color32 = rgb(0xffb454);
    pub const LIGHT: Color32 = rgb(0xffffff);
    pub const DARK: Color32 = rgb(0x14121f);
    pub const GRID: Color32 = Color32::from_black_alpha(44);
    pub const AXIS: Color32 = rgb(0x7de8f0);
    /// The two greys behind clear pixels.
    pub const CLEAR: [Color32; 2] = [rgb(0x41444f), rgb(0x4d505c)];
    pub const SHADE: Color32 = Color32::from_black_alpha(150);
}

pub fn colours(ui: &Ui) -> &'static Colours {
    colours_of(ui.visuals())
}

pub fn colours_of(visuals: &egui::Visuals) -> &'static Colours {
    if visuals.dark_mode { &DARK } else { &LIGHT }
}

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn panel_frame(ui: &Ui) -> egui::Frame {
    egui::Frame::new().fill(colours(ui).panel).inner_margin(PADDING)
}

pub fn bar_frame(ui: &Ui) -> egui::Frame {
    panel_frame(ui).inner_margin(Margin::symmetric(PADDING, 0))
}

pub fn card_frame(ui: &Ui) -> egui::Frame {
    egui::Frame::new().fill(colours(ui).field).stroke((1.0, colours(ui).line)).corner_radius(RADIUS).inner_margin(8)
}

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert("icons".to_owned(), FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).into());
    // The text fonts follow, for the characters that egui expects of every family.
    let family = ["icons".to_owned()].into_iter().chain(fonts.families[&FontFamily::Proportional].clone()).collect();
    fonts.families.insert(icon_font(0.0).family, family);
    ctx.set_fonts(fonts);
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
    ctx.options_mut(|options| {
        // The editor has its own commands for both: its zoom is remembered, and its Quit asks about unsaved work.
        options.zoom_with_keyboard = false;
        options.quit_shortcuts.clear();
    });
}

/// Takes the theme and the size of the interface from `settings`.
pub fn apply(ctx: &Context, settings: &Settings) {
    ctx.set_theme(if settings.light_theme { Theme::Light } else { Theme::Dark });
    ctx.set_zoom_factor(settings.ui_scale);
}

fn restyle(style: &mut Style, colours: &Colours) {
    for (text, size) in
        [(TextStyle::Small, 11.5), (TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Heading, 19.0)]
    {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) = (vec2(GAP, GAP), vec2(8.0, 4.0), 24.0);
    // A bar stays in sight, as the cue that there is more.
    let scroll = &mut spacing.scroll;
    (scroll.dormant_handle_opacity, scroll.floating_width, scroll.foreground_color) = (0.35, 3.0, true);
    (scroll.active_handle_opacity, scroll.interact_handle_opacity) = (0.45, 0.6);
    (spacing.window_margin, spacing.tooltip_width) = (Margin::same(18), 320.0);

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.faint_bg_color) = (colours.panel, colours.panel, colours.raised);
    (visuals.extreme_bg_color, visuals.weak_text_color) = (colours.field, Some(colours.dim));
    (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) =
        (colours.warning, colours.error, colours.accent);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (colours.chosen, Stroke::new(1.0, colours.accent));
    (visuals.window_stroke, visuals.window_corner_radius) =
        (Stroke::new(1.0, colours.line), CornerRadius::same(2 * RADIUS));
    // A blinking cursor would keep an idle editor drawing frames.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = colours.accent;
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, colours.panel, colours.line),
        (&mut widgets.inactive, colours.raised, colours.line),
        (&mut widgets.hovered, colours.hover, colours.hover),
        (&mut widgets.active, colours.hover, colours.accent),
        (&mut widgets.open, colours.hover, colours.hover),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::new(1.0, outline));
        (widget.fg_stroke.color, widget.corner_radius, widget.expansion) =
            (colours.text, CornerRadius::same(RADIUS), 0.0);
    }
}
