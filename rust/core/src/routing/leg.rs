//! The cheapest way between two open spots.

use std::task::{Poll, ready};

use super::Way;
use super::line_walk::LineWalk;
use super::trace::Trace;
use crate::grid::{Flow, Spot};
use crate::search::{Meter, Reason, Records};
use crate::spaces::{Flood, JumpCursor, Jumps, Scratch};
use crate::view::{Estimate, Pricing, View};

pub(crate) struct Leg {
    start: Spot,
    goal: Spot,
    estimate: Estimate,
    ceiling: f64,
    walk: LineWalk,
    /// Begun once the line is known not to be the answer, or not yet known to be.
    hunt: Option<Hunt>,
}

struct Hunt {
    search: Scratch<JumpCursor>,
    /// Whether the line is legal and affordable, so that the search only has to beat it.
    has_line: bool,
    probe: Option<Probe>,
    trace: Option<Trace>,
}

/// A slow flood back from the goal. If that is sealed in, the flood runs dry long before the search does.
struct Probe {
    flood: Flood,
    /// When the flood's next turn comes, in units of work, and how long it waited for the last.
    due: u64,
    interval: u64,
}

impl Leg {
    /// A leg that ignores ways dearer than `ceiling`.
    pub fn new(view: View, start: Spot, goal: Spot, ceiling: f64, meter: &mut Meter) -> Self {
        meter.spend(view.grid.edges.link_count() as u64);
        meter.count_expansion();
        Self {
            start,
            goal,
            estimate: Estimate::new(view, goal, Pricing::nudged(view.grid)),
            ceiling,
            walk: LineWalk::new(view.grid, start, goal.cell(view.grid.region())),
            hunt: None,
        }
    }

    /// Every spot that has a record; before the search, those of the line.
    pub fn visited(&self) -> &[Spot] {
        self.hunt
            .as_ref()
            .map_or(&self.walk.way.spots, |hunt| &hunt.search.frontier.records.reached)
    }

    /// [`Self::visited`], without copying. It is empty if the line was the answer.
    pub fn take_visited(&mut self) -> Vec<Spot> {
        let reached = self.hunt.as_mut().map(|hunt| &mut hunt.search.frontier.records.reached);
        std::mem::take(reached.unwrap_or(&mut self.walk.way.spots))
    }

    pub fn advance(&mut self, view: View, meter: &mut Meter) -> Poll<Result<Way, Reason>> {
        let hunt = if let Some(hunt) = &mut self.hunt {
            hunt
        } else {
            let has_line =
                ready!(self.walk.advance(view, meter)) && self.walk.way.cost <= self.ceiling;
            meter.hold_items(self.walk.way.spots.len());
            let ceiling = if has_line {
                self.walk.way.cost * (1.0 - Pricing::TOLERANCE)
            } else {
                self.ceiling
            };
            let estimate = self.estimate.from(self.start);
            if has_line && (estimate > ceiling || self.start == self.goal) {
                return Poll::Ready(Ok(std::mem::take(&mut self.walk.way)));
            }
            let probe = (!has_line).then(|| Probe::new(self.start, meter));
            let search = Scratch::new(view, self.start, estimate, ceiling);
            self.hunt.insert(Hunt { search, has_line, probe, trace: None })
        };
        let trace = if let Some(trace) = &mut hunt.trace {
            trace
        } else {
            let mut jumps = Jumps::new(view, self.goal, &self.estimate);
            if let Err(reason) = ready!(search(
                &mut hunt.search,
                &mut hunt.probe,
                &mut jumps,
                view,
                self.start,
                self.goal,
                meter
            )) {
                return Poll::Ready(if hunt.has_line {
                    Ok(std::mem::take(&mut self.walk.way))
                } else {
                    Err(reason)
                });
            }
            hunt.trace.insert(Trace::to(self.goal))
        };
        let frontier = &hunt.search.frontier;
        let spots = ready!(trace.advance(view.grid, &frontier.records, meter));
        meter.note_items(frontier.items() + spots.len() as u64);
        let cost = frontier.records.get(self.goal).map_or(0.0, |record| record.cost);
        Poll::Ready(Ok(Way { spots, cost, is_line: false }))
    }
}

/// Runs the search, giving the probe its turns, until the goal has its cheapest record or is out of reach.
fn search(
    search: &mut Scratch<JumpCursor>,
    probe: &mut Option<Probe>,
    jumps: &mut Jumps,
    view: View,
    start: Spot,
    goal: Spot,
    meter: &mut Meter,
) -> Poll<Result<(), Reason>> {
    while meter.has_budget() {
        let due = probe.as_ref().map_or(u64::MAX, |probe| probe.due);
        if let Some(turn) = probe.as_mut().filter(|_| meter.spent() >= due) {
            match turn.spread(view, start, goal, meter) {
                Some(true) => *probe = None,
                Some(false) => return Poll::Ready(Err(Reason::Unreachable)),
                None => {}
            }
        } else if let Ok(Poll::Ready(found)) =
            meter.until(due, |meter| search.advance(jumps, meter))
        {
            let reason = if search.frontier.has_hit_ceiling() {
                Reason::TooCostly
            } else {
                Reason::Unreachable
            };
            return Poll::Ready(found.map(drop).ok_or(reason));
        }
    }
    Poll::Pending
}

impl Probe {
    /// Most searches are over by now.
    const FIRST_TURN: u64 = 512;
    /// Turns grow rarer up to this, at which the flood takes a few hundredths of the time.
    const LONGEST_INTERVAL: u64 = 768;

    fn new(start: Spot, meter: &Meter) -> Self {
        Self {
            flood: Flood::new(Flow::Backward, start),
            due: meter.spent() + Self::FIRST_TURN,
            interval: 0,
        }
    }

    /// Takes a turn, and says whether the start reaches the goal once that is known.
    fn spread(&mut self, view: View, start: Spot, goal: Spot, meter: &mut Meter) -> Option<bool> {
        if self.interval == 0 {
            self.flood.add(goal);
        }
        self.flood.spread(view, meter);
        self.interval = (self.interval + 16).min(Self::LONGEST_INTERVAL);
        self.due = meter.spent() + self.interval;
        let has_reached = self.flood.has_reached(start);
        (has_reached || self.flood.is_exhausted()).then_some(has_reached)
    }
}
