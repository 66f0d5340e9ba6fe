//! Fields, ranges and questions of reach.

use beeline_core::field::{self, Field, Reachability};
use beeline_core::geometry::{Cell, Layout, Point};
use beeline_core::grid::{DiagonalMode, Grid};
use beeline_core::search::Options;
use beeline_tests::scenery::Scenery;
use divan::Bencher;

use crate::on_each_pair;
use crate::plain::Plain;

const RANGE: f64 = 16.0;
const CROWD: usize = 10_000;

fn to_middle(scenery: Scenery, grid: &Grid) -> Field {
    Field::to_goals(grid, &[scenery.middle()], &[], &Options::default()).unwrap()
}

mod whole {
    use super::*;

    #[divan::bench(args = Scenery::all())]
    fn baseline(bencher: Bencher, scenery: Scenery) {
        let plain = Plain::new(scenery);
        bencher.bench(|| plain.flood(scenery.middle(), f64::INFINITY));
    }

    #[divan::bench(args = Scenery::all().flat_map(|eight| [eight, Scenery { mode: DiagonalMode::Never, ..eight }]))]
    fn to_goals(bencher: Bencher, scenery: Scenery) {
        let grid = scenery.grid();
        bencher.bench(|| drop(to_middle(scenery, &grid)));
    }

    #[divan::bench(args = Scenery::all().filter(|scenery| !scenery.has_costs))]
    fn without_walls(bencher: Bencher, scenery: Scenery) {
        let grid = Grid::new(scenery.region(), scenery.mode).unwrap();
        bencher.bench(|| drop(to_middle(scenery, &grid)));
    }
}

#[divan::bench_group(sample_size = crate::CELLS as u32)]
mod range {
    use super::*;

    #[divan::bench(args = Scenery::all())]
    fn baseline(bencher: Bencher, scenery: Scenery) {
        let plain = Plain::new(scenery);
        on_each_pair(bencher, scenery, |_, cell, _| plain.flood(cell, RANGE));
    }

    #[divan::bench(args = Scenery::all())]
    fn range(bencher: Bencher, scenery: Scenery) {
        let options = Options::default();
        on_each_pair(bencher, scenery, |grid, cell, _| {
            drop(Field::range(grid, cell, RANGE, &options));
        });
    }
}

/// A time is that of 10,000 positions.
mod crowd {
    use super::*;

    /// Times `before`, and then the directions for the crowd.
    fn steer_after(
        bencher: Bencher,
        scenery: Scenery,
        mut before: impl FnMut(&mut Grid, &mut Field, Cell),
    ) {
        let mut grid = scenery.grid();
        let (cells, mut field) = (scenery.cells(&grid, CROWD), to_middle(scenery, &grid));
        let points: Vec<_> = cells.iter().map(|&cell| Point::center_of(cell, 1)).collect();
        field.steer(&grid, Layout::default(), &mut points.clone());
        let mut cells = cells.into_iter().filter(|&cell| cell != scenery.middle()).cycle();
        bencher.with_inputs(|| points.clone()).bench_local_refs(|points| {
            before(&mut grid, &mut field, cells.next().unwrap());
            field.steer(&grid, Layout::default(), points);
        });
    }

    #[divan::bench(args = Scenery::all())]
    fn steer(bencher: Bencher, scenery: Scenery) {
        steer_after(bencher, scenery, |_, _, _| ());
    }

    #[divan::bench(args = Scenery::all())]
    fn steer_after_an_edit(bencher: Bencher, scenery: Scenery) {
        steer_after(bencher, scenery, |grid, _, cell| {
            grid.set_solid(cell, !grid.is_solid(cell)).unwrap();
        });
    }

    #[divan::bench(args = Scenery::all())]
    fn steer_on_a_new_field(bencher: Bencher, scenery: Scenery) {
        steer_after(bencher, scenery, |grid, field, _| *field = to_middle(scenery, grid));
    }
}

#[divan::bench_group(sample_size = crate::CELLS as u32)]
mod questions {
    use super::*;

    fn on_field<T>(bencher: Bencher, scenery: Scenery, ask: impl Fn(&mut Field, &Grid, Cell) -> T) {
        let mut field = to_middle(scenery, &scenery.grid());
        on_each_pair(bencher, scenery, |grid, cell, _| ask(&mut field, grid, cell));
    }

    #[divan::bench(args = Scenery::all())]
    fn cost(bencher: Bencher, scenery: Scenery) {
        on_field(bencher, scenery, Field::cost);
    }

    #[divan::bench(args = Scenery::all())]
    fn next_cell(bencher: Bencher, scenery: Scenery) {
        on_field(bencher, scenery, Field::next_cell);
    }

    #[divan::bench(args = Scenery::all())]
    fn route(bencher: Bencher, scenery: Scenery) {
        on_field(bencher, scenery, Field::route);
    }

    #[divan::bench(args = Scenery::all())]
    fn is_reachable(bencher: Bencher, scenery: Scenery) {
        let (reach, options) = (Reachability::default(), Options::default());
        on_each_pair(bencher, scenery, |grid, from, to| {
            reach.is_reachable(grid, from, to, &options)
        });
    }

    #[divan::bench(args = Scenery::all())]
    fn would_block(bencher: Bencher, scenery: Scenery) {
        let (goals, options) = ([scenery.middle()], Options::default());
        on_each_pair(bencher, scenery, |grid, wall, start| {
            field::would_block(grid, &[wall], &[start], &goals, &options)
        });
    }

    #[divan::bench(args = Scenery::all())]
    fn find_nearest_open(bencher: Bencher, scenery: Scenery) {
        let options = Options::default();
        on_each_pair(bencher, scenery, |grid, cell, _| {
            field::find_nearest_open(grid, Cell::new(cell.x, -3), &options)
        });
    }
}
