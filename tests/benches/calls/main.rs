//! Times the core's Rust API at three sizes. Each `baseline` does the job of its neighbours the plain way,
//! with the `pathfinding` crate or the standard library.

#![expect(
    clippy::wildcard_imports,
    reason = "a module inside a file only groups rows of the output"
)]

mod fields;
mod graphs;
mod grids;
mod plain;
mod routes;
mod sight;

use std::time::Duration;

use beeline_core::geometry::Cell;
use beeline_core::grid::Grid;
use beeline_tests::scenery::Scenery;
use divan::{Bencher, Divan};

/// How many different cells the calls take turns on.
const CELLS: usize = 1024;
/// How many of them one sample of a slow call covers, so that all samples do the same work.
const SLOW_CELLS: usize = 5;

fn main() {
    Divan::default().max_time(Duration::from_millis(100)).config_with_args().main();
}

/// Times a quick `call` with one pair of joined cells after another.
fn on_each_pair<T>(
    bencher: Bencher,
    scenery: Scenery,
    mut call: impl FnMut(&mut Grid, Cell, Cell) -> T,
) {
    let mut grid = scenery.grid();
    let cells = scenery.cells(&grid, CELLS);
    let mut index = 0;
    bencher.bench_local(|| {
        index += 1;
        call(&mut grid, cells[index % CELLS], cells[(index + 1) % CELLS])
    });
}

/// Times four routes' worth of a slow `call`.
fn on_four_pairs<T>(
    bencher: Bencher,
    scenery: Scenery,
    grid: &Grid,
    mut call: impl FnMut(Cell, Cell) -> T,
) {
    let cells = scenery.cells(grid, SLOW_CELLS);
    bencher.counter(SLOW_CELLS - 1).bench_local(|| {
        cells.windows(2).for_each(|ends| divan::black_box_drop(call(ends[0], ends[1])));
    });
}
