//! Lowers bounds until no move breaks their rule. Building them is the same, from a landmark's bound of 0.

use crate::geometry::{Direction, Rect};
use crate::grid::{Bounds, Flow, Landmarks, Lanes, Spot};
use crate::view::View;

/// A dearer move joins the last of this many waves. Their order spares work, and has no bearing on
/// the result.
const MAX_WAVES: u32 = 256;
/// Keeps a whole price from being rounded down to the one below by the error of its product.
const SLACK: f64 = 1e-10;
const FARTHEST: Lanes = Lanes::splat(u16::MAX - 1);

/// Takes in the grid's new edits, and does about `work` of the backlog.
pub(super) fn catch_up(view: View, landmarks: &mut Landmarks, work: u64) {
    let journal = &view.grid.journal;
    let areas = &mut landmarks.backlog.areas;
    match journal.since(landmarks.stamp.count).filter(|_| journal.recalls(landmarks.stamp)) {
        Some(edited) => areas.extend(edited.map(Bounds::rect)),
        None => *areas = vec![view.grid.interior()],
    }
    landmarks.stamp = journal.stamp();
    Repair::new(view, landmarks).advance(work);
}

/// Makes the open `spot` the landmark of `lane`.
pub(super) fn spread_from(view: View, landmarks: &mut Landmarks, spot: Spot, lane: usize) {
    let mut bounds = Landmarks::NO_WAY.to_array();
    bounds[lane] = 0;
    let mut repair = Repair::new(view, landmarks);
    repair.lower(spot, bounds.into(), 0, 0);
    repair.advance(u64::MAX);
}

struct Repair<'a> {
    view: View<'a>,
    landmarks: &'a mut Landmarks,
    /// A wave spans 2 to this power of units, which is at most the cheapest step.
    wave_shift: u32,
    work_done: u64,
}

impl<'a> Repair<'a> {
    fn new(view: View<'a>, landmarks: &'a mut Landmarks) -> Self {
        let cheapest = (view.rules.cheapest * landmarks.units_per_cost) as u16;
        Self { view: view.plain(), landmarks, wave_shift: cheapest.max(1).ilog2(), work_done: 0 }
    }

    fn advance(&mut self, work: u64) {
        while self.work_done < work {
            let backlog = &mut self.landmarks.backlog;
            if let Some(area) = backlog.areas.pop() {
                if area.height > 1 {
                    backlog.areas.push(Rect { y: area.y + 1, height: area.height - 1, ..area });
                }
                Spot::all_in(Rect { height: 1, ..area }).for_each(|spot| self.check_edited(spot));
            } else if let Some(wave) = backlog.waves.front_mut() {
                match wave.pop() {
                    Some((spot, travelled)) => self.check_moves_into(spot, travelled),
                    None => drop(backlog.waves.pop_front()),
                }
            } else {
                backlog.lanes = Lanes::ZERO;
                return;
            }
        }
    }

    fn check_edited(&mut self, spot: Spot) {
        self.check_moves_into(spot, 0);
        // The journal has only the near end of a link out of a cell that opened.
        let grid = self.view.grid;
        for (exit, _) in grid.edges.links_at(spot, Flow::Forward, Spot::default()) {
            self.check_moves_into(exit, 0);
        }
    }

    #[inline]
    fn check_moves_into(&mut self, spot: Spot, travelled: u32) {
        let view = self.view.plain();
        self.work_done += 1;
        if !view.is_open(spot) {
            return;
        }
        let (here, units_per_cost) = (self.landmarks.at(spot), self.landmarks.units_per_cost);
        let through = |cost: f64| {
            let price = (cost * units_per_cost + SLACK) as u16;
            (here.saturating_add(Lanes::splat(price)).min(here.max(FARTHEST)), price)
        };
        let cost = view.cost(spot);
        let steps = [through(cost), through(cost * view.grid.diagonal_cost())];
        let step = |direction: Direction| steps[usize::from(direction.is_diagonal())];
        let too_high = self.landmarks.exceeding_around(spot, |direction| step(direction).0);
        for direction in (too_high & view.moves(spot, Flow::Backward)).iter() {
            let (bounds, price) = step(direction);
            self.lower(spot.step(direction), bounds, travelled, price);
            self.landmarks.prefetch(spot.steps(direction, 3));
        }
        let mut entrance = Spot::default();
        while let Some((next, cost)) = view.next_link(spot, Flow::Backward, entrance) {
            (entrance, self.work_done) = (next, self.work_done + 1);
            if view.is_open(entrance) {
                let (bounds, price) = through(cost);
                self.lower(entrance, bounds, travelled, price);
            }
        }
    }

    /// Brings the bounds of `spot` down to `most`, after a move of `price`.
    #[inline(always)]
    fn lower(&mut self, spot: Spot, most: Lanes, travelled: u32, price: u16) {
        let old = self.landmarks.at(spot);
        let excess = old.saturating_sub(most);
        if excess == Lanes::ZERO {
            return;
        }
        self.landmarks.set(spot, old - excess);
        let backlog = &mut self.landmarks.backlog;
        backlog.lanes |= !excess.simd_eq(Lanes::ZERO);
        let travelled = travelled % (1 << self.wave_shift) + u32::from(price);
        let wave = (travelled >> self.wave_shift).min(MAX_WAVES) as usize;
        if wave >= backlog.waves.len() {
            backlog.waves.resize_with(wave + 1, Vec::new);
        }
        backlog.waves[wave].push((spot, travelled));
    }
}
