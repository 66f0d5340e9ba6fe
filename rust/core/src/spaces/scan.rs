//! Finds where jumps end, a word of cells at a time.
//!
//! Block-based jump point search without intermediate nodes (Harabor and Grastien, ICAPS 2014).

use super::memo::Leap;
use super::pruning::Pruning;
use crate::geometry::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::geometry::Directions;
use crate::grid::{DiagonalMode, Spot, Stops};
use crate::search::Meter;
use crate::view::{Prices, View};

/// A sweep waits in the queue at every row that is a multiple of this, so that one that leads
/// away from the goal, or follows another, goes no farther.
pub(super) const SWEEP_ROWS: i32 = 32;

/// A move out of a node, as far as it has come. It is a straight *jump*, or a *sweep*: a run of diagonal
/// steps, or of vertical ones with 4 directions, that jumps to both sides from each cell.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub direction: Direction,
    /// The cell just entered, and the price of the way from the node to it.
    pub spot: Spot,
    pub price: f64,
    pub prices: Prices,
}

pub(super) struct Scan<'a> {
    pub view: View<'a>,
    pub goal: Spot,
    pub pruning: &'a Pruning,
    pub leaps: &'a mut Vec<Leap>,
    pub meter: &'a mut Meter,
}

impl Scan<'_> {
    /// Adds the leaps of `run`, which is on even ground. Returns the rest if the meter runs out.
    #[inline(always)]
    pub fn follow(&mut self, run: Run) -> Option<Run> {
        let is_orthogonal = self.view.grid.diagonal_mode() == DiagonalMode::Never;
        let (node, price) = (run.spot.step(run.direction.opposite()), run.prices.straight);
        match run.direction {
            NorthEast => return self.sweep(run, NorthEast),
            SouthEast => return self.sweep(run, SouthEast),
            SouthWest => return self.sweep(run, SouthWest),
            NorthWest => return self.sweep(run, NorthWest),
            North if is_orthogonal => return self.sweep(run, North),
            South if is_orthogonal => return self.sweep(run, South),
            North => self.jump(node, 0.0, price, North),
            East => self.jump(node, 0.0, price, East),
            South => self.jump(node, 0.0, price, South),
            West => self.jump(node, 0.0, price, West),
        };
        None
    }

    /// Leaps to the first stop or goal after `from` in a straight line, unless a wall comes first.
    /// Returns whether the first step is clear.
    #[inline(always)]
    fn jump(&mut self, from: Spot, price: f64, step_price: f64, direction: Direction) -> bool {
        let (axis, sign) = (direction.axis(), if direction.is_ascending() { 1 } else { -1 });
        let (line, start) = from.along(axis);
        // The border makes sure of a stop.
        let mut end = start + sign;
        let is_clear = loop {
            self.meter.spend(1);
            let Stops { all, clear } = self.view.stops(direction, line, end >> 6);
            let ahead = if sign > 0 { all >> (end & 63) } else { all << (!end & 63) };
            if ahead != 0 {
                end += sign
                    * if sign > 0 { ahead.trailing_zeros() } else { ahead.leading_zeros() } as i32;
                break clear >> (end & 63) & 1 != 0;
            }
            end = if sign > 0 { (end | 63) + 1 } else { (end & !63) - 1 };
        };
        let (goal_line, goal) = self.goal.along(axis);
        let meets_goal = goal_line == line && (start.min(end)..=start.max(end)).contains(&goal);
        if is_clear || meets_goal {
            let end = if meets_goal { goal } else { end };
            let price = price + f64::from((end - start) * sign) * step_price;
            self.leaps.push(Leap { spot: Spot::on(axis, line, end), last_step: direction, price });
            return true;
        }
        end != start + sign
    }

    #[inline(always)]
    fn sweep(
        &mut self,
        Run { mut spot, mut price, prices, .. }: Run,
        direction: Direction,
    ) -> Option<Run> {
        let (view, (first, second)) = (self.view, direction.legs().unwrap_or((East, West)));
        loop {
            if spot == self.goal
                || spot.y() % SWEEP_ROWS == 0
                || !view.is_smooth() && view.is_rough(spot)
                || self.passes_corner(spot, direction)
            {
                self.leaps.push(Leap { spot, last_step: direction, price });
                return None;
            }
            let first_side = self.jump(spot, price, prices.straight, first);
            let second_side = self.jump(spot, price, prices.straight, second);
            spot = spot.step(direction);
            price += prices.toward(direction);
            let sides_allow = !direction.is_diagonal()
                || view.grid.diagonal_mode().allows(first_side, second_side);
            if !sides_allow || !view.is_clear(spot) {
                return None;
            }
            if !self.meter.has_budget() {
                return Some(Run { direction, spot, price, prices });
            }
        }
    }

    /// Whether a diagonal has just brushed past a wall that a route may have to turn round.
    #[inline(always)]
    fn passes_corner(&self, spot: Spot, direction: Direction) -> bool {
        direction.is_diagonal() && self.view.grid.diagonal_mode().cuts_corners() && {
            let moves = |open| self.pruning.on_even_ground(direction, open);
            !(moves(self.view.open_around(spot)) & !moves(!Directions::NONE)).is_empty()
        }
    }
}
