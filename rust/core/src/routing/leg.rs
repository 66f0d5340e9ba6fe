//! The cheapest way between two open spots.

use std::task::{Poll, ready};

use super::Way;
use super::line_walk::LineWalk;
use super::trace::Trace;
use crate::grid::{Flow, Spot};
use crate::search::{Meter, Reason};
use crate::spaces::{Aim, Flood, JumpCursor, Jumps, Lent, Memo, Scratch};
use crate::view::{Estimate, Pricing, View};

/// In units of work: when the probe has its first turn, and then each next one.
/// Short searches end before the first, and long ones give it a few hundredths of their time.
const FIRST_PROBE: u64 = 2048;
const PROBE_INTERVAL: u64 = 512;

pub(crate) struct Leg {
    start: Spot,
    aim: Aim,
    ceiling: f64,
    walk: LineWalk,
    /// Begun if the line is illegal, or dearer than the estimate.
    hunt: Option<Hunt>,
}

struct Hunt {
    search: Scratch<JumpCursor>,
    memo: Lent<Memo>,
    /// Whether the line is legal and affordable, so that the search only has to beat it.
    has_line: bool,
    /// A slow flood back from the goal. If that is sealed in, the flood runs dry long before the search does.
    probe: Flood,
    trace: Option<Trace>,
}

impl Leg {
    /// A leg that ignores ways dearer than `ceiling`.
    pub fn new(view: View, start: Spot, goal: Spot, ceiling: f64, meter: &mut Meter) -> Self {
        meter.spend(view.grid.edges.link_count().min(Estimate::MAX_LINKS) as u64);
        meter.count_expansion();
        Self {
            start,
            aim: Aim::new(view, goal),
            ceiling,
            walk: LineWalk::new(view.grid, start, goal.cell(view.grid.region())),
            hunt: None,
        }
    }

    /// Every spot that has a record; before the search, those of the line.
    pub fn visited(&self) -> &[Spot] {
        self.hunt.as_ref().map_or(&self.walk.spots, |hunt| &hunt.search.frontier.records.nodes)
    }

    /// [`Self::visited`], without copying. It is empty if the line was the answer.
    pub fn take_visited(&mut self) -> Vec<Spot> {
        let reached = self.hunt.as_mut().map(|hunt| &mut hunt.search.frontier.records.nodes);
        std::mem::take(reached.unwrap_or(&mut self.walk.spots))
    }

    pub fn advance(&mut self, view: View, meter: &mut Meter) -> Poll<Result<Way, Reason>> {
        let hunt = if let Some(hunt) = &mut self.hunt {
            hunt
        } else {
            let has_line = ready!(self.walk.advance(view, meter)) && self.walk.cost <= self.ceiling;
            meter.hold_items(self.walk.spots.len());
            let ceiling =
                if has_line { self.walk.cost * (1.0 - Pricing::TOLERANCE) } else { self.ceiling };
            let estimate = self.aim.estimate(self.start);
            if has_line && (estimate > ceiling || self.start == self.aim.goal) {
                return Poll::Ready(Ok(self.walk.take_way()));
            }
            self.aim.look_around(view, meter);
            if self.aim.is_cut_off(view, self.start) {
                return Poll::Ready(Err(Reason::Unreachable));
            }
            let estimate = self.aim.estimate(self.start);
            let mut search = Scratch::starting_at(view, self.start, estimate, ceiling);
            if !has_line {
                search.checkpoint = meter.spent() + FIRST_PROBE;
            }
            let (memo, probe) = (Memo::take(view), Flood::new(Flow::Backward, self.start));
            self.hunt.insert(Hunt { search, memo, has_line, probe, trace: None })
        };
        let trace = if let Some(trace) = &mut hunt.trace {
            trace
        } else {
            if let Err(reason) = ready!(hunt.search(view, self.start, &self.aim, meter)) {
                return Poll::Ready(if hunt.has_line {
                    Ok(self.walk.take_way())
                } else {
                    Err(reason)
                });
            }
            hunt.trace.insert(Trace::back_from(self.aim.goal))
        };
        let frontier = &hunt.search.frontier;
        let mut way = ready!(trace.advance(view, &frontier.records, meter));
        meter.note_items(frontier.items() + way.length as u64);
        meter.spend(way.corners.len() as u64 / 16);
        way.corners.reverse();
        way.cost = frontier.records.get(self.aim.goal).map_or(0.0, |record| record.cost);
        Poll::Ready(Ok(way))
    }
}

impl Hunt {
    /// Runs the search, giving the probe its turns, until the goal has its cheapest record or is
    /// out of reach.
    fn search(
        &mut self,
        view: View,
        start: Spot,
        aim: &Aim,
        meter: &mut Meter,
    ) -> Poll<Result<(), Reason>> {
        while meter.has_budget() {
            if self.search.is_at_checkpoint(meter) {
                self.probe(view, start, aim.goal, meter)?;
                continue;
            }
            let Ok(progress) = if view.is_plain {
                self.search.advance(&mut Jumps::<true>::new(view, aim, &mut self.memo), meter)
            } else {
                self.search.advance(&mut Jumps::<false>::new(view, aim, &mut self.memo), meter)
            };
            if let Poll::Ready(found) = progress {
                let was_cut = self.search.frontier.has_hit_ceiling();
                return Poll::Ready(found.map(drop).ok_or(if was_cut {
                    Reason::TooCostly
                } else {
                    Reason::Unreachable
                }));
            }
        }
        Poll::Pending
    }

    fn probe(
        &mut self,
        view: View,
        start: Spot,
        goal: Spot,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        self.probe.add(goal);
        self.probe.spread(view, meter);
        self.search.checkpoint += PROBE_INTERVAL;
        if self.probe.has_reached(start) {
            self.search.checkpoint = u64::MAX;
        } else if self.probe.is_exhausted() {
            return Err(Reason::Unreachable);
        }
        Ok(())
    }
}
