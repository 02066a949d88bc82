//! Whole processes, beside Tiled and fastpack.

use crate::inputs::Inputs;
use crate::rows::*;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const TANKYARD: &str = env!("CARGO_BIN_EXE_tankyard");
/// With the settings that are Tankyard's defaults.
const FASTPACK: &str = "fastpack pack IN -o out --pack-mode fast --max-width 4096 --max-height 4096 \
    --size-constraint any --no-allow-rotation --border-padding 0 --shape-padding 2 --trim-mode trim \
    --trim-threshold 0 --extrude 0 --multipack --keep-extension --data-format json-hash";

/// Runs `line` in an empty folder, with `input` for `IN` and `amount` for `N`. Gives its milliseconds and stderr.
fn run(inputs: &Inputs, line: &str, input: &Path, amount: usize) -> (f64, String) {
    let mut words = line.split(' ').map(|word| match word {
        "tankyard" => TANKYARD.into(),
        "IN" => input.as_os_str().to_owned(),
        "N" => amount.to_string().into(),
        _ => word.into(),
    });
    let (mut command, folder) = (Command::new(words.next().unwrap()), inputs.vacant(""));
    command.args(words).current_dir(&folder).stdout(Stdio::null());
    command
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("XDG_CONFIG_HOME", inputs.home())
        .env("XDG_RUNTIME_DIR", inputs.home());
    let mut output = None;
    let time = timed(|| output = Some(command.output().unwrap()));
    let output = output.unwrap();
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{line}: {errors}");
    (time, errors)
}

fn is_installed(line: &str) -> bool {
    let program = line.split(' ').next().unwrap();
    std::env::split_paths(&std::env::var_os("PATH").unwrap()).any(|folder| folder.join(program).is_file())
}

pub fn time(table: &Table, inputs: &Inputs) {
    let wall = |line: &str, input: &Path, amount| median(|| run(inputs, line, input, amount).0);
    let race = |job: &str, axis, ours: &str, input: &dyn Fn(usize) -> PathBuf, peer: Option<&str>| {
        let ours = table.row(job, axis, |amount| wall(&format!("tankyard {ours}"), &input(amount), amount));
        if let Some(peer) = peer.filter(|peer| is_installed(peer)) {
            table.peer(peer.split(' ').next().unwrap(), axis, &ours, |amount| wall(peer, &input(amount), amount));
        }
        ours
    };
    let row = |job, axis, ours, input: &dyn Fn(usize) -> PathBuf| race(job, axis, ours, input, None);
    let file = |extension| move |side| inputs.map_file(side, extension);
    let (project, replay) = (|levels| inputs.maps(levels, "ron"), |seconds| inputs.replay(seconds));

    row("`info`", MAP, "info IN --json", &file("ron"));
    row("`check` a map", MAP, "check IN", &file("ron"));
    row("`check` a project", LEVELS, "check IN", &project);
    row("`convert` CSV to RON", MAP, "convert IN a.ron", &file("csv"));
    race("`convert` TMX to TMJ", MAP, "convert IN a.tmj", &file("tmx"), Some("tiled --export-map json IN a.tmj"));
    let ours = row("`convert` a folder of TMX", LEVELS, "convert IN out --to tmj", &|count| inputs.maps(count, "tmx"));
    if is_installed("tiled") {
        table.peer("tiled, once a map", LEVELS.short(), &ours, |count| {
            let files = (0..count).map(|number| inputs.maps(count, "tmx").join(format!("{number}.tmx")));
            files.map(|file| run(inputs, "tiled --export-map json IN a.tmj", &file, 0).0).sum()
        });
    }
    race("`render` a map", MAP, "render IN -o a.png", &file("tmx"), Some("tmxrasterizer IN a.png"));
    if is_installed("time") && is_installed("tmxrasterizer") {
        let megabytes = |line, side| {
            let (_, report) = run(inputs, &format!("time -f %M {line}"), &inputs.map_file(side, "tmx"), 0);
            report.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0
        };
        let ours = table.row("`render` a map, peak MB", MAP, |side| megabytes("tankyard render IN -o a.png", side));
        table.peer("tmxrasterizer", MAP, &ours, |side| megabytes("tmxrasterizer IN a.png", side));
    }
    row("`render` a GIF", SECONDS, "render IN -o a.gif", &replay);
    race("`atlas`", SPRITES, "atlas IN -o out --extrude 0", &|count| inputs.sprites(count), Some(FASTPACK));
    row("`pack`", LEVELS, "pack IN -o a.tankpack", &project);
    row("`unpack`", LEVELS, "unpack IN -o out", &|levels| inputs.pack(levels));
    row("`run --bot` for a minute", MAP, "run IN --bot --ticks 3600", &|side| inputs.arena_file(side));
    row("`run` a replay", SECONDS, "run IN", &replay);
    row("`balance`", MATCHES, "balance IN --matches N", &|_| inputs.map_file(16, "ron"));
    row("`balance --html`, 30 matches", LEVELS.short(), "balance IN --matches 30 --html a.html", &project);
    row("`generate --from`", MAP, "generate --from IN -o a.ron", &file("ron"));
    table.row("`generate`, mean of 20 seeds", FIXED, |_| {
        let generate = |seed| run(inputs, "tankyard generate -o a.ron --seed N", Path::new(""), seed).0;
        (inputs.seed as usize..).take(20).map(generate).sum::<f64>() / 20.0
    });
}
