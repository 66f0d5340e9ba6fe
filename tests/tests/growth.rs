//! What must not grow with the map, on a small map and on one with 4,096 times its cells.
//!
//! A time is the least of many, and may be several times that on the small map, so a busy machine
//! does not fail these tests. Work that follows a side of the map, let alone its area, does.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use beeline_core::field::Field;
use beeline_core::geometry::{Cell, Rect};
use beeline_core::grid::{DiagonalMode, Grid, Sight};
use beeline_core::routing::GridSearch;
use beeline_core::search::{Options, Shape};

const SIDES: [i32; 2] = [64, 4096];
const ROUNDS: usize = 200;
const MOST_SLOWDOWN: u32 = 10;
const WALL: Cell = Cell::new(20, 20);
const START: Cell = Cell::new(10, 20);

/// Open ground of two costs and two terrains, with a wall east of the start, a ledge and a link.
fn map(side: i32) -> Grid {
    let mut grid = Grid::new(Rect::new(0, 0, side, side), DiagonalMode::Always).unwrap();
    grid.fill_cost(Rect::new(0, 40, side, 3), 2.0).unwrap();
    grid.fill_terrain(Rect::new(40, 0, 3, side), 1).unwrap();
    grid.fill_solid(Rect::new(WALL.x, 0, 1, side - 8), true).unwrap();
    grid.set_step_blocked(Cell::new(3, 3), Cell::new(3, 4), true).unwrap();
    grid.add_link(Cell::new(5, 50), Cell::new(6, 60), 30.0).unwrap();
    grid
}

fn assert_no_growth(name: &str, maps: &mut [Grid; 2], work: impl Fn(&mut Grid)) {
    let mut least = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        for (grid, least) in maps.iter_mut().zip(&mut least) {
            let begin = Instant::now();
            work(grid);
            *least = begin.elapsed().min(*least);
        }
    }
    // A clock may tick too slowly to see the small map's time.
    let allowed = MOST_SLOWDOWN * least[0].max(Duration::from_nanos(200));
    assert!(least[1] <= allowed, "{name} takes {least:?}");
}

#[test]
fn an_edit_of_one_cell() {
    type Edit = fn(&mut Grid, bool);
    let edits: [(&str, Edit); 6] = [
        ("a door", |grid, is_on| grid.set_solid(WALL, !is_on).unwrap()),
        ("the cheapest cost", |grid, is_on| {
            grid.set_cost(START, if is_on { 0.1 } else { 1.0 }).unwrap();
        }),
        ("a new terrain", |grid, is_on| grid.set_terrain(START, 9 * u8::from(is_on)).unwrap()),
        ("sight", |grid, is_on| {
            grid.set_sight(WALL, if is_on { Sight::Clear } else { Sight::Auto }).unwrap();
        }),
        ("a ledge", |grid, is_on| grid.set_step_blocked(WALL, Cell::new(21, 20), is_on).unwrap()),
        ("a link", |grid, is_on| {
            if is_on { grid.add_link(START, WALL, 1.0) } else { grid.remove_link(START, WALL) }
                .unwrap();
        }),
    ];
    let mut maps = SIDES.map(map);
    for (name, edit) in edits {
        assert_no_growth(name, &mut maps, |grid| {
            edit(grid, true);
            edit(grid, false);
        });
    }
}

#[test]
fn the_beginning_of_a_search_under_any_option() {
    let plain = Options::default;
    let cases = [
        ("no option", plain()),
        ("allow_partial", Options { allow_partial: true, ..plain() }),
        ("shape", Options { shape: Shape::FewestTurns, ..plain() }),
        ("agent_size", Options { agent_size: 3, ..plain() }),
        ("terrain_costs", Options { terrain_costs: vec![(1, 0.5)], ..plain() }),
        ("solid_cost", Options { solid_cost: 50.0, ..plain() }),
        ("blocked_cells", Options { blocked_cells: vec![Cell::new(12, 21)], ..plain() }),
        ("ignore_blocked_goal", Options { ignore_blocked_goal: true, ..plain() }),
    ];
    let mut maps = SIDES.map(map);
    for (name, options) in cases {
        let options = Arc::new(options);
        assert_no_growth(name, &mut maps, |grid| {
            let far = grid.region().width - 5;
            let mut search = GridSearch::new(grid, START, Cell::new(far, 20), &options);
            black_box(search.step(grid, 100));
        });
    }
}

#[test]
fn a_search_a_range_and_a_new_link_among_many_links() {
    let mut maps = [10, 250].map(|side| {
        let mut grid = map(512);
        for cell in Rect::new(100, 100, side, side).cells() {
            grid.add_link(cell, Cell::new(cell.x + 100, cell.y), 90.0).unwrap();
        }
        grid
    });
    assert_no_growth("a search", &mut maps, |grid| {
        black_box(
            GridSearch::new(grid, START, Cell::new(500, 20), &Arc::default()).step(grid, 100),
        );
    });
    assert_no_growth("a range", &mut maps, |grid| {
        black_box(Field::range(grid, START, 3.0, &Options::default()).unwrap().cost(grid, START));
    });
    assert_no_growth("a link under a snapshot", &mut maps, |grid| {
        grid.clone().add_link(START, WALL, 1.0).unwrap();
    });
}
