//! The input is the body of a stored grid, which gets a valid frame here.

use std::sync::Arc;

use beeline_core::geometry::Layout;
use beeline_core::grid::{Grid, MAX_CELLS, MAX_SIDE, Sight};
use beeline_core::routing::{find_route, is_route_clear};
use beeline_core::stored::{read_grid, write_grid};
use beeline_tests::framing::{GRID, body_of, sealed};
use beeline_tests::random::Dice;

use crate::{MOST_CELLS, grid_bytes, within_memory};

/// Reading takes memory in proportion to the map, none for a map past the limits, and gives an
/// error or a grid that survives saving.
pub fn check(body: &[u8]) {
    let side = |at: usize| Some(u64::from(u32::from_le_bytes(*body.get(at..)?.first_chunk()?)));
    let is_allowed = |&(width, height): &(u64, u64)| {
        width.max(height) <= MAX_SIDE as u64 && width * height <= MAX_CELLS
    };
    let (width, height) = side(8).zip(side(12)).filter(is_allowed).unwrap_or_default();
    if width * height > MOST_CELLS {
        return;
    }
    let data = sealed(GRID, body);
    let allowance = grid_bytes(width, height) + 16 * body.len();
    if let Ok((grid, layout)) = within_memory(allowance, || read_grid(&data)) {
        check_saving(&grid, &layout);
    }
}

/// The grid comes back from saving with the same contents, bytes and route.
pub(crate) fn check_saving(grid: &Grid, layout: &Layout) {
    let data = write_grid(grid, layout);
    let (copy, copied_layout) = read_grid(&data).expect("what was saved loads");
    assert_eq!((copy.region(), &copied_layout), (grid.region(), layout));
    assert!(copy.grounds(copy.region()).eq(grid.grounds(grid.region())));
    assert!(copy.blocked_steps().eq(grid.blocked_steps()) && copy.links().eq(grid.links()));
    assert_eq!(write_grid(&copy, layout), data);

    let mut open = grid.region().cells().filter(|&cell| !grid.is_solid(cell));
    let (from, to) = (open.next().unwrap_or_default(), open.last().unwrap_or_default());
    let [route, copied] = [grid, &copy].map(|grid| find_route(grid, from, to, &Arc::default()));
    assert!(route.cells().eq(copied.cells()));
    assert!(route.is_empty() || is_route_clear(grid, &route, 0));
}

/// Small maps with every kind of content, some of more than one band.
pub fn seeds() -> impl Iterator<Item = Vec<u8>> {
    (0..40).map(|seed| {
        let mut dice = Dice::with_edges(seed);
        let (width, height) = dice.pick(&[(1, 1), (3, 2), (7, 9), (2, 66), (66, 2)]);
        let mut grid = dice.model_of(width, height).grid;
        let cell = dice.cell(grid.region());
        grid.set_sight(cell, dice.pick(&[Sight::Auto, Sight::Clear, Sight::Opaque])).unwrap();
        body_of(&write_grid(&grid, &Layout::default()))
    })
}
