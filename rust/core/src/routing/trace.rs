//! Rebuilding every cell of a way from a search's records.

use std::task::{Poll, ready};

use crate::grid::{DiagonalMode, Grid, Spot};
use crate::search::{Meter, Records};
use crate::spaces::Arrival;

pub(crate) struct Trace {
    spots: Vec<Spot>,
    at: Spot,
    /// The node that the cells being added lead to; none once the search's start is reached.
    node: Option<Spot>,
    /// How many pairs have been swapped, if the way is wanted from the search's start.
    swapped: Option<usize>,
}

impl Trace {
    /// The way from `node` back to the search's start.
    pub fn back_from(node: Spot) -> Self {
        let mut spots = Vec::with_capacity(256);
        spots.push(node);
        Self { spots, at: node, node: Some(node), swapped: None }
    }

    /// The way from the search's start to `node`.
    pub fn to(node: Spot) -> Self {
        Self { swapped: Some(0), ..Self::back_from(node) }
    }

    pub fn advance(
        &mut self,
        grid: &Grid,
        records: &impl Records<Node = Spot, Trail = Arrival>,
        meter: &mut Meter,
    ) -> Poll<Vec<Spot>> {
        while let Some(node) = self.node {
            ready!(meter.tick());
            if node == self.at {
                let arrival = records
                    .get(node)
                    .map(|record| record.trail)
                    .filter(|trail| trail.parent != node);
                self.node = arrival.map(|trail| trail.parent);
                if let Some(Arrival { parent, step: None }) = arrival {
                    self.at = parent;
                    self.spots.push(parent);
                }
            } else {
                let ((dx, dy), length) = last_run(grid, self.at.offset_to(node));
                let (mut at, length) = (self.at, 1 + meter.take(length as usize - 1));
                self.spots.extend((0..length).map(|_| {
                    at = at.shifted(dx, dy);
                    at
                }));
                self.at = at;
            }
        }
        if let Some(swapped) = &mut self.swapped {
            let pairs = self.spots.len() / 2;
            let end = *swapped + meter.take(pairs - *swapped);
            let (early, late) = self.spots.split_at_mut(pairs);
            let unswapped = late.len() - *swapped;
            for (a, b) in early[*swapped..end].iter_mut().zip(late[..unswapped].iter_mut().rev()) {
                std::mem::swap(a, b);
            }
            *swapped = end;
            if end < pairs {
                return Poll::Pending;
            }
        }
        Poll::Ready(std::mem::take(&mut self.spots))
    }
}

/// The step and the length of the run by which a jump arrived, looking back to its start at `(dx, dy)`.
/// A jump sweeps first and runs straight last.
fn last_run(grid: &Grid, (dx, dy): (i32, i32)) -> ((i32, i32), i32) {
    let (width, height) = (dx.abs(), dy.abs());
    let diagonals = if grid.diagonal_mode() == DiagonalMode::Never { 0 } else { width.min(height) };
    if width > diagonals {
        ((dx.signum(), 0), width - diagonals)
    } else if height > diagonals {
        ((0, dy.signum()), height - diagonals)
    } else {
        ((dx.signum(), dy.signum()), diagonals)
    }
}
