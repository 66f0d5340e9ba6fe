use crate::geometry::{Axis, Direction, Directions};
use crate::grid::Spot;
use crate::view::View;

/// A stretch of a way that uses two neighbouring directions: one *along* a line of the grid, and one *across*
/// to the next line. Its *origin* is the end that is lower along the lines, because a carry runs upward.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// Both lead away from the origin.
    pub along: Direction,
    pub across: Direction,
    /// Whether the route runs toward the origin.
    pub is_reversed: bool,
    /// The cost of every cell entered, if they all cost the same.
    pub even_cost: Option<f64>,
}

impl Default for Stretch {
    fn default() -> Self {
        Self {
            along: Direction::East,
            across: Direction::South,
            is_reversed: false,
            even_cost: None,
        }
    }
}

impl Stretch {
    /// For steps that add up to `(dx, dy)`. None if there is only one direction, and so nothing to
    /// put in order.
    pub fn new(
        mut directions: Directions,
        (dx, dy): (i32, i32),
        even_cost: Option<f64>,
    ) -> Option<Self> {
        let (mut along, mut across) = (directions.pop()?, directions.pop()?);
        // Few long rows are filled sooner than many short ones.
        if !across.is_diagonal() && (along.axis() == Axis::X) != (dx.abs() > dy.abs()) {
            (along, across) = (across, along);
        }
        let is_reversed = !along.is_ascending();
        let from_origin =
            |direction: Direction| if is_reversed { direction.opposite() } else { direction };
        Some(Self {
            along: from_origin(along),
            across: from_origin(across),
            is_reversed,
            even_cost,
        })
    }

    /// Whether the step in `direction` that ends at `spot` is legal.
    pub fn can_step_to(self, view: View, spot: Spot, direction: Direction) -> bool {
        let (from, direction) = if self.is_reversed {
            (spot, direction.opposite())
        } else {
            (spot.step(direction.opposite()), direction)
        };
        view.is_open(from) && view.can_step(from, direction)
    }
}
