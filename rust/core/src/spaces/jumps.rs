//! Jumps over even ground, and single steps over rough, in one space.

use std::convert::Infallible;
use std::task::Poll;

use super::links::LinkCursor;
use super::memo::{Entry, Memo};
use super::pool::Returnable;
use super::scan::{Leap, Scanner, Survey};
use super::{Aim, Arrival, SpotIndex, Via};
use crate::geometry::Direction;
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

#[derive(Clone, Copy)]
struct Node {
    origin: Spot,
    via: Via,
    cost: f64,
}

/// A node's moves are made in one piece, so only its links can be left for later.
pub(crate) struct JumpCursor {
    node: Node,
    links: Option<LinkCursor>,
}

impl<'a, const IS_PLAIN: bool> Jumps<'a, IS_PLAIN> {
    pub fn new(view: View<'a>, aim: &'a Aim, memo: &'a mut Memo) -> Self {
        let scanner = Scanner::new(view);
        let pruning_limit = scanner.pricing.pruning_limit(view.rules.cheapest);
        Self { scanner, aim, memo, pruning_limit }
    }

    #[inline(always)]
    fn offer(&self, from: Node, leap: Leap, frontier: &mut Frontier<SpotIndex>) {
        let trail = Arrival { parent: from.origin, via: leap.via };
        let record = Record { cost: from.cost + leap.price, trail };
        frontier.offer(leap.spot, record, || self.aim.estimate(leap.spot));
    }

    /// In a thicket, pruning would spare no jump, and all steps are as quickly tried.
    #[inline(always)]
    fn step(&self, from: Node, frontier: &mut Frontier<SpotIndex>, meter: &mut Meter) {
        let view = self.scanner.view();
        let neighbours = if view.grid.diagonal_mode() == DiagonalMode::Never { 4 } else { 8 };
        meter.count_edges(neighbours, neighbours);
        let (costs, pricing) = (view.costs_around(from.origin), self.scanner.pricing);
        let prices: [f64; 8] =
            std::array::from_fn(|index| pricing.step(costs[index], Direction::ALL[index]));
        let cheaper =
            frontier.records.dearer_around(from.origin, prices.map(|price| from.cost + price));
        for step in (view.moves_between_walls(from.origin) & cheaper).iter() {
            let (spot, price) = (from.origin.step(step), prices[step as usize]);
            self.offer(from, Leap { price, spot, via: Via::of(step) }, frontier);
        }
    }

    #[inline(always)]
    fn leap(
        &self,
        from: Node,
        (survey, leaps): (&Survey, &[Leap]),
        frontier: &mut Frontier<SpotIndex>,
        meter: &mut Meter,
    ) {
        meter.count_edges(leaps.len() as u64, survey.work.into());
        for &leap in leaps {
            self.memo.prefetch(leap.via);
            self.offer(from, leap, frontier);
        }
        if let Some(leap) = self.aim.leap_to_goal(from.origin, survey) {
            self.offer(from, leap, frontier);
        }
    }

    /// The entry of a node whose hint cannot be followed: one that is looked up, or a new one.
    #[inline(never)]
    fn scan(&mut self, from: Node, meter: &Meter) -> Entry {
        let (view, origin) = (self.scanner.view(), from.origin);
        let (may_prune, is_near_edges) =
            (from.cost <= self.pruning_limit, view.is_near_edges(origin));
        if may_prune && let Some(entry) = self.memo.recall(view, origin, from.via) {
            return entry;
        }
        let moves = if may_prune {
            self.scanner.moves(origin, from.via.step())
        } else {
            let steps = view.moves(origin, Flow::Forward);
            (steps, steps)
        };
        let entry = self.memo.draft(|leaps| self.scanner.survey(origin, moves, leaps));
        // A search that is spread over frames does not wait for the memo to grow.
        if may_prune && !is_near_edges && self.memo.has_room() && meter.is_ample() {
            self.memo.keep(view, origin, from.via);
        }
        entry
    }

    /// Returns where it has come to, if the budget ended first.
    #[cold]
    fn follow_links(
        &self,
        from: Node,
        mut links: LinkCursor,
        frontier: &mut Frontier<SpotIndex>,
        meter: &mut Meter,
    ) -> Option<LinkCursor> {
        let offer = |spot, cost| {
            let price = self.scanner.pricing.round(cost);
            self.offer(from, Leap { price, spot, via: Via::NO_STEP }, frontier);
        };
        let progress = links.advance(self.scanner.view(), from.origin, Flow::Forward, meter, offer);
        progress.is_pending().then_some(links)
    }
}

impl<const IS_PLAIN: bool> Space for Jumps<'_, IS_PLAIN> {
    type Index = SpotIndex;
    type Cursor = JumpCursor;
    type Error = Infallible;

    #[inline]
    fn is_goal(&self, spot: Spot) -> bool {
        spot == self.aim.goal
    }

    #[inline]
    fn open(&mut self, origin: Spot, record: Record<Arrival>) -> Result<JumpCursor, Infallible> {
        Ok(JumpCursor {
            node: Node { origin, cost: record.cost, via: record.trail.via },
            links: None,
        })
    }

    #[inline(always)]
    fn advance(
        &mut self,
        cursor: &mut JumpCursor,
        frontier: &mut Frontier<SpotIndex>,
        meter: &mut Meter,
    ) -> Result<Poll<()>, Infallible> {
        let (view, node) = (self.scanner.view(), cursor.node);
        if cursor.links.is_none() {
            if view.is_in_thicket(node.origin) && !view.is_near_edges(node.origin) {
                self.step(node, frontier, meter);
                return Ok(Poll::Ready(()));
            }
            let moves = match self.memo.follow(view, node.via) {
                Some(moves) if node.cost <= self.pruning_limit => moves,
                _ => {
                    cursor.links = view.is_near_edges(node.origin).then(LinkCursor::default);
                    let entry = self.scan(node, meter);
                    self.memo.read(entry)
                }
            };
            self.leap(node, moves, frontier, meter);
        }
        cursor.links =
            cursor.links.and_then(|links| self.follow_links(node, links, frontier, meter));
        Ok(if cursor.links.is_some() { Poll::Pending } else { Poll::Ready(()) })
    }
}

/// Fills the memo for the plain `view` with all the moves that follow from `starts`, or as many as fit.
pub(crate) fn learn_jumps(view: View, starts: &[Spot]) {
    let (scanner, mut memo) = (Scanner::<true>::new(view), Memo::for_learning(view));
    let mut nodes: Vec<_> = starts.iter().map(|&start| (start, Via::NO_STEP)).collect();
    while let Some((spot, via)) = nodes.pop().filter(|_| memo.has_room()) {
        let is_stepped = view.is_near_edges(spot) || view.is_in_thicket(spot);
        if !is_stepped && memo.recall(view, spot, via).is_none() {
            let entry =
                memo.draft(|leaps| scanner.survey(spot, scanner.moves(spot, via.step()), leaps));
            memo.keep(view, spot, via);
            nodes.extend(memo.read(entry).1.iter().map(|leap| (leap.spot, leap.via)));
        }
    }
    memo.give_back();
}
