//! Times the core alone on the published maps, for profiling: 200 evenly spaced scenarios a map, each once.
//!
//! The arguments are a folder of `.map` and `.map.scen` files, and optionally a workload's name and a number of rounds,
//! of which the quickest counts. A `+` after the name prepares the maps.

use std::hint::black_box;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use beeline_core::geometry::{Cell, Rect};
use beeline_core::grid::{DiagonalMode, Grid};
use beeline_core::routing::find_route;
use beeline_core::search::{Options, Shape};
use beeline_tests::published::{Event, Outcome, read_scenarios, scenario_files};
use fastrand::Rng;

type Workload = fn(&mut Grid, &mut Options, &mut Rng) -> Outcome<()>;

const WORKLOADS: [(&str, Workload); 11] = [
    ("eight", |_, _, _| Ok(())),
    ("edited", |grid, _, rng| {
        for index in 0..200 {
            let closes = index % 2 == 0;
            let cells = std::iter::repeat_with(|| any_cell(grid, rng));
            let cell = cells.take(9999).find(|&cell| grid.is_solid(cell) != closes);
            grid.set_solid(cell.ok_or("nothing to edit")?, closes)?;
        }
        Ok(())
    }),
    ("four", |grid, _, _| in_mode(grid, DiagonalMode::Never)),
    ("always", |grid, _, _| in_mode(grid, DiagonalMode::Always)),
    ("chebyshev", |grid, _, _| Ok(grid.set_diagonal_cost(1.0)?)),
    ("blobs", |grid, _, rng| {
        for _ in 0..grid.region().area() / 1600 {
            let blob = Rect::square(any_cell(grid, rng), 8);
            paint(grid, blob.intersection(grid.region()).unwrap_or_default(), || 3.0)?;
        }
        Ok(())
    }),
    ("random", |grid, _, rng| paint(grid, grid.region(), || rng.u32(1..=4).into())),
    ("large", |_, options, _| {
        options.agent_size = 2;
        Ok(())
    }),
    ("blockers", |grid, options, rng| {
        options.blocked_cells = (0..50).map(|_| any_cell(grid, rng)).collect();
        Ok(())
    }),
    ("links", |grid, _, rng| {
        (0..8).try_for_each(|_| Ok(grid.add_link(any_cell(grid, rng), any_cell(grid, rng), 5.0)?))
    }),
    ("turns", |_, options, _| {
        options.shape = Shape::FewestTurns;
        Ok(())
    }),
];

fn main() -> Outcome<()> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("usage: timing FOLDER [WORKLOAD [ROUNDS]]")?);
    let only = arguments.next();
    let prepares = only.as_ref().is_some_and(|name| name.ends_with('+'));
    let only = only.as_ref().map(|name| name.trim_end_matches('+'));
    let rounds: u32 = arguments.next().map_or(Ok(1), |rounds| rounds.parse())?;
    let scripts = scenario_files(&folder)?
        .iter()
        .map(|file| read_scenarios(file))
        .collect::<Outcome<Vec<_>>>()?;
    for (name, workload) in
        WORKLOADS.iter().filter(|(name, _)| only.is_none_or(|only| only == *name))
    {
        print!("{name:10}");
        let mut logarithms = 0.0;
        for script in &scripts {
            let mut micros = f64::INFINITY;
            for _ in 0..rounds {
                // A new grid, for which no jump is remembered.
                let (map, mut options) = (&script.model.grid, Options::default());
                let mut grid = Grid::new(map.region(), map.diagonal_mode())?;
                grid.set_costs(map.region(), &map.costs(map.region())?)?;
                workload(&mut grid, &mut options, &mut Rng::with_seed(1))?;
                if prepares {
                    grid.prepare()?;
                }
                micros = micros.min(micros_per_query(&grid, &script.events, &Arc::new(options)));
            }
            logarithms += micros.ln();
            print!(" {micros:7.1}");
        }
        println!("  geometric mean {:.1} µs", (logarithms / scripts.len() as f64).exp());
    }
    Ok(())
}

fn micros_per_query(grid: &Grid, events: &[Event], options: &Arc<Options>) -> f64 {
    let started = Instant::now();
    for index in 0..200 {
        if let Event::Query(from, to, _) = events[index * events.len() / 200] {
            black_box(find_route(grid, from, to, options));
        }
    }
    started.elapsed().as_secs_f64() * 1e6 / 200.0
}

#[expect(clippy::unnecessary_wraps, reason = "it is a workload")]
fn in_mode(grid: &mut Grid, mode: DiagonalMode) -> Outcome<()> {
    grid.set_diagonal_mode(mode);
    Ok(())
}

fn any_cell(grid: &Grid, rng: &mut Rng) -> Cell {
    Cell::new(rng.i32(grid.region().columns()), rng.i32(grid.region().rows()))
}

/// Gives the open cells of `rect` new costs.
fn paint(grid: &mut Grid, rect: Rect, mut cost: impl FnMut() -> f64) -> Outcome<()> {
    let costs: Vec<f64> =
        grid.costs(rect)?.iter().map(|&old| if old > 0.0 { cost() } else { 0.0 }).collect();
    Ok(grid.set_costs(rect, &costs)?)
}
