//! Where a partial route ends: at the reachable spot that is nearest to the goal, then cheapest.

use std::task::{Poll, ready};

use super::Way;
use super::leg::Leg;
use super::nearby::{Nearby, Target};
use crate::geometry::Cell;
use crate::grid::{Flow, Spot};
use crate::search::Meter;
use crate::spaces::Flood;
use crate::view::{Pricing, View};

/// Two floods take turns, so the work follows the smaller side: one from the start toward the goal,
/// and one back from each spot near the goal, which rules out its whole pocket if it runs dry.
pub(super) struct Nearest {
    start: Spot,
    target: Target,
    outward: Flood,
    nearby: Nearby,
    /// The spot that `inward` is flooding from. All else that it has reached is sealed off.
    candidate: Option<Spot>,
    inward: Flood,
    /// The nearest spots known to be reachable, last row first, and their squared distance.
    ends: Vec<Spot>,
    distance: u128,
    are_ends_final: bool,

    pub leg: Option<Leg>,
    cheapest: Option<Way>,
}

impl Nearest {
    pub fn new(view: View, start: Spot, goal: Cell) -> Self {
        let target = Target::new(view.grid, goal);
        let mut outward = Flood::new(Flow::Forward, target.clamped);
        outward.add(start);
        Self {
            start,
            target,
            outward,
            nearby: Nearby::new(target),
            candidate: None,
            inward: Flood::new(Flow::Backward, start),
            ends: Vec::new(),
            distance: u128::MAX,
            are_ends_final: false,
            leg: None,
            cheapest: None,
        }
    }

    pub fn advance(&mut self, view: View, meter: &mut Meter) -> Poll<Way> {
        while !self.are_ends_final {
            ready!(meter.tick());
            self.take_turns(view, meter);
            meter.note_items(self.outward.items() + self.inward.items());
        }
        while let Some(&end) = self.ends.last() {
            let ceiling = self
                .cheapest
                .as_ref()
                .map_or(f64::INFINITY, |way| way.cost * (1.0 - Pricing::TOLERANCE));
            let leg =
                self.leg.get_or_insert_with(|| Leg::new(view, self.start, end, ceiling, meter));
            if let Ok(way) = ready!(leg.advance(view, meter)) {
                self.cheapest = Some(way);
            }
            self.ends.pop();
            self.leg.take_if(|_| !self.ends.is_empty());
        }
        Poll::Ready(self.cheapest.take().unwrap_or_default())
    }

    fn take_turns(&mut self, view: View, meter: &mut Meter) {
        if let Some(cells) = self.outward.spread(view, meter) {
            self.target.flanking(cells).for_each(|spot| self.note_reachable(spot));
        }
        match self.candidate {
            Some(spot) if self.outward.has_reached(spot) || self.inward.has_reached(self.start) => {
                self.note_reachable(spot);
                (self.candidate, self.inward) = (None, Flood::new(Flow::Backward, self.start));
            }
            Some(_) if self.inward.is_exhausted() => self.candidate = None,
            Some(_) => drop(self.inward.spread(view, meter)),
            None => {
                self.candidate =
                    self.nearby.advance(view, |y, word| self.inward.reached_in(y, word));
                self.candidate.inspect(|&spot| self.inward.add(spot));
            }
        }
        let may_find_more = self.candidate.is_some()
            || self.nearby.squared_distance().is_some_and(|next| next <= self.distance);
        self.are_ends_final = self.outward.is_exhausted() || !may_find_more;
    }

    fn note_reachable(&mut self, spot: Spot) {
        let distance = self.target.squared_distance(spot);
        if distance < self.distance {
            self.distance = distance;
            self.ends.clear();
        }
        if distance == self.distance
            && let Err(index) = self.ends.binary_search_by(|end| spot.cmp(end))
        {
            self.ends.insert(index, spot);
        }
    }
}
