//! Jumps over even ground, and single steps over rough, in one space.

use std::convert::Infallible;
use std::task::Poll;

use super::links::LinkCursor;
use super::memo::{Entry, Memo};
use super::pool::Returnable;
use super::scan::{Leap, Scanner};
use super::{Aim, Arrival, SpotRecords, Via};
use crate::geometry::{Direction, Directions};
use crate::grid::{DiagonalMode, Flow, Spot};
use crate::search::{Frontier, Meter, Record, Space};
use crate::view::View;

/// `IS_PLAIN` says that the options change nothing.
pub(crate) struct Jumps<'a, const IS_PLAIN: bool> {
    scanner: Scanner<'a, IS_PLAIN>,
    aim: &'a Aim,
    memo: &'a mut Memo,
    pruning_limit: f64,
}

/// A node's moves are made in one piece, so only its links can be left for later.
pub(crate) struct JumpCursor {
    origin: Spot,
    cost: f64,
    via: Via,
    links: Option<LinkCursor>,
}

impl<'a, const IS_PLAIN: bool> Jumps<'a, IS_PLAIN> {
    pub fn new(view: View<'a>, aim: &'a Aim, memo: &'a mut Memo) -> Self {
        let scanner = Scanner::new(view);
        let pruning_limit = scanner.pricing.pruning_limit(view.rules.cheapest);
        Self { scanner, aim, memo, pruning_limit }
    }

    #[inline(always)]
    fn offer(&self, from: &JumpCursor, leap: Leap, frontier: &mut Frontier<SpotRecords>) {
        let trail = Arrival { parent: from.origin, via: leap.via };
        let record = Record { cost: from.cost + leap.price, trail };
        frontier.offer(leap.spot, record, || self.aim.estimate(leap.spot));
    }

    /// In a thicket, pruning would spare no jump, and all steps are as quickly tried.
    #[inline(always)]
    fn step(&self, from: &JumpCursor, frontier: &mut Frontier<SpotRecords>, meter: &mut Meter) {
        let view = self.scanner.view();
        let neighbours = if view.grid.diagonal_mode() == DiagonalMode::Never { 4 } else { 8 };
        meter.count_edges(neighbours, neighbours);
        let (costs, pricing) = (view.costs_around(from.origin), self.scanner.pricing);
        let prices: [f64; 8] =
            std::array::from_fn(|index| pricing.step(costs[index], Direction::ALL[index]));
        let cheaper =
            frontier.records.dearer_around(from.origin, |step| from.cost + prices[step as usize]);
        for step in (view.moves_between_walls(from.origin) & cheaper).iter() {
            let (spot, price) = (from.origin.step(step), prices[step as usize]);
            self.offer(from, Leap { price, spot, via: Via::of(step) }, frontier);
        }
    }

    #[inline(always)]
    fn leap(
        &self,
        from: &JumpCursor,
        entry: Entry,
        frontier: &mut Frontier<SpotRecords>,
        meter: &mut Meter,
    ) {
        let (survey, leaps) = self.memo.read(entry);
        meter.count_edges(leaps.len() as u64, survey.work.into());
        for &leap in leaps {
            self.memo.prefetch(leap.via);
            self.offer(from, leap, frontier);
        }
        if let Some(leap) = self.aim.leap_to_goal(from.origin, survey) {
            self.offer(from, leap, frontier);
        }
    }

    /// The entry of a node that the memo does not have.
    #[inline(never)]
    fn scan(&mut self, from: &mut JumpCursor, meter: &Meter) -> Entry {
        let (view, origin) = (self.scanner.view(), from.origin);
        let (may_prune, is_near_edges) =
            (from.cost <= self.pruning_limit, view.is_near_edges(origin));
        let moves = if may_prune {
            self.scanner.moves(origin, from.via.step())
        } else {
            (view.moves(origin, Flow::Forward), !Directions::NONE)
        };
        let moves = (moves.0, moves.0 & moves.1);
        let entry = self.memo.draft(|leaps| self.scanner.survey(origin, moves, leaps));
        from.links = is_near_edges.then(LinkCursor::default);
        // A search that is spread over frames does not wait for the memo to grow.
        if let Some(step) = from.via.step()
            && may_prune
            && !is_near_edges
            && self.memo.has_room()
            && meter.is_ample()
        {
            self.memo.keep(view, origin, step, from.via);
        }
        entry
    }

    #[cold]
    fn follow_links(
        &self,
        from: &mut JumpCursor,
        mut links: LinkCursor,
        frontier: &mut Frontier<SpotRecords>,
        meter: &mut Meter,
    ) -> Poll<()> {
        let offer = |spot, cost| {
            let price = self.scanner.pricing.round(cost);
            self.offer(from, Leap { price, spot, via: Via::NO_STEP }, frontier);
        };
        let progress = links.advance(self.scanner.view(), from.origin, Flow::Forward, meter, offer);
        from.links = Some(links);
        progress
    }
}

impl<const IS_PLAIN: bool> Space for Jumps<'_, IS_PLAIN> {
    type Records = SpotRecords;
    type Cursor = JumpCursor;
    type Error = Infallible;

    #[inline]
    fn is_goal(&self, spot: Spot) -> bool {
        spot == self.aim.goal
    }

    #[inline]
    fn open(&mut self, origin: Spot, record: Record<Arrival>) -> Result<JumpCursor, Infallible> {
        Ok(JumpCursor { origin, cost: record.cost, via: record.trail.via, links: None })
    }

    #[inline(always)]
    fn advance(
        &mut self,
        cursor: &mut JumpCursor,
        frontier: &mut Frontier<SpotRecords>,
        meter: &mut Meter,
    ) -> Result<Poll<()>, Infallible> {
        let (view, origin) = (self.scanner.view(), cursor.origin);
        if cursor.links.is_none() {
            if !view.is_smooth() && view.is_in_thicket(origin) && !view.is_near_edges(origin) {
                self.step(cursor, frontier, meter);
                return Ok(Poll::Ready(()));
            }
            let may_prune = cursor.cost <= self.pruning_limit;
            let known = if may_prune { self.memo.recall(view, origin, cursor.via) } else { None };
            let entry = known.unwrap_or_else(|| self.scan(cursor, meter));
            self.leap(cursor, entry, frontier, meter);
        }
        Ok(match cursor.links {
            Some(links) => self.follow_links(cursor, links, frontier, meter),
            None => Poll::Ready(()),
        })
    }
}

/// Fills the memo for the plain `view` with all the moves that follow from `starts`, or as many as fit.
pub(crate) fn learn_jumps(view: View, starts: &[Spot]) {
    let (scanner, mut memo) = (Scanner::<true>::new(view), Memo::new(view));
    memo.make_room(view);
    let mut nodes: Vec<_> = starts.iter().map(|&start| (start, Via::NO_STEP)).collect();
    while let Some((spot, via)) = nodes.pop().filter(|_| memo.has_room()) {
        let is_stepped = view.is_near_edges(spot) || !view.is_smooth() && view.is_in_thicket(spot);
        if !is_stepped && memo.recall(view, spot, via).is_none() {
            let entry =
                memo.draft(|leaps| scanner.survey(spot, scanner.moves(spot, via.step()), leaps));
            via.step().inspect(|&step| memo.keep(view, spot, step, via));
            nodes.extend(memo.read(entry).1.iter().map(|leap| (leap.spot, leap.via)));
        }
    }
    memo.give_back();
}
