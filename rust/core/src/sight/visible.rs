//! Fields of view. All come from the one shadowcaster, so they agree cell for cell.

use std::f64::consts::FRAC_PI_4;
use std::ops::Range;

use super::shadowcast::{Beam, Quadrant};
use super::{Cone, Radius};
use crate::geometry::Direction::{self, East, North, South, West};
use crate::geometry::{Axis, Cell, Rect};
use crate::grid::Grid;

/// Room for most views, so that they are allocated once.
const USUAL_CELLS: u64 = 4096;
/// The cells that are written at a time.
const BATCH: usize = 8;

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

    /// Writes whole batches and takes back the excess, which is faster than stopping at the exact cell.
    #[inline(always)]
    fn append_to(&self, cells: &mut Vec<Cell>) {
        let end = cells.len() + self.length as usize;
        let mut append = |dx: i32, dy: i32| {
            let Cell { mut x, mut y } = self.first;
            while cells.len() < end {
                let cell = |step| Cell::new(x + step as i32 * dx, y + step as i32 * dy);
                cells.extend(std::array::from_fn::<_, BATCH, _>(cell));
                (x, y) = (x + BATCH as i32 * dx, y + BATCH as i32 * dy);
            }
        };
        match self.axis {
            Axis::X => append(1, 0),
            Axis::Y => append(0, 1),
        }
        cells.truncate(end);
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
    let mut cells = Vec::with_capacity(room as usize + BATCH);
    look(
        grid,
        origin,
        radius,
        |_| true,
        #[inline(always)]
        |run| run.append_to(&mut cells),
    );
    cells
}

/// `origin`, and those of [`visible_cells`] whose centres lie in `cone`.
pub fn visible_cone(grid: &Grid, origin: Cell, radius: Radius, cone: &Cone) -> Vec<Cell> {
    let is_inside = |cell: &Cell| cone.contains((cell.x - origin.x, cell.y - origin.y));
    // The cone reaches into a quadrant if it comes within an eighth of a turn of its facing.
    let widened = cone.widened(FRAC_PI_4);
    let mut cells = Vec::new();
    look(
        grid,
        origin,
        radius,
        |facing| widened.contains(facing.offset()),
        |run| {
            cells.extend(run.cells().filter(is_inside));
        },
    );
    cells
}

/// A byte for each cell of the region, row by row: 255 if it is visible from some origin, else 0.
pub fn visibility_mask(grid: &Grid, origins: &[Cell], radius: Radius) -> Vec<u8> {
    let region = grid.region();
    let mut mask = vec![0; region.area() as usize];
    for &origin in origins {
        look(
            grid,
            origin,
            radius,
            |_| true,
            |run| {
                run.cells().for_each(|cell| mask[region.index_of(cell)] = u8::MAX);
            },
        );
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

/// Gives `see` the origin, then all that is visible in the quadrants whose facing `is_wanted`.
#[inline]
fn look(
    grid: &Grid,
    origin: Cell,
    radius: Radius,
    is_wanted: impl Fn(Direction) -> bool,
    mut see: impl FnMut(Run),
) {
    let Some(spot) = grid.spot_of(origin) else { return };
    see(Run { first: origin, axis: Axis::X, length: 1 });
    let mut waiting = Vec::new();
    // A loop would decide between the four facings again in every row.
    macro_rules! sweep {
        ($($facing:ident),+) => {$(
            if is_wanted($facing) {
                let see = |depth, columns| see(Run::new(origin, $facing, depth, columns));
                Quadrant::new(grid, spot, $facing, radius).cast(Beam::WHOLE, &mut waiting, see);
            }
        )+};
    }
    sweep!(North, East, South, West);
}
