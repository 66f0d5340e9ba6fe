//! Routes on a grid. A time is that of four queries, which are repeated, so the caches are warm.

use std::sync::Arc;

use beeline_core::geometry::Cell;
use beeline_core::routing::{self, GridSearch};
use beeline_core::search::{Options, Shape, Status};
use beeline_tests::scenery::Scenery;
use divan::Bencher;

use crate::plain::Plain;
use crate::{on_each_pair, on_four_pairs};

fn with_options(bencher: Bencher, scenery: Scenery, options: Options) {
    let (grid, options) = (scenery.grid(), Arc::new(options));
    on_four_pairs(bencher, scenery, &grid, |from, to| {
        routing::find_route(&grid, from, to, &options)
    });
}

#[divan::bench(args = Scenery::all())]
fn baseline(bencher: Bencher, scenery: Scenery) {
    let plain = Plain::new(scenery);
    on_four_pairs(bencher, scenery, &scenery.grid(), |from, to| plain.route(from, to));
}

#[divan::bench(args = Scenery::all())]
fn find_route(bencher: Bencher, scenery: Scenery) {
    with_options(bencher, scenery, Options::default());
}

#[divan::bench(args = Scenery::all())]
fn fewest_turns(bencher: Bencher, scenery: Scenery) {
    with_options(bencher, scenery, Options { shape: Shape::FewestTurns, ..Options::default() });
}

#[divan::bench(args = Scenery::all())]
fn solid_cost(bencher: Bencher, scenery: Scenery) {
    with_options(bencher, scenery, Options { solid_cost: 5.0, ..Options::default() });
}

#[divan::bench(args = Scenery::all())]
fn in_steps(bencher: Bencher, scenery: Scenery) {
    let (grid, options) = (scenery.grid(), Arc::default());
    on_four_pairs(bencher, scenery, &grid, |from, to| {
        let mut search = GridSearch::new(&grid, from, to, &options);
        while search.step(&grid, 256) == Status::Pending {}
    });
}

mod prepared {
    use beeline_core::grid::Grid;

    use super::*;

    fn prepared(scenery: Scenery) -> Grid {
        let mut grid = scenery.grid();
        grid.prepare().unwrap();
        grid
    }

    #[divan::bench(args = Scenery::all())]
    fn prepare(bencher: Bencher, scenery: Scenery) {
        bencher.with_inputs(|| scenery.grid()).bench_local_refs(Grid::prepare);
    }

    #[divan::bench(args = Scenery::all())]
    fn find_route(bencher: Bencher, scenery: Scenery) {
        let (grid, options) = (prepared(scenery), Arc::default());
        on_four_pairs(bencher, scenery, &grid, |from, to| {
            routing::find_route(&grid, from, to, &options)
        });
    }

    /// A time is that of one edit, with its share of the repair.
    #[divan::bench(args = Scenery::all(), sample_size = 1, sample_count = 200)]
    fn open_a_wall(bencher: Bencher, scenery: Scenery) {
        let mut grid = prepared(scenery);
        let mut walls: Vec<_> = grid.region().cells().filter(|&cell| grid.is_solid(cell)).collect();
        fastrand::Rng::with_seed(3).shuffle(&mut walls);
        let mut walls = walls.into_iter().cycle();
        bencher.bench_local(|| {
            grid.set_solid(walls.next().unwrap(), false).unwrap();
            grid.repair(Grid::REPAIR_AFTER_EDIT);
        });
    }
}

/// A time is that of one call.
#[divan::bench_group(sample_size = crate::CELLS as u32)]
mod short {
    use super::*;

    fn nearby(cell: Cell) -> Cell {
        Cell::new((cell.x - 5).abs(), (cell.y - 3).abs())
    }

    #[divan::bench(args = Scenery::all())]
    fn baseline(bencher: Bencher, scenery: Scenery) {
        let plain = Plain::new(scenery);
        on_each_pair(bencher, scenery, |_, cell, _| {
            (plain.cost(nearby(cell)) > 0.0).then(|| plain.route(nearby(cell), cell))
        });
    }

    #[divan::bench(args = Scenery::all())]
    fn find_route(bencher: Bencher, scenery: Scenery) {
        let options = Arc::default();
        on_each_pair(bencher, scenery, |grid, cell, _| {
            routing::find_route(grid, nearby(cell), cell, &options)
        });
    }

    #[divan::bench(args = Scenery::all())]
    fn find_line_route(bencher: Bencher, scenery: Scenery) {
        let options = Arc::default();
        on_each_pair(bencher, scenery, |grid, cell, _| {
            routing::find_line_route(grid, nearby(cell), cell, &options)
        });
    }
}

/// A time is that of one call, on a route from the middle.
mod found {
    use beeline_core::grid::Grid;
    use beeline_core::routing::GridRoute;

    use super::*;

    fn on_route<T>(bencher: Bencher, scenery: Scenery, call: impl Fn(&Grid, &GridRoute) -> T) {
        let grid = scenery.grid();
        let route = routing::find_route(
            &grid,
            scenery.middle(),
            scenery.cells(&grid, 1)[0],
            &Arc::default(),
        );
        bencher.bench_local(|| call(&grid, &route));
    }

    #[divan::bench(args = Scenery::all())]
    fn baseline(bencher: Bencher, scenery: Scenery) {
        on_route(bencher, scenery, |grid, route| route.cells().all(|cell| !grid.is_solid(cell)));
    }

    #[divan::bench(args = Scenery::all())]
    fn is_route_clear(bencher: Bencher, scenery: Scenery) {
        on_route(bencher, scenery, |grid, route| routing::is_route_clear(grid, route, 0));
    }

    #[divan::bench(args = Scenery::all())]
    fn smooth_route(bencher: Bencher, scenery: Scenery) {
        on_route(bencher, scenery, routing::smooth_route);
    }
}
