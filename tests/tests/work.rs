//! How much work a grid search does, by its own counters.

use std::sync::Arc;

use beeline_core::geometry::{Cell, Rect};
use beeline_core::grid::{DiagonalMode, Grid};
use beeline_core::routing::GridSearch;
use beeline_core::search::{Options, Reason, Status};
use fastrand::Rng;

fn ground(side: i32, mode: DiagonalMode, mut cost: impl FnMut(Cell) -> f64) -> Grid {
    let mut grid = Grid::new(Rect::new(0, 0, side, side), mode).unwrap();
    let costs: Vec<f64> = grid.region().cells().map(&mut cost).collect();
    grid.set_costs(grid.region(), &costs).unwrap();
    grid
}

fn search(grid: &Grid, from: Cell, to: Cell, allow_partial: bool) -> GridSearch {
    let options = Arc::new(Options { allow_partial, ..Options::default() });
    let mut search = GridSearch::new(grid, from, to, &options);
    search.step(grid, u64::MAX);
    search
}

#[test]
fn a_sealed_goal_costs_its_pocket_not_the_map() {
    let mut rng = Rng::with_seed(1);
    for (mode, dearest) in DiagonalMode::ALL.into_iter().zip([1, 4, 4, 1]) {
        let mut grid = ground(1024, mode, |_| rng.u32(1..=dearest).into());
        grid.fill_solid(Rect::new(500, 500, 11, 11), true).unwrap();
        grid.fill_solid(Rect::new(501, 501, 9, 9), false).unwrap();
        let goal = Cell::new(503, 505);

        let far = search(&grid, Cell::new(3, 8), goal, false);
        assert_eq!((far.status(), far.route().reason()), (Status::NoRoute, Reason::Unreachable));
        assert!(far.counters().work_done < 10_000, "{mode:?}: {:?}", far.counters());

        let near = search(&grid, Cell::new(490, 495), goal, true);
        assert_eq!(near.route().cells().last(), Some(Cell::new(499, 505)));
        assert!(near.counters().work_done < 10_000, "{mode:?}: {:?}", near.counters());
    }
}

#[test]
fn a_sealed_start_costs_its_pocket_too() {
    let mut grid = Grid::new(Rect::new(0, 0, 4096, 4096), DiagonalMode::Never).unwrap();
    grid.fill_solid(Rect::new(0, 0, 6, 6), true).unwrap();
    grid.fill_solid(Rect::new(0, 0, 5, 5), false).unwrap();
    let search = search(&grid, Cell::new(0, 0), Cell::new(4000, 4000), true);
    assert_eq!(search.route().cells().last(), Some(Cell::new(4, 4)));
    assert!(search.counters().work_done < 500, "{:?}", search.counters());
}

#[test]
fn a_click_on_a_wall_expands_a_handful() {
    let goal = Cell::new(34, 30);
    let grid = ground(64, DiagonalMode::Always, |cell| f64::from(cell != goal));
    let search = search(&grid, Cell::new(30, 30), goal, true);
    assert_eq!(search.route().cells().last(), Some(Cell::new(33, 30)));
    assert!(search.counters().nodes_expanded <= 8, "{:?}", search.counters());
}

#[test]
fn near_equal_costs_do_not_make_cells_expand_over_and_over() {
    let mut rng = Rng::with_seed(1);
    for mode in DiagonalMode::ALL {
        let grid = ground(150, mode, |_| 1.0 + rng.f64() * 1e-4);
        let search = search(&grid, Cell::new(0, 0), Cell::new(149, 80), false);
        assert_eq!(search.status(), Status::Found);
        assert!(
            search.counters().nodes_expanded < 2 * 150 * 150,
            "{mode:?}: {:?}",
            search.counters()
        );
    }
}

#[test]
fn a_long_zigzag_is_straightened_in_less_than_quadratic_time() {
    let work = |side: i32| {
        let is_on_stairs = |Cell { x, y }| {
            y % 3 == 0 && (y..=y + 3).contains(&x) || x % 3 == 0 && (x - 3..=x).contains(&y)
        };
        let grid = ground(side + 1, DiagonalMode::Never, |cell| is_on_stairs(cell).into());
        let search = search(&grid, Cell::new(0, 0), Cell::new(side, side), false);
        assert_eq!(search.status(), Status::Found);
        search.counters().work_done
    };
    assert!(work(1200) < 8 * work(300), "{} and {}", work(1200), work(300));
}

#[test]
fn an_edit_makes_a_pending_search_stale_and_spares_a_finished_one() {
    let mut grid = ground(30, DiagonalMode::Never, |cell| f64::from(cell.x != 15 || cell.y == 29));
    let (from, to) = (Cell::new(0, 0), Cell::new(29, 0));
    let mut finished = search(&grid, from, to, false);
    let mut pending = GridSearch::new(&grid, from, to, &Arc::default());
    assert_eq!(pending.step(&grid, 30), Status::Pending);
    grid.set_solid(Cell::new(15, 29), true).unwrap();
    assert_eq!(pending.step(&grid, 1), Status::Stale);
    assert!(pending.route().is_empty());
    finished.cancel();
    assert_eq!((finished.step(&grid, 1), finished.route().cost()), (Status::Found, 87.0));
}

#[test]
fn many_ledges_leave_a_search_as_direct_as_it_was() {
    let mut grid = ground(200, DiagonalMode::Never, |cell| f64::from(cell != Cell::new(100, 100)));
    for x in 0..200 {
        grid.add_link(Cell::new(x, 3), Cell::new(x, 6), 3.0).unwrap();
    }
    let search = search(&grid, Cell::new(90, 100), Cell::new(110, 100), false);
    assert_eq!(search.route().cost(), 22.0);
    assert!(search.counters().nodes_expanded < 20, "{:?}", search.counters());
}
