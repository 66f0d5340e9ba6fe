//! Times the core's field of view beside libtcod's, from the starts of a map's scenarios.
//!
//! The arguments are a Python that has `tcod`, and Moving AI maps with their scenarios beside them.

use std::ffi::OsStr;
use std::hint::black_box;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use beeline_core::geometry::Cell;
use beeline_core::grid::Grid;
use beeline_core::sight::{Radius, visible_cells};
use beeline_tests::published::{Event, Outcome, read_scenarios};
use serde_json::json;

const ORIGINS: usize = 200;
const ROUNDS: usize = 15;
const TARGET: f64 = 2.0;

/// An algorithm's name, and the microseconds and visible cells of its average view.
type Timing = (String, f64, f64);

fn main() -> Outcome<()> {
    let mut arguments = std::env::args_os().skip(1);
    let python = arguments.next().ok_or("usage: sight_race PYTHON MAP...")?;
    for map in arguments.map(PathBuf::from) {
        let scenarios = map.with_added_extension("scen");
        let script = read_scenarios(&scenarios)
            .map_err(|error| format!("{} or its map: {error}", scenarios.display()))?;
        let stride = (script.events.len() / ORIGINS).max(1);
        let origins: Vec<Cell> = (script.events.iter().step_by(stride).take(ORIGINS))
            .filter_map(
                |event| if let Event::Query(start, ..) = event { Some(*start) } else { None },
            )
            .collect();
        println!("{}, {} origins", map.display(), origins.len());
        for (label, radius) in [("radius 8", 8), ("radius 32", 32), ("no limit", -1)] {
            let (ours, cells) = time_ours(&script.model.grid, &origins, Radius::new(radius)?);
            let (name, theirs, their_cells) =
                fastest_of_libtcod(&python, &script.model.grid, &origins, radius)?;
            let ratio = theirs / ours;
            let verdict = if ratio >= TARGET { "met" } else { "MISSED" };
            println!(
                "  {label:9}  Beeline {ours:6.2} µs, {cells:5.0} cells  libtcod {theirs:6.2} µs, \
                 {their_cells:5.0} cells ({name})  {ratio:.1} x, target {TARGET} x {verdict}"
            );
        }
    }
    Ok(())
}

/// The microseconds and cells of the average view in the fastest round, its allocation included.
fn time_ours(grid: &Grid, origins: &[Cell], radius: Radius) -> (f64, f64) {
    let (mut best, mut cells) = (f64::INFINITY, 0_usize);
    for _ in 0..ROUNDS {
        let begin = Instant::now();
        cells = origins.iter().map(|&at| black_box(visible_cells(grid, at, radius)).len()).sum();
        best = best.min(begin.elapsed().as_secs_f64());
    }
    (best * 1e6 / origins.len() as f64, cells as f64 / origins.len() as f64)
}

fn fastest_of_libtcod(
    python: &OsStr,
    grid: &Grid,
    origins: &[Cell],
    radius: i64,
) -> Outcome<Timing> {
    let job = json!({
        "width": grid.region().width,
        "clear": grid.region().cells().map(|cell| !grid.is_opaque(cell)).collect::<Vec<_>>(),
        "origins": origins.iter().map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
        "radius": radius,
        "rounds": ROUNDS,
    });
    let mut peer = Command::new(python)
        .args(["-c", include_str!("../../peers/libtcod.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    peer.stdin.take().ok_or("Python has no input")?.write_all(job.to_string().as_bytes())?;
    let timings: Vec<Timing> = serde_json::from_slice(&peer.wait_with_output()?.stdout)?;
    Ok(timings.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).ok_or("libtcod timed nothing")?)
}
