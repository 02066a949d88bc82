//! The report's plots, as SVG. The style sheet colours them by the names of skills and endings.

use super::joined;
use crate::analysis::balance::{Ending, Rating, Share, Tally};
use quick_xml::escape::escape;

/// A dot on a scale from 0 to 100%, on a bar that spans its interval.
pub fn interval(class: &str, share: Share) -> String {
    if share.of == 0 {
        return String::new();
    }
    let (rate, (low, high)) = (share.rate() * 100.0, share.interval());
    format!(
        r#"<svg class="strip" aria-hidden="true"><rect class="track" y="7" width="100%" height="2"/><rect class="{class} range" x="{:.1}%" y="3" width="{:.1}%" height="10" rx="2"/><circle class="{class}" cx="{rate:.1}%" cy="8" r="4"/></svg>"#,
        low * 100.0,
        (high - low) * 100.0,
    )
}

/// One bar, split by how the matches ended.
pub fn endings(tally: &Tally) -> String {
    let mut right = 0.0;
    let parts = joined(Ending::ALL.into_iter().filter(|&ending| tally.ended(ending).count > 0), |ending| {
        let (share, left) = (tally.ended(ending), right);
        right += share.rate() * 100.0;
        format!(
            r#"<rect class="{}" x="{left:.2}%" width="{:.2}%" height="16"><title>{}: {}</title></rect>"#,
            ending.name(),
            right - left,
            ending.label(),
            share.count,
        )
    });
    format!(r#"<svg class="strip">{parts}</svg>"#)
}

/// A histogram of match lengths, stacked by ending.
pub fn lengths(tally: &Tally) -> String {
    const BINS: usize = 40;
    const BINS_A_LABEL: usize = 5;
    const HEIGHT: f64 = 96.0;
    let longest = tally.matches().last().map_or(0.0, |played| played.seconds());
    let seconds = [1, 2, 3, 4, 6, 12]
        .into_iter()
        .find(|&width| longest < (width * BINS) as f64)
        .unwrap_or(6 * (longest as usize / (6 * BINS) + 1));
    let mut bins = [[0u32; Ending::ALL.len()]; BINS];
    for played in tally.matches() {
        bins[(played.seconds() as usize / seconds).min(BINS - 1)][played.ending as usize] += 1;
    }
    let tallest = bins.iter().map(|bin| bin.iter().sum::<u32>()).max().unwrap_or(0).max(1);
    let left = |bin: usize| bin as f64 * 100.0 / BINS as f64;
    let bars = joined(bins.iter().enumerate(), |(bin, counts)| {
        let mut top = HEIGHT;
        joined(Ending::ALL.iter().zip(counts).filter(|&(_, &count)| count > 0), |(ending, &count)| {
            let height = f64::from(count) / f64::from(tallest) * HEIGHT;
            top -= height;
            format!(
                r#"<rect class="{}" x="{}%" y="{top:.1}" width="2.2%" height="{height:.1}"><title>{}, {} to {} s: {count}</title></rect>"#,
                ending.name(),
                left(bin),
                ending.label(),
                bin * seconds,
                (bin + 1) * seconds,
            )
        })
    });
    let labels = joined((0..BINS).step_by(BINS_A_LABEL), |bin| {
        let (x, at) = (left(bin), bin * seconds);
        format!(
            r#"<rect class="track" x="{x}%" y="{HEIGHT}" width="1" height="18"/><text x="{x}%" dx="4" y="112">{at} s</text>"#
        )
    });
    format!(
        r#"<svg class="lengths" role="img" aria-label="How long the matches lasted">{bars}<rect class="track" y="{HEIGHT}" width="100%" height="1"/>{labels}</svg>"#
    )
}

/// A line for each skill over `levels`, which are numbers, names and ratings. The sum has its interval as a band.
pub fn curve(levels: &[(usize, &str, &Rating)]) -> String {
    const LEFT: f64 = 70.0;
    const BOTTOM: f64 = 230.0;
    const LONGEST_NAME: usize = 18;
    let step = (980.0 / levels.len() as f64).max(28.0);
    let right = LEFT + step * levels.len() as f64;
    let x = |index: usize| LEFT + step * (index as f64 + 0.5);
    let y = |won: f64| BOTTOM - (1.0 - won) * (BOTTOM - 12.0);

    let grid = joined([0, 25, 50, 75, 100], |percent| {
        let y = y(1.0 - f64::from(percent) / 100.0);
        format!(
            r#"<rect class="track" x="{LEFT}" y="{y}" width="{:.0}" height="1"/><text x="{}" y="{y}" dy="4" text-anchor="end">{percent}%</text>"#,
            right - LEFT,
            LEFT - 8.0,
        )
    });
    let edge = |end: fn((f64, f64)) -> f64| {
        let points = levels.iter().enumerate();
        points.map(move |(index, (_, _, rating))| {
            format!("{:.1},{:.1} ", x(index), y(end(rating.overall.wins().interval())))
        })
    };
    let band: String = edge(|(low, _)| low).chain(edge(|(_, high)| high).rev()).collect();
    let lines = joined(levels[0].2.rows().enumerate(), |(row, (label, _))| {
        let wins = levels.iter().filter_map(|(_, _, rating)| Some(rating.rows().nth(row)?.1.wins())).enumerate();
        let wins = wins.filter(|(_, won)| won.of > 0);
        let points = joined(wins.clone(), |(index, won)| format!("{:.1},{:.1} ", x(index), y(won.rate())));
        let dots = joined(wins, |(index, won)| {
            format!(
                r#"<circle cx="{:.1}" cy="{:.1}" r="4"><title>{label} won {won}</title></circle>"#,
                x(index),
                y(won.rate())
            )
        });
        format!(r#"<g class="{label}"><polyline points="{points}"/>{dots}</g>"#)
    });
    let names = joined(levels.iter().enumerate(), |(index, (number, name, _))| {
        let mut short: String = name.chars().take(LONGEST_NAME).collect();
        short.extend((short.len() < name.len()).then_some('…'));
        format!(
            r##"<a href="#level-{number}"><text transform="translate({:.1} {}) rotate(-35)" text-anchor="end">{number}. {}</text></a>"##,
            x(index) + 6.0,
            BOTTOM + 18.0,
            escape(&short),
        )
    });
    format!(
        r#"<svg class="curve" viewBox="0 0 {right:.0} 330" style="min-width: {:.0}px" role="img" aria-label="The difficulty of each level">{grid}<polygon class="all band" points="{band}"/>{lines}{names}</svg>"#,
        right * 0.75,
    )
}
