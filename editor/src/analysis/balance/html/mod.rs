//! A report as one HTML file, with its pictures inside and no script.

mod plots;

use super::{CAVEAT, Ending, Heat, HeatMap, RatedLevel, Report, Share, Tally};
use crate::base::words::counted;
use crate::graphics::art::Art;
use crate::graphics::encode;
use crate::graphics::render;
use base64::Engine;
use image::RgbaImage;
use quick_xml::escape::escape;
use tankyard_runtime::{Scene, TILE};

/// The longest side of a map's picture, in pixels.
const PICTURE_SIDE: f32 = 1024.0;
/// The line above the title, which tells a report from a page that someone wrote.
const MARK: &str = r#"<p class="kicker">Tankyard balance report</p>"#;

fn joined<T>(items: impl IntoIterator<Item = T>, markup: impl FnMut(T) -> String) -> String {
    items.into_iter().map(markup).collect()
}

fn data_url(image: &RgbaImage) -> String {
    format!("data:image/png;base64,{}", base64::prelude::BASE64_STANDARD.encode(encode::png_bytes(image)))
}

/// A level's name, or else its file's.
fn title_of(RatedLevel { file, rating, .. }: &RatedLevel) -> &str {
    if rating.setup.map.name.is_empty() { file } else { &rating.setup.map.name }
}

impl Report {
    /// Whether `bytes` are a page that [`Report::to_html`] made.
    pub fn is_html(bytes: &[u8]) -> bool {
        str::from_utf8(bytes).is_ok_and(|page| page.contains(MARK))
    }

    /// The whole page. `title` names the project; without one, the first level does.
    pub fn to_html(&self, title: &str, art: &Art) -> String {
        let title = escape(self.levels.first().filter(|_| title.is_empty()).map_or(title, title_of));
        let ramp = (0..=16).map(|stop| HeatMap::colour(stop as f32 / 16.0));
        let ramp = joined(ramp, |[red, green, blue, _]| format!(",rgb({red} {green} {blue})"));
        format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: balance</title>
<style>
{style}.ramp {{ background: linear-gradient(90deg{ramp}); }}
</style>
<header>
{MARK}
<h1>{title}</h1>
<p>{matches} matches a level from seed {seed}, each from a fresh start. Ranges are 95% confidence intervals.<br>{CAVEAT}</p>
</header>
<main>
{curve}{levels}</main>
</html>
"#,
            style = include_str!("style.css"),
            matches = self.plan.matches,
            seed = self.plan.seed,
            curve = self.curve(),
            levels = joined((1..).zip(&self.levels), |(number, rated)| level(number, rated, art)),
        )
    }

    fn curve(&self) -> String {
        let rated = (1..).zip(&self.levels).filter(|(_, level)| level.rating.difficulty().is_some());
        let points: Vec<_> = rated.map(|(number, level)| (number, title_of(level), &level.rating)).collect();
        if points.len() < 2 {
            return String::new();
        }
        let keys = joined(points[0].2.rows(), |(label, _)| format!(r#"<li><i class="{label}"></i>{label}</li>"#));
        let plot = plots::curve(&points);
        format!(
            r#"<section><h2>Difficulty curve</h2><p class="about">The share of finished matches that the bots did not win.</p>
<ul class="keys">{keys}</ul><div class="wide">{plot}</div></section>
"#
        )
    }
}

fn level(number: usize, level: &RatedLevel, art: &Art) -> String {
    let RatedLevel { file, rating, .. } = level;
    let (map, seats, all) = (&rating.setup.map, rating.setup.seats, &rating.overall);
    let (width, height) = (map.terrain.width(), map.terrain.height());
    let scale = (PICTURE_SIDE / (width.max(height) as f32 * TILE as f32)).min(1.0);
    let picture = data_url(&render::picture(&Scene::of_map(map), art, scale));
    let contest = rating.setup.is_contest();
    let verdict = if contest {
        let row = |seat| format!("<tr><th>seat {}</th>{}</tr>", seat + 1, win_cells("all", all.wins_of(seat)));
        format!(r#"<table><tr><th></th><th colspan="2">Wins by seat</th></tr>{}</table>"#, joined(0..seats, row))
    } else {
        let repeat =
            |command| format!(r#"<p class="about">Watch a typical loss: <code>{}</code></p>"#, escape(command));
        level.typical_loss_command().map(repeat).unwrap_or_default()
    };
    let endings = Ending::ALL.into_iter().filter(|&ending| all.ended(ending).count > 0);
    format!(
        r#"<section id="level-{number}" style="--map: url({picture}); --shape: {width} / {height}">
<h2><span>{number}</span> {title}</h2>
<p class="about">{file} · {width}×{height} · {mode} · {players}{enemies}</p>
<div class="summary">
<div class="map" role="img" aria-label="The map"></div>
<div><div class="wide"><table><tr><th>Bot</th><th colspan="2">{won}</th><th>How it ended</th><th>Median</th><th>Deaths</th></tr>
{rows}</table></div>
<ul class="keys">{keys}</ul>
<h3>Match length</h3>{lengths}{verdict}</div>
</div>
<div class="heats">{heats}</div>
</section>
"#,
        title = escape(title_of(level)),
        file = escape(file),
        mode = map.mode.name(),
        players = counted(seats, "player"),
        enemies = match map.enemy_count() {
            0 => String::new(),
            count => format!(" · {}", counted(count as usize, "enemy")),
        },
        won = if contest { "Seat 1 won" } else { "Won" },
        rows = joined(rating.rows(), |(label, tally)| row(label, tally)),
        keys = joined(endings, |ending| {
            format!(
                r#"<li><i class="{}"></i>{} <b>{}</b></li>"#,
                ending.name(),
                ending.label(),
                all.ended(ending).count
            )
        }),
        lengths = plots::lengths(all),
        heats = joined(Heat::ALL.into_iter().filter(|heat| heat.applies_to(map)), |heat| { heat_map(heat, all) }),
    )
}

fn win_cells(class: &str, wins: Share) -> String {
    format!(r#"<td class="number">{wins}</td><td class="plot">{}</td>"#, plots::interval(class, wins))
}

fn row(label: &str, tally: &Tally) -> String {
    format!(
        r#"<tr><th>{label}</th>{}<td class="plot">{}</td><td class="number">{}</td><td class="number">{:.1}</td></tr>"#,
        win_cells(label, tally.wins()),
        plots::endings(tally),
        tally.median_seconds().map_or("–".to_owned(), |seconds| format!("{seconds:.0} s")),
        tally.mean_deaths(),
    )
}

fn heat_map(heat: Heat, tally: &Tally) -> String {
    let (map, label) = (tally.heat(heat), heat.label());
    let (width, height) = (map.bounds().w as u32, map.bounds().h as u32);
    let image = RgbaImage::from_vec(width, height, map.pixels().flatten().collect()).expect("one pixel a quarter");
    let legend = match map.peak() {
        0 => "<span>none</span>".to_owned(),
        peak => format!(r#"<span>0</span><i class="ramp"></i><span>{}</span>"#, heat.describe(peak, tally.played())),
    };
    format!(
        r#"<figure><h3>{label}</h3><div class="map"><img alt="{label}, as a heat map" src="{}"></div><figcaption>{legend}</figcaption></figure>"#,
        data_url(&image)
    )
}
