//! Which way to go: from cell to cell, or at any angle from any position.

use super::Field;
use super::aims::{Aim, Sector, Slope, agreement};
use super::gait::Gait;
use crate::geometry::{Cell, Direction, Layout, Point};
use crate::grid::{DiagonalMode, Grid, Spot};
use crate::view::View;

impl Field {
    /// The cell after `cell` on a cheapest route to its goal, or before it on one from a range's origin.
    /// At that end, or out of reach, it is `cell`.
    pub fn next_cell(&mut self, grid: &Grid, cell: Cell) -> Cell {
        self.prepare_aims(grid);
        let Some(spot) = self.spot_in_reach(cell) else { return cell };
        let aim = self.slope(grid).aim(spot);
        let heading = aim.seen_from(spot);
        let sector = Sector::of(heading, grid.diagonal_mode());
        let step = if sector.is_within(aim.steps) {
            Some(dithered_step(spot, sector))
        } else {
            aim.steps
                .iter()
                .max_by(|&a, &b| agreement(heading, a).total_cmp(&agreement(heading, b)))
        };
        step.map_or(self.tiles.arrival(spot).parent, |step| spot.step(step)).cell(self.region)
    }

    /// Turns each world position of a unit's centre into the unit vector to move along. That is zero
    /// at a goal, at a link to be taken, and out of reach.
    #[inline]
    pub fn directions(&mut self, grid: &Grid, layout: Layout) -> impl FnMut(Point) -> Point {
        self.prepare_aims(grid);
        let to_corner = f64::from(self.options.agent_size - 1) / 2.0;
        move |position| {
            let Point { x, y } = layout.locate(position);
            let point = Point::new(x - to_corner, y - to_corner);
            let cell = point.cell();
            let centre = Point::center_of(cell, 1);
            let heading =
                self.heading(grid, cell, Point::new(point.x - centre.x, point.y - centre.y));
            let Point { x, y } = layout.to_world_vector(heading);
            let scale = (x * x + y * y).sqrt().max(f64::MIN_POSITIVE).recip();
            Point::new(x * scale, y * scale)
        }
    }

    /// The heading in cell coordinates, `at` that offset from the centre of `cell`.
    #[inline]
    fn heading(&mut self, grid: &Grid, cell: Cell, at: Point) -> Point {
        let Some(spot) = Spot::of(cell, self.region) else { return self.way_out(grid, cell, at) };
        let mut aim = self.aims[self.tiles.index(spot)];
        if matches!(aim.gait, Gait::Unknown) {
            if self.tiles.cost(spot) == f64::INFINITY {
                return self.way_out(grid, cell, at);
            }
            aim = self.slope(grid).aim_with_gait(spot);
        }
        let [x, y] = aim.seen_from(spot);
        aim.gait.heading(at, Point::new(x.into(), y.into()))
    }

    /// For a cell out of reach: toward its cheapest neighbour, if the cell is closed.
    fn way_out(&self, grid: &Grid, cell: Cell, at: Point) -> Point {
        if View::new(grid, &self.rules).is_cell_open(cell) {
            return Point::default();
        }
        let ways = Direction::ALL.into_iter().filter_map(|step| {
            let (dx, dy) = step.offset();
            let next = Cell::new(cell.x.saturating_add(dx), cell.y.saturating_add(dy));
            let is_last_resort = step.is_diagonal() && grid.diagonal_mode() == DiagonalMode::Never;
            let rank = (is_last_resort, self.tiles.cost(self.spot_in_reach(next)?));
            Some((rank, Point::new(f64::from(dx) - at.x, f64::from(dy) - at.y)))
        });
        let best = ways.reduce(|best, other| if other.0 < best.0 { other } else { best });
        best.map(|(_, heading)| heading).unwrap_or_default()
    }

    #[inline]
    fn prepare_aims(&mut self, grid: &Grid) {
        self.follow(grid);
        self.aims.resize(self.tiles.capacity(), Aim::default());
    }

    fn slope<'a>(&'a mut self, grid: &'a Grid) -> Slope<'a> {
        let view = View::new(grid, &self.rules);
        Slope { view, flow: self.flow, tiles: &self.tiles, aims: &mut self.aims }
    }
}

/// One of the sector's two steps, so that a run of them follows its heading. Always taking the nearer one
/// would herd all units onto the lines where the two are equally near.
fn dithered_step(spot: Spot, Sector { sides, turn }: Sector) -> Direction {
    /// 2^32 over the golden ratio, whose multiples spread evenly.
    const GOLDEN: u32 = 0x9e37_79b9;
    let [(x, y), (other_x, other_y)] = sides.map(Direction::offset);
    // Either step advances this by one.
    let (dx, dy) = if sides[1].is_diagonal() { (x, y) } else { (x + other_x, y + other_y) };
    let progress = spot.x() * dx + spot.y() * dy;
    let threshold = f64::from((progress as u32).wrapping_mul(GOLDEN)) / (1u64 << 32) as f64;
    sides[usize::from(f64::from(turn) > threshold)]
}
