//! What `prepare` gains and keeps, by a search's own counters. `routes.rs` holds its routes to the oracle.

use std::sync::Arc;

use beeline_core::geometry::{Cell, Rect};
use beeline_core::grid::{DiagonalMode, Grid};
use beeline_core::prepare::Preparation;
use beeline_core::routing::{GridSearch, find_route};
use beeline_core::search::{Options, Reason, Status};
use beeline_tests::oracle::is_near;
use fastrand::Rng;

const SIDE: i32 = 160;
const START: Cell = Cell::new(2, 150);
const GOAL: Cell = Cell::new(157, 150);
const WALL: Rect = Rect::new(80, 10, 1, SIDE - 10);

/// Costs from 1 to 4, and a wall between `START` and `GOAL` with a gap at the top.
fn walled(mode: DiagonalMode) -> Grid {
    let mut rng = Rng::with_seed(1);
    let mut grid = Grid::new(Rect::new(0, 0, SIDE, SIDE), mode).unwrap();
    let costs: Vec<f64> = grid.region().cells().map(|_| rng.u32(1..=4).into()).collect();
    grid.set_costs(grid.region(), &costs).unwrap();
    grid.fill_solid(WALL, true).unwrap();
    grid
}

fn prepared(mut grid: Grid) -> Grid {
    grid.prepare().unwrap();
    grid
}

fn search(grid: &Grid, options: Options) -> GridSearch {
    let mut search = GridSearch::new(grid, START, GOAL, &Arc::new(options));
    search.step(grid, u64::MAX);
    search
}

/// How many times fewer nodes the first grid expands. Their routes must cost the same.
fn gain(grids: [&Grid; 2], options: &Options) -> f64 {
    let [fast, plain] = grids.map(|grid| search(grid, options.clone()));
    assert_eq!(fast.status(), Status::Found);
    assert!(is_near(fast.route().cost(), plain.route().cost(), 1e-6));
    plain.counters().nodes_expanded as f64 / fast.counters().nodes_expanded as f64
}

#[test]
fn searches_expand_far_less_unless_the_options_open_or_cheapen_cells() {
    for mode in DiagonalMode::ALL {
        let plain = walled(mode);
        let grids = [&prepared(plain.clone()), &plain];
        let blocked = Options { blocked_cells: vec![Cell::new(80, 9)], ..Options::default() };
        assert!(gain(grids, &Options::default()) > 4.0, "{mode:?}");
        assert!(gain(grids, &blocked) > 4.0, "{mode:?}");
        for options in [
            Options { solid_cost: 9.0, ..Options::default() },
            Options { terrain_costs: vec![(0, 0.5)], ..Options::default() },
        ] {
            assert_eq!(gain(grids, &options), 1.0, "{mode:?}");
        }
    }
}

#[test]
fn a_shortcut_is_used_at_once_and_repaired_a_budget_at_a_time() {
    let mut plain = walled(DiagonalMode::OnlyIfNoObstacles);
    let mut grid = prepared(plain.clone());
    let snapshot = grid.clone();
    let before = search(&snapshot, Options::default());
    for grid in [&mut grid, &mut plain] {
        grid.set_solid(Cell::new(80, 100), false).unwrap();
    }
    let mut repairs = 0;
    while grid.needs_repair() {
        gain([&grid, &plain], &Options::default());
        grid.repair(1000);
        repairs += 1;
    }
    assert!((10..100).contains(&repairs), "{repairs}");
    assert!(gain([&grid, &plain], &Options::default()) > 4.0);
    assert_eq!(search(&snapshot, Options::default()).counters(), before.counters());
}

#[test]
fn closing_a_cell_and_opening_it_again_needs_no_more_than_a_look() {
    let mut grid = prepared(walled(DiagonalMode::Never));
    for is_solid in [true, false] {
        grid.set_solid(Cell::new(80, 9), is_solid).unwrap();
        grid.repair(20);
        assert!(!grid.needs_repair());
    }
}

#[test]
fn a_preparation_catches_up_with_any_number_of_edits_made_meanwhile() {
    for edits in [1, 140] {
        let mut grid = walled(DiagonalMode::Always);
        let preparation = Preparation::new(&grid).unwrap();
        grid.set_solid(Cell::new(80, 150), false).unwrap();
        (1..edits).for_each(|x| grid.set_cost(Cell::new(x, 0), 9.0).unwrap());
        let plain = grid.clone();
        grid.adopt(preparation);
        grid.repair(u64::MAX);
        assert!(gain([&grid, &plain], &Options::default()) > 2.0, "{edits}");
    }
}

#[test]
fn a_preparation_for_another_region_is_left_out() {
    let mut grid = walled(DiagonalMode::Never);
    let preparation = Preparation::new(&grid).unwrap();
    grid.set_region(Rect::new(-40, 0, 200, SIDE)).unwrap();
    let plain = grid.clone();
    grid.adopt(preparation);
    grid.repair(u64::MAX);
    assert_eq!(gain([&grid, &plain], &Options::default()), 1.0);
}

#[test]
fn a_goal_in_another_area_is_refused_without_a_search() {
    let mut grid = walled(DiagonalMode::Never);
    grid.fill_solid(Rect::new(80, 0, 1, 10), true).unwrap();
    let search = search(&prepared(grid), Options::default());
    assert_eq!(search.route().reason(), Reason::Unreachable);
    assert!(search.counters().work_done < 200, "{:?}", search.counters());
}

#[test]
fn a_grid_with_no_open_cell_can_be_prepared_and_a_huge_one_cannot() {
    prepared(Grid::default());
    let mut grid = Grid::new(Rect::new(0, 0, 9, 9), DiagonalMode::Never).unwrap();
    grid.fill_solid(grid.region(), true).unwrap();
    let mut grid = prepared(grid);
    grid.fill_solid(Rect::new(0, 0, 9, 2), false).unwrap();
    grid.set_solid(Cell::new(4, 0), true).unwrap();
    grid.repair(u64::MAX);
    assert_eq!(find_route(&grid, Cell::new(0, 0), Cell::new(8, 0), &Arc::default()).cost(), 10.0);

    let mut huge = Grid::new(Rect::new(0, 0, 4097, 4096), DiagonalMode::Never).unwrap();
    assert!(huge.prepare().unwrap_err().to_string().contains("at most 16777216"));
}
