//! Brings a field up to date where edits bear on it, in place of a new search.
//!
//! Each cost is the least of its ways, and each aim follows from the costs and aims round it. Only one field
//! fits both rules, so a repaired one is a new one, bit for bit.

use std::mem::{replace, take};

use super::Field;
use super::aims::{Aim, STEEP_ENOUGH, Slope};
use super::gait::Gait;
use super::marks::Arrival;
use super::ring::Ring;
use super::tiles::Tiles;
use super::waves::{Offer, Waves};
use super::ways::Course;
use crate::geometry::{Direction, Rect};
use crate::grid::{Grid, Spot};

/// A repair spends on a cell what a search spends on about this many.
const EFFORT_RATIO: usize = 16;
/// Far below the sums in which a price can vanish. There, cells of one cost could hold each other up.
const MAX_REPAIRED_COST: f64 = 1e10;

impl Field {
    /// After edits that changed only moves within `areas`. If it gives up, the field must search again.
    pub(super) fn repair(&mut self, grid: &Grid, areas: impl Iterator<Item = Rect>) -> Option<()> {
        let (course, tiles) = (self.plan.course(grid), &mut self.tiles);
        let budget = tiles.costs.len() / EFFORT_RATIO;
        let mut changed = Vec::new();
        for area in areas {
            let positions = area.grown(self.plan.options.agent_size - 1);
            let positions = positions.intersection(grid.interior()).unwrap_or_default();
            (changed.len() as u64 + positions.area() <= budget as u64).then_some(())?;
            tiles.mark_again(course.view, positions);
            changed.extend(Spot::all_in(positions));
        }
        forget_lost_costs(course, tiles, &mut changed, budget)?;

        let mut offers = self.plan.offers(course.view);
        offers.extend(changed.iter().filter_map(|&spot| best_offer(course, tiles, spot)));
        let mut lowered = Vec::new();
        Waves::spread(course, tiles, &offers, |index| lowered.push(index as u32));
        (tiles.extreme < MAX_REPAIRED_COST).then_some(())?;

        if !self.aims.is_empty() && lowered.len() <= 2 * budget {
            changed.extend(lowered.iter().map(|&index| tiles.spot(index as usize)));
            self.aims.resize(tiles.costs.len(), Aim::default());
            if self.slope(grid).revise(&changed, 4 * budget).is_some() {
                return Some(());
            }
        }
        self.aims.clear();
        Some(())
    }
}

/// Puts out of reach, and adds to `changed`, all cells that no way gives their cost any longer.
fn forget_lost_costs(
    course: Course,
    tiles: &mut Tiles,
    changed: &mut Vec<Spot>,
    budget: usize,
) -> Option<()> {
    let mut suspects = changed.clone();
    while let Some(spot) = suspects.pop() {
        let index = tiles.index(spot);
        let cost = tiles.costs[index];
        let is_upheld = || {
            tiles.marks[index].arrival == Arrival::Source
                || course.ways_to(tiles, spot).any(|way| way.cost <= cost)
        };
        if cost.is_infinite() || course.view.is_open(spot) && is_upheld() {
            continue;
        }
        (changed.len() < budget).then_some(())?;
        changed.push(spot);
        tiles.costs[index] = f64::INFINITY;
        let links = course.links(spot, course.flow).map(|(far, _)| far);
        let onward = Direction::ALL.map(|step| spot.step(step)).into_iter().chain(links);
        suspects.extend(onward.filter(|&next| (cost..f64::INFINITY).contains(&tiles.cost(next))));
    }
    Some(())
}

/// The cheapest way to `spot`, if it would lower its cost.
fn best_offer(course: Course, tiles: &Tiles, spot: Spot) -> Option<Offer> {
    let ways = course.view.is_open(spot).then(|| course.ways_to(tiles, spot))?;
    let way = ways.min_by(|a, b| a.cost.total_cmp(&b.cost))?;
    (way.cost < tiles.cost(spot)).then_some(Offer { spot, cost: way.cost, arrival: way.arrival })
}

impl Slope<'_> {
    /// Works out again the known aims at and round `changed`, and then, up the slope, those that took over
    /// one that has moved. It gives up after `budget` of them.
    fn revise(&mut self, changed: &[Spot], mut budget: usize) -> Option<()> {
        let tiles = self.tiles;
        // In waves this narrow, an aim takes over only those of earlier ones.
        let width = self.course.cheapest() * STEEP_ENOUGH * 0.9;
        let mut ring = Ring::new(-2.0 * MAX_REPAIRED_COST, width);
        for &spot in changed {
            let index = tiles.index(spot);
            for index in tiles.around(spot, index).into_iter().chain([index]) {
                self.outdate(index, &mut ring);
            }
        }
        let mut spent = Vec::new();
        while let Some(wave) = ring.next_wave(spent) {
            budget = budget.checked_sub(wave.len())?;
            for &index in &wave {
                self.aim_again(index as usize, &mut ring);
            }
            spent = wave;
        }
        Some(())
    }

    fn outdate(&mut self, index: usize, ring: &mut Ring) {
        let (aim, cost) = (&mut self.aims[index], self.tiles.costs[index]);
        if !aim.is_known() || cost.is_infinite() {
            *aim = Aim::default();
        } else if !replace(&mut aim.is_outdated, true) {
            ring.push(index as u32, cost);
        }
    }

    fn aim_again(&mut self, index: usize, ring: &mut Ring) {
        let (spot, old) = (self.tiles.spot(index), take(&mut self.aims[index]));
        let new = self.aim(spot);
        let has_moved = (new.point, new.end) != (old.point, old.end);
        for (step, index) in Direction::ALL.into_iter().zip(self.tiles.around(spot, index)) {
            // A gait looks at the neighbours' aims.
            self.aims[index].gait = Gait::Unknown;
            if has_moved && self.aims[index].steps.contains(step.opposite()) {
                self.outdate(index, ring);
            }
        }
    }
}
