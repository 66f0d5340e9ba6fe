//! Making, editing, reading and storing a map.

use std::collections::HashMap;

use beeline_core::geometry::{Layout, Rect};
use beeline_core::grid::{DiagonalMode, Grid, Sight};
use beeline_core::stored::{read_grid, write_grid};
use beeline_tests::scenery::{SIDES, Scenery};
use divan::Bencher;

use crate::on_each_pair;
use crate::plain::Plain;

fn open_ground(side: i32) -> Grid {
    Grid::new(Rect::new(0, 0, side, side), DiagonalMode::Never).unwrap()
}

/// Times `fill` on half of a new grid, with the grid's making.
fn fill_half<T>(side: i32, fill: impl Fn(&mut Grid, Rect) -> T) -> T {
    fill(&mut open_ground(side), Rect::new(0, 0, side / 2, side))
}

mod making {
    use super::*;

    #[divan::bench(args = SIDES)]
    fn baseline(side: i32) -> Vec<f64> {
        vec![1.0; (side * side) as usize]
    }

    #[divan::bench(args = SIDES)]
    fn new(side: i32) -> Grid {
        open_ground(side)
    }

    #[divan::bench(args = SIDES)]
    fn fill_solid(side: i32) {
        fill_half(side, |grid, half| grid.fill_solid(half, true)).unwrap();
    }

    #[divan::bench(args = SIDES)]
    fn fill_cost(side: i32) {
        fill_half(side, |grid, half| grid.fill_cost(half, 3.0)).unwrap();
    }

    #[divan::bench(args = SIDES)]
    fn fill_terrain(side: i32) {
        fill_half(side, |grid, half| grid.fill_terrain(half, 1)).unwrap();
    }

    #[divan::bench(args = SIDES)]
    fn fill_sight(side: i32) {
        fill_half(side, |grid, half| grid.fill_sight(half, Sight::Opaque)).unwrap();
    }

    #[divan::bench(args = Scenery::all())]
    fn set_costs(bencher: Bencher, scenery: Scenery) {
        let costs = scenery.costs();
        bencher.bench(|| drop(scenery.grid_with(&costs)));
    }

    #[divan::bench(args = SIDES)]
    fn from_text(bencher: Bencher, side: i32) {
        let rows = (0..side)
            .map(|y| (0..side).map(|x| b"..#..3."[(x * y % 7) as usize] as char).collect());
        let text = rows.collect::<Vec<String>>().join("\n");
        bencher.bench(|| drop(Grid::from_text(&text, DiagonalMode::Never, &HashMap::new())));
    }

    #[divan::bench(args = Scenery::all())]
    fn read_stored(bencher: Bencher, scenery: Scenery) {
        let data = write_grid(&scenery.grid(), &Layout::default());
        bencher.bench(|| drop(read_grid(&data)));
    }
}

mod whole {
    use super::*;

    fn on_grid<T>(bencher: Bencher, scenery: Scenery, call: impl Fn(&Grid) -> T) {
        let grid = scenery.grid();
        bencher.bench_local(|| divan::black_box_drop(call(&grid)));
    }

    #[divan::bench(args = Scenery::all())]
    fn baseline(bencher: Bencher, scenery: Scenery) {
        let costs = scenery.costs();
        bencher.bench(|| divan::black_box_drop(costs.clone()));
    }

    #[divan::bench(args = Scenery::all())]
    fn clone(bencher: Bencher, scenery: Scenery) {
        on_grid(bencher, scenery, Grid::clone);
    }

    #[divan::bench(args = Scenery::all())]
    fn costs(bencher: Bencher, scenery: Scenery) {
        on_grid(bencher, scenery, |grid| grid.costs(grid.region()));
    }

    #[divan::bench(args = Scenery::all())]
    fn write_stored(bencher: Bencher, scenery: Scenery) {
        on_grid(bencher, scenery, |grid| write_grid(grid, &Layout::default()));
    }

    #[divan::bench(args = Scenery::all())]
    fn set_region(bencher: Bencher, scenery: Scenery) {
        on_grid(bencher, scenery, |grid| grid.clone().set_region(Rect { x: -1, ..grid.region() }));
    }

    #[divan::bench(args = Scenery::all())]
    fn set_diagonal_mode(bencher: Bencher, scenery: Scenery) {
        on_grid(bencher, scenery, |grid| grid.clone().set_diagonal_mode(DiagonalMode::Always));
    }
}

/// An edit is made and undone, so its time is that of two.
#[divan::bench_group(sample_size = crate::CELLS as u32)]
mod cells {
    use super::*;

    #[divan::bench(args = Scenery::all())]
    fn baseline(bencher: Bencher, scenery: Scenery) {
        let mut plain = Plain::new(scenery);
        on_each_pair(bencher, scenery, |_, cell, _| plain.set_cost(cell, plain.cost(cell) + 1.0));
    }

    #[divan::bench(args = Scenery::all())]
    fn cost(bencher: Bencher, scenery: Scenery) {
        on_each_pair(bencher, scenery, |grid, cell, _| grid.cost(cell));
    }

    #[divan::bench(args = Scenery::all())]
    fn set_solid_twice(bencher: Bencher, scenery: Scenery) {
        on_each_pair(bencher, scenery, |grid, cell, _| {
            [true, false].map(|solid| grid.set_solid(cell, solid))
        });
    }

    #[divan::bench(args = Scenery::all())]
    fn set_cost_twice(bencher: Bencher, scenery: Scenery) {
        on_each_pair(bencher, scenery, |grid, cell, _| {
            [3.0, grid.cost(cell)].map(|cost| grid.set_cost(cell, cost))
        });
    }

    #[divan::bench(args = Scenery::all())]
    fn set_terrain_twice(bencher: Bencher, scenery: Scenery) {
        on_each_pair(bencher, scenery, |grid, cell, _| {
            [1, 0].map(|terrain| grid.set_terrain(cell, terrain))
        });
    }

    #[divan::bench(args = Scenery::all())]
    fn add_and_remove_link(bencher: Bencher, scenery: Scenery) {
        on_each_pair(bencher, scenery, |grid, from, to| {
            [grid.add_link(from, to, 2.0), grid.remove_link(from, to)]
        });
    }
}
