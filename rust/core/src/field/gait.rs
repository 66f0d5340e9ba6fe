//! How a point leaves a cell safely, wherever in the cell it is.
//!
//! An aim is only advice. A point is let into a neighbouring cell only if nothing is in the way and that
//! cell is lower on the slope. That alone keeps it out of walls, and brings it to an end.

use std::cmp::Ordering;

use super::aims::{Aim, Slope, nearest_step, squared_distance};
use crate::geometry::{Direction, Directions, Point};
use crate::grid::{Flow, Spot};

/// How far from the middle of a gate a point may pass, in cells.
const GATE_HALF_WIDTH: f64 = 0.3;
/// How far a point keeps from a corner that it may pass on one side only.
const CORNER_CLEARANCE: f64 = 0.01;
/// Nearer to a corner than this, the direction to it is mostly rounding.
const CORNER_RADIUS: f64 = 1e-4;

#[derive(Clone, Copy, Default)]
pub(super) enum Gait {
    #[default]
    Unknown,
    /// The walk ends here, or cannot begin.
    Rest,
    /// Toward the aim, out of a closed cell.
    Escape,
    /// Toward the aim, but through the side `exit` unless the ground is free on the hand that it veers to.
    Gate { exit: Direction, is_free: [bool; 2] },
    /// Right through the corner, where no side cell leads down. Its two ways round may be passable.
    Corner { exit: Direction, is_passable: [bool; 2] },
}

impl Gait {
    /// The heading at `at`, for an aim at `aim`. Both are measured from the cell's centre.
    #[inline]
    pub fn heading(self, at: Point, aim: Point) -> Point {
        let heading = Point::new(aim.x - at.x, aim.y - at.y);
        match self {
            Self::Unknown | Self::Rest => Point::default(),
            Self::Escape => heading,
            Self::Gate { exit, is_free } => {
                let (dx, dy) = (f64::from(exit.offset().0), f64::from(exit.offset().1));
                let turned = |Point { x, y }| (x * dx + y * dy, y * dx - x * dy);
                let ((depth, offset), (forward, rightward)) = (turned(at), turned(heading));
                // The gate runs through the centre of the next cell, so no step can overshoot it.
                let to_gate = 1.0 - depth;
                let to_post = GATE_HALF_WIDTH.copysign(rightward) - offset;
                let clears_post = (to_post * forward - rightward * to_gate) * rightward >= 0.0;
                if forward > 0.0 && (is_free[usize::from(rightward > 0.0)] | clears_post) {
                    heading
                } else {
                    Point::new(to_gate * dx - to_post * dy, to_gate * dy + to_post * dx)
                }
            }
            Self::Corner { exit, is_passable: [across, along] } => {
                let (dx, dy) = (f64::from(exit.offset().0), f64::from(exit.offset().1));
                let reach = |is_shunned| if is_shunned { 0.5 - CORNER_CLEARANCE } else { 0.5 };
                let x = reach(along && !across) - at.x * dx;
                let y = reach(across && !along) - at.y * dy;
                // At a glancing angle, rounding would tip the point into a side cell.
                if x.min(y) > x.max(y) / 4.0 {
                    Point::new(x * dx, y * dy)
                } else if x.abs().max(y.abs()) < CORNER_RADIUS {
                    Point::new(dx, dy)
                } else {
                    Point::new(-at.x, -at.y)
                }
            }
        }
    }
}

impl Slope<'_> {
    /// The aim of `spot`, which is within reach, with its gait.
    pub fn aim_with_gait(&mut self, spot: Spot) -> Aim {
        let aim = self.aim(spot);
        Aim { gait: self.gait(spot, aim), ..aim }
    }

    fn gait(&mut self, spot: Spot, aim: Aim) -> Gait {
        let heading = aim.seen_from(spot);
        let best_of = |steps| nearest_step(steps, heading);
        let mut untried = aim.steps;
        while let Some(step) = best_of(untried) {
            untried = untried & !Directions::only(step);
            let exits = match step.legs() {
                None => Directions::only(step),
                Some((a, b)) => self.way_down(spot, a, b) | self.way_down(spot, b, a),
            };
            if let Some(exit) = best_of(exits) {
                let hands = [3, 1].map(|turns| Direction::ALL[(exit as usize + turns) % 4]);
                return Gait::Gate {
                    exit,
                    is_free: hands.map(|side| self.is_free(spot, exit, side)),
                };
            }
        }
        match best_of(aim.cheapest).and_then(|exit| Some((exit, exit.legs()?))) {
            Some((exit, (a, b))) => {
                // In a range a side cell may be out of reach, or lead back here.
                let is_passable = [(a, b), (b, a)].map(|(first, second)| {
                    self.course.flow == Flow::Backward && self.can_go_round(spot, first, second)
                });
                Gait::Corner { exit, is_passable }
            }
            None => Gait::Rest,
        }
    }

    /// The step `first`, if it leads down and `second` can follow it.
    fn way_down(&mut self, spot: Spot, first: Direction, second: Direction) -> Directions {
        if self.can_go_round(spot, first, second) && self.is_below(spot.step(first), spot) {
            Directions::only(first)
        } else {
            Directions::NONE
        }
    }

    /// Whether any heading between two orthogonal directions is safe.
    fn is_free(&mut self, spot: Spot, a: Direction, b: Direction) -> bool {
        !self.way_down(spot, a, b).is_empty()
            && !self.way_down(spot, b, a).is_empty()
            && self.is_below(spot.step(a).step(b), spot)
    }

    fn can_go_round(&self, spot: Spot, first: Direction, second: Direction) -> bool {
        self.can_pass(spot, first) && self.can_pass(spot.step(first), second)
    }

    /// Whether neither a closed cell nor a blocked step is in the way. A link alongside changes nothing.
    fn can_pass(&self, from: Spot, step: Direction) -> bool {
        let to = from.step(step);
        let (from, step) =
            if self.course.flow == Flow::Backward { (from, step) } else { (to, step.opposite()) };
        (self.tiles.cost(to).is_finite() || self.course.view.is_open(to))
            && !(self.course.view.grid.edges.has_blocked_steps()
                && self.course.view.is_blocked(from, step))
    }

    fn is_below(&mut self, spot: Spot, other: Spot) -> bool {
        match self.tiles.cost(spot).partial_cmp(&self.tiles.cost(other)) {
            Some(Ordering::Equal) => self.level_rank(spot) < self.level_rank(other),
            order => order == Some(Ordering::Less),
        }
    }

    /// Orders cells of one cost, which a point must cross where a diagonal is no dearer than a side step.
    fn level_rank(&mut self, spot: Spot) -> (bool, bool, i32) {
        let Aim { cheapest: steps, end, .. } = self.aim(spot);
        // A tiny price can vanish in a huge sum. Then only the search's own steps are sure to lead on.
        let is_flat =
            steps.iter().any(|step| self.tiles.cost(spot.step(step)) == self.tiles.cost(spot));
        let needs_side_cell = !steps.is_empty() && steps.iter().all(Direction::is_diagonal);
        if is_flat {
            (true, true, 0)
        } else {
            (false, needs_side_cell, squared_distance(spot, end))
        }
    }
}
