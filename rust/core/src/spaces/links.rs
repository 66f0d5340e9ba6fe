use std::task::Poll;

use crate::grid::{Flow, Spot};
use crate::search::Meter;
use crate::view::View;

/// A place among the links at a spot, of which there may be any number.
#[derive(Clone, Copy, Default)]
pub(super) struct LinkCursor {
    last: Spot,
}

impl LinkCursor {
    /// The far end and the cost of the next link, which is legal if that end is open.
    #[inline]
    pub fn next(&mut self, view: View, spot: Spot, flow: Flow) -> Option<(Spot, f64)> {
        view.next_link(spot, flow, self.last).inspect(|link| self.last = link.0)
    }

    /// Calls `visit` with the far end and the cost of each legal link, for as long as the meter allows.
    #[inline]
    pub fn advance(
        &mut self,
        view: View,
        spot: Spot,
        flow: Flow,
        meter: &mut Meter,
        mut visit: impl FnMut(Spot, f64),
    ) -> Poll<()> {
        while meter.has_budget() {
            let Some((far, cost)) = self.next(view, spot, flow) else { return Poll::Ready(()) };
            meter.count_edge();
            if view.is_open(far) {
                visit(far, cost);
            }
        }
        Poll::Pending
    }
}
