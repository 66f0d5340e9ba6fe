//! Which way to go: from cell to cell, or at any angle from any position.

use super::Field;
use super::aims::{Aim, Sector, Slope, centre, nearest_step};
use super::gait::Gait;
use super::tiles::Tiles;
use crate::geometry::{Cell, Direction, Layout, Point};
use crate::grid::{DiagonalMode, Grid, Spot};
use crate::view::View;

const BATCH: usize = 128;
/// How far, in cells, rounding may put a point inside a wall whose corner it passes.
const CORNER_ROUNDING: f64 = 0.01;

impl Field {
    /// The cell after `cell` on a cheapest route to its goal, or before it on one from a range's origin.
    /// At that end, or out of reach, it is `cell`.
    pub fn next_cell(&mut self, grid: &Grid, cell: Cell) -> Cell {
        self.prepare_aims(grid);
        let Some(spot) = self.spot_in_reach(cell) else { return cell };
        let aim = self.slope(grid).aim(spot);
        let heading = aim.seen_from(spot);
        let sector = Sector::of(heading, grid.diagonal_mode());
        let is_mix = sector.is_within(aim.cheapest);
        let step = if is_mix {
            Some(dithered_step(spot, sector))
        } else {
            nearest_step(aim.cheapest, heading)
        };
        let next = step
            .map(|step| spot.step(step))
            .or_else(|| Some(self.plan.course(grid).parent(&self.tiles, spot)?.0));
        next.map_or(cell, |next| next.cell(self.region))
    }

    /// Turns each world position of a unit's centre into the unit vector to move along. That is zero
    /// at a goal, at a link to be taken, and out of reach.
    pub fn steer(&mut self, grid: &Grid, layout: Layout, points: &mut [Point]) {
        self.prepare_aims(grid);
        let to_corner = f64::from(self.plan.options.agent_size - 1) / 2.0;
        let region = self.region;
        // In short passes, the processor works on several points at once.
        for points in points.chunks_mut(BATCH) {
            let mut spots = [None; BATCH];
            for point in &mut *points {
                *point = layout.locate(*point);
            }
            for (point, spot) in points.iter_mut().zip(&mut spots) {
                let (column, x) = split(point.x - to_corner, region.x);
                let (row, y) = split(point.y - to_corner, region.y);
                // The cells just outside the region have spots too.
                let is_near =
                    (column <= region.width as u64 + 1) && (row <= region.height as u64 + 1);
                (*point, *spot) =
                    (Point::new(x, y), is_near.then(|| Spot::new(column as i32, row as i32)));
            }
            for (point, spot) in points.iter_mut().zip(spots) {
                *point = spot.map_or(Point::default(), |spot| self.heading(grid, spot, *point));
            }
            for point in points {
                let Point { x, y } = layout.to_world_vector(*point);
                let scale = (x * x + y * y + f64::MIN_POSITIVE).sqrt().recip();
                *point = Point::new(x * scale, y * scale);
            }
        }
    }

    /// The heading in cell coordinates, `at` that offset from the centre of `spot`.
    #[inline]
    fn heading(&mut self, grid: &Grid, spot: Spot, at: Point) -> Point {
        match &self.aims[self.tiles.index(spot)] {
            Aim { gait: Gait::Unknown | Gait::Escape, .. } => self.rare_heading(grid, spot, at),
            aim => aim.heading(spot, at),
        }
    }

    #[cold]
    fn rare_heading(&mut self, grid: &Grid, spot: Spot, at: Point) -> Point {
        let mut aim = self.aims[self.tiles.index(spot)];
        if matches!(aim.gait, Gait::Unknown) {
            aim = self.first_visit(grid, spot);
        }
        if matches!(aim.gait, Gait::Escape) {
            aim.point = self.end_of_squeeze(grid, spot, at).map_or(aim.point, centre);
        }
        aim.heading(spot, at)
    }

    /// Where a point is going if it is in the closed `spot` only by being on the corner of a squeeze.
    fn end_of_squeeze(&self, grid: &Grid, spot: Spot, at: Point) -> Option<Spot> {
        let is_on_corner = at.x.abs().min(at.y.abs()) > 0.5 - CORNER_ROUNDING;
        if !is_on_corner || grid.diagonal_mode() != DiagonalMode::Always {
            return None;
        }
        let Cell { x, y } = spot.cell(self.region);
        let beside = self.spot_in_reach(Cell::new(x + at.x.signum() as i32, y))?;
        let other = self.spot_in_reach(Cell::new(x, y + at.y.signum() as i32))?;
        Some(if self.tiles.cost(beside) < self.tiles.cost(other) { beside } else { other })
    }

    fn first_visit(&mut self, grid: &Grid, spot: Spot) -> Aim {
        let index = self.tiles.index(spot);
        let aim = if self.tiles.costs[index].is_finite() {
            self.slope(grid).aim_with_gait(spot)
        } else if let Some(next) = self.way_out(grid, spot.cell(self.region)) {
            Aim { point: centre(next), gait: Gait::Escape, ..Aim::default() }
        } else {
            Aim { gait: Gait::Rest, ..Aim::default() }
        };
        if Tiles::is_own(index) {
            self.aims[index] = aim;
        }
        aim
    }

    /// The cheapest neighbour of `cell`, if the cell is closed.
    fn way_out(&self, grid: &Grid, cell: Cell) -> Option<Spot> {
        if View::new(grid, &self.plan.rules).is_cell_open(cell) {
            return None;
        }
        let ways = Direction::ALL.into_iter().filter_map(|step| {
            let next =
                self.spot_in_reach(Cell::new(cell.x + step.offset().0, cell.y + step.offset().1))?;
            let is_last_resort = step.is_diagonal() && grid.diagonal_mode() == DiagonalMode::Never;
            Some(((is_last_resort, self.tiles.cost(next)), next))
        });
        ways.reduce(|best, other| if other.0 < best.0 { other } else { best }).map(|way| way.1)
    }

    #[inline]
    fn prepare_aims(&mut self, grid: &Grid) {
        self.follow(grid);
        self.aims.resize(self.tiles.costs.len(), Aim::default());
    }

    pub(super) fn slope<'a>(&'a mut self, grid: &'a Grid) -> Slope<'a> {
        Slope { course: self.plan.course(grid), tiles: &self.tiles, aims: &mut self.aims }
    }
}

/// A cell coordinate's spot in a region that starts at `first`, and its offset from that spot's centre.
/// Before the first spot, or for a huge coordinate, the number is huge.
#[inline]
fn split(coordinate: f64, first: i32) -> (u64, f64) {
    // A sum with this keeps no fraction, and counts in its low bits. On plain x86-64, `floor` is a call.
    const WHOLE: f64 = (3u64 << 51) as f64;
    let rounded = coordinate + WHOLE - WHOLE;
    let floor = rounded - if rounded > coordinate { 1.0 } else { 0.0 };
    let spot = (floor + WHOLE).to_bits().wrapping_sub((f64::from(first - 1) + WHOLE).to_bits());
    (spot, coordinate - floor - 0.5)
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
