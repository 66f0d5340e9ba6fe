//! Fields of view. All come from the one shadowcaster, so they agree cell for cell.

use std::ops::Range;

use super::shadowcast::{Beam, Quadrant};
use super::{Cone, Radius};
use crate::geometry::Direction::{self, East, North, South, West};
use crate::geometry::{Axis, Cell, Rect};
use crate::grid::Grid;

const FACINGS: [Direction; 4] = [North, East, South, West];
/// Room for most views, so that they are allocated once.
const USUAL_CELLS: u64 = 4096;

/// Visible cells side by side.
struct Run {
    first: Cell,
    axis: Axis,
    length: i32,
}

impl Run {
    #[inline]
    fn new(origin: Cell, facing: Direction, depth: i32, columns: Range<i32>) -> Self {
        let (dx, dy) = facing.offset();
        if dx == 0 {
            let first = Cell::new(origin.x + columns.start, origin.y + depth * dy);
            Self { first, axis: Axis::X, length: (columns.end - columns.start).max(0) }
        } else {
            // Both quadrants beside a diagonal see the same of it, so these two leave it out.
            let (start, end) = (columns.start.max(1 - depth), columns.end.min(depth));
            let first = Cell::new(origin.x + depth * dx, origin.y + start);
            Self { first, axis: Axis::Y, length: (end - start).max(0) }
        }
    }

    #[inline]
    fn cells(&self) -> impl Iterator<Item = Cell> {
        let (Cell { x, y }, dx) = (self.first, i32::from(self.axis == Axis::X));
        (0..self.length).map(move |step| Cell::new(x + step * dx, y + step * (1 - dx)))
    }
}

/// The cells that are visible from `origin`, each once, with `origin` first.
pub fn visible_cells(grid: &Grid, origin: Cell, radius: Radius) -> Vec<Cell> {
    let room = radius.window(origin, grid.region()).map_or(0, Rect::area).min(USUAL_CELLS);
    let mut cells = Vec::with_capacity(room as usize);
    look(grid, origin, radius, FACINGS, |run| cells.extend(run.cells()));
    cells
}

/// `origin`, and those of [`visible_cells`] whose centres lie in `cone`.
pub fn visible_cone(grid: &Grid, origin: Cell, radius: Radius, cone: &Cone) -> Vec<Cell> {
    let is_inside = |cell: &Cell| cone.contains((cell.x - origin.x, cell.y - origin.y));
    let mut cells = Vec::new();
    look(grid, origin, radius, cone.touched(FACINGS), |run| {
        cells.extend(run.cells().filter(is_inside));
    });
    cells
}

/// A byte for each cell of the region, row by row: 255 if it is visible from some origin, else 0.
pub fn visibility_mask(grid: &Grid, origins: &[Cell], radius: Radius) -> Vec<u8> {
    let region = grid.region();
    let mut mask = vec![0; region.area() as usize];
    for &origin in origins {
        look(grid, origin, radius, FACINGS, |run| {
            run.cells().for_each(|cell| mask[region.index_of(cell)] = u8::MAX);
        });
    }
    mask
}

/// Whether `to` is among [`visible_cells`] from `from`, at a cost that grows with their distance.
pub fn can_see(grid: &Grid, from: Cell, to: Cell, radius: Radius) -> bool {
    let (Some(origin), Some(target)) = (grid.spot_of(from), grid.spot_of(to)) else { return false };
    if from == to || !radius.reaches(from, to) {
        return from == to;
    }
    let (dx, dy) = origin.offset_to(target);
    let (facing, depth, column) = if dx.abs() > dy.abs() {
        (if dx > 0 { East } else { West }, dx.abs(), dy)
    } else {
        (if dy > 0 { South } else { North }, dy.abs(), dx)
    };
    let mut is_seen = false;
    let quadrant = Quadrant::new(grid, origin, facing, radius).up_to(depth);
    quadrant.cast(Beam::onto(depth, column), &mut Vec::new(), |row, columns| {
        is_seen |= row == depth && columns.contains(&column);
    });
    is_seen
}

/// Gives `see` the origin, then all that is visible in the quadrants round `facings`.
#[inline]
fn look(
    grid: &Grid,
    origin: Cell,
    radius: Radius,
    facings: impl IntoIterator<Item = Direction>,
    mut see: impl FnMut(Run),
) {
    let Some(spot) = grid.spot_of(origin) else { return };
    see(Run { first: origin, axis: Axis::X, length: 1 });
    let mut waiting = Vec::new();
    for facing in facings {
        Quadrant::new(grid, spot, facing, radius).cast(
            Beam::whole(),
            &mut waiting,
            |depth, columns| {
                see(Run::new(origin, facing, depth, columns));
            },
        );
    }
}
