//! Following a search's records back to its start.

use std::task::{Poll, ready};

use super::Way;
use crate::grid::{DiagonalMode, Spot};
use crate::search::Meter;
use crate::spaces::{Arrival, SpotRecords};
use crate::view::View;

pub(crate) struct Trace {
    at: Spot,
    way: Way,
}

impl Trace {
    pub fn back_from(node: Spot) -> Self {
        let mut corners = Vec::with_capacity(128);
        corners.push(node);
        Self { at: node, way: Way { corners, length: 1, ..Way::default() } }
    }

    /// Comes to the way from the node to the search's start, without its cost.
    pub fn advance(&mut self, view: View, records: &SpotRecords, meter: &mut Meter) -> Poll<Way> {
        let Way { corners, length, .. } = &mut self.way;
        loop {
            ready!(meter.tick());
            let (node, arrival) = (self.at, records.get(self.at).map(|record| record.trail));
            let Some(Arrival { parent, via }) = arrival.filter(|trail| trail.parent != node) else {
                return Poll::Ready(std::mem::take(&mut self.way));
            };
            let (dx, dy) = parent.offset_to(node);
            let (width, height) = (dx.abs(), dy.abs());
            // A leap sweeps first and runs straight last.
            let (turn, steps) = match via.step() {
                None => (parent, 1),
                Some(_) if view.grid.diagonal_mode() == DiagonalMode::Never => {
                    (parent.shifted(0, dy), width + height)
                }
                Some(_) => {
                    let swept = width.min(height);
                    (parent.shifted(dx.signum() * swept, dy.signum() * swept), width.max(height))
                }
            };
            if turn != node && turn != parent {
                corners.push(turn);
            } else if let Some(step) = via.step().filter(|_| view.link_cost(node, parent).is_some())
            {
                // By its ends alone, the run would be taken for the link.
                corners.extend((1..steps).map(|count| node.steps(step.opposite(), count)));
                meter.spend(steps as u64);
            }
            corners.push(parent);
            (self.at, *length) = (parent, *length + steps as usize);
        }
    }
}
