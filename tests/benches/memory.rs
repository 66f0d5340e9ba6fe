//! The bytes a cell that the core allocates, counted exactly, beside the targets.
//!
//! The core keeps scratch memory between searches, so each map is measured in a process of its own.

use std::process::Command;
use std::sync::Arc;

use beeline_core::field::Field;
use beeline_core::geometry::{Cell, Layout, Point};
use beeline_core::routing::find_route;
use beeline_core::search::Options;
use beeline_tests::published::Outcome;
use beeline_tests::scenery::{SIDES, Scenery};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const QUERIES: usize = 100;

fn main() -> Outcome<()> {
    let chosen = std::env::args().nth(1);
    if let Some(scenery) = Scenery::all().find(|scenery| Some(scenery.to_string()) == chosen) {
        return measure(scenery);
    }
    println!("| Map, with 10% walls | Memory | Bytes a cell, kept | At the peak | Target |");
    println!("| --- | --- | ---: | ---: | --- |");
    for scenery in Scenery::all() {
        if !Command::new(std::env::current_exe()?).arg(scenery.to_string()).status()?.success() {
            return Err(format!("measuring {scenery} failed").into());
        }
    }
    Ok(())
}

fn measure(scenery: Scenery) -> Outcome<()> {
    let (costs, options) = (scenery.costs(), Arc::new(Options::default()));
    let most = if scenery.has_costs { 12.0 } else { 4.0 };
    let mut grid = stage(scenery, "the grid", Some(most), || scenery.grid_with(&costs));
    let mut cells = scenery.cells(&grid, QUERIES + 1);
    let diagonal = |cell: &&Cell| cell.x + cell.y;
    let ends = cells.iter().min_by_key(diagonal).zip(cells.iter().max_by_key(diagonal));
    let (&from, &to) = ends.ok_or("no cell is open")?;
    stage(scenery, "more for a search across it", Some(16.0), || {
        find_route(&grid, from, to, &options);
    });
    stage(scenery, "more for 100 others", None, || {
        cells.windows(2).for_each(|ends| drop(find_route(&grid, ends[0], ends[1], &options)));
    });
    let to_middle = || Field::to_goals(&grid, &[scenery.middle()], &[], &options);
    let mut field = stage(scenery, "more for a field", None, to_middle)?;
    let mut points: Vec<_> = cells.drain(..).map(|cell| Point::center_of(cell, 1)).collect();
    stage(scenery, "more for its directions", None, || {
        field.steer(&grid, Layout::default(), &mut points);
    });
    stage(scenery, "more for prepare()", Some(48.0), || grid.prepare())?;
    Ok(())
}

/// Prints what `work` adds to the heap, with its result alive. The target is for the peak,
/// on maps large enough that the fixed part does not decide.
fn stage<T>(scenery: Scenery, name: &str, most: Option<f64>, work: impl FnOnce() -> T) -> T {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let result = work();
    let [kept, peak] = [HEAP.current_usage(), HEAP.peak_usage()]
        .map(|bytes| (bytes as f64 - before as f64) / scenery.region().area() as f64);
    let verdict = most.filter(|_| scenery.side > SIDES[0]).map_or_else(String::new, |most| {
        format!("at most {most}, {}", if peak <= most { "met" } else { "MISSED" })
    });
    println!("| {:20} | {name:28} | {kept:8.2} | {peak:8.2} | {verdict} |", scenery.to_string());
    result
}
