//! A field's search: Dijkstra's, a wave of cells at a time.
//!
//! Which steps a cell tries, and which of them lower a cost, is as good as random among scattered walls.
//! So a wave passes through stages, each of which lists the work for the next without a branch.
//! On open ground most cells never join a wave: they lie on straight runs, as in canonical Dijkstra
//! (Sturtevant and Rabin, IJCAI 2016).

use std::mem::replace;

use wide::u16x8;

use super::marks::{Arrival, Ground, Marks};
use super::ring::Ring;
use super::tiles::{STRIDES, Tiles};
use super::ways::Course;
use crate::geometry::{Direction, Directions};
use crate::grid::{DiagonalMode, Flow, Spot};
use crate::spaces::Pruning;
use crate::view::{Prices, Pricing};

/// How many cells pass through the stages together.
const BATCH: usize = 128;
/// The numbers of the directions in each set, side by side, and how many there are.
static UNPACKED: ([[u16; 8]; 256], [u8; 256]) = {
    let (mut numbers, mut counts, mut index) = ([[0; 8]; 256], [0; 256], 0);
    while index < 256 * 8 {
        let (set, direction) = (index / 8, index % 8);
        if set >> direction & 1 == 1 {
            numbers[set][counts[set] as usize] = direction as u16;
            counts[set] += 1;
        }
        index += 1;
    }
    (numbers, counts)
};

/// A way to a cell.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub spot: Spot,
    pub cost: f64,
    pub arrival: Arrival,
}

/// What one stage lists for the next.
struct Batch {
    /// The cells to expand, by index, and what each costs to enter.
    cells: [u32; BATCH],
    cell_costs: [f64; BATCH],
    /// What each cell's straight and diagonal steps add up to.
    totals: [[f64; 2]; BATCH],
    /// Eight times a cell's place in the batch, plus the number of a direction.
    steps: [u16; 8 * BATCH + 8],
    /// Eight times the index of a lowered cell, plus the number of the direction that lowered it.
    lowered: [u32; 8 * BATCH],
}

pub(super) struct Waves<'a, Observer> {
    course: Course<'a>,
    tiles: &'a mut Tiles,
    ring: Ring,
    pricing: Pricing,
    cheapest: Prices,
    pruning: &'static Pruning,
    pruning_limit: f64,
    on_lowered: Observer,
}

impl<'a, Observer: FnMut(usize)> Waves<'a, Observer> {
    /// Takes up `offers` to open spots, and lowers every cost that they lead to, up to the ceiling.
    /// `on_lowered` hears the index of each.
    pub fn spread(
        course: Course<'a>,
        tiles: &'a mut Tiles,
        offers: &[Offer],
        on_lowered: Observer,
    ) {
        let Course { view, has_starting_costs, .. } = course;
        let (pricing, cheapest) = (Pricing::rounded(view.grid), course.cheapest());
        let first_cost = offers.iter().map(|offer| offer.cost).fold(f64::INFINITY, f64::min);
        // Pruning needs exact ties, which a starting cost may spoil.
        let finest =
            view.grid.edges.links_by_rate().next().map_or(cheapest, |link| link.0.min(cheapest));
        let pruning_limit =
            if has_starting_costs { f64::NEG_INFINITY } else { pricing.pruning_limit(finest) };
        let mut waves = Self {
            course,
            tiles,
            ring: Ring::new(first_cost, cheapest),
            pricing,
            cheapest: pricing.of(cheapest),
            pruning: Pruning::of(view.grid.diagonal_mode()),
            pruning_limit,
            on_lowered,
        };
        for &offer in offers {
            waves.offer(offer);
        }
        if view.grid.diagonal_mode() == DiagonalMode::Never {
            waves.drain::<4>();
        } else {
            waves.drain::<8>();
        }
    }

    fn drain<const DIRECTIONS: usize>(&mut self) {
        let mut batch = Batch {
            cells: [0; BATCH],
            cell_costs: [0.0; BATCH],
            totals: [[0.0; 2]; BATCH],
            steps: [0; 8 * BATCH + 8],
            lowered: [0; 8 * BATCH],
        };
        let mut spent = Vec::new();
        while let Some(wave) = self.ring.next_wave(spent) {
            self.tiles.extreme = self.tiles.extreme.max(self.tiles.costs[wave[0] as usize].abs());
            for cells in wave.chunks(BATCH) {
                let count = self.list_cells(cells, &mut batch);
                let count = if self.course.view.is_smooth() {
                    self.list_steps::<DIRECTIONS, true>(count, &mut batch)
                } else {
                    self.list_steps::<DIRECTIONS, false>(count, &mut batch)
                };
                let count = self.take_steps(count, &mut batch);
                self.gather(&batch.lowered[..count]);
            }
            spent = wave;
        }
    }

    /// Lists those of `cells` that have not been expanded at their present cost.
    #[inline(never)]
    fn list_cells(&mut self, cells: &[u32], batch: &mut Batch) -> usize {
        let (marks, mut count) = (self.tiles.marks.as_mut_slice(), 0);
        for &index in cells {
            batch.cells[count % BATCH] = index;
            count += usize::from(!replace(&mut marks[index as usize].is_expanded, true));
        }
        if !self.course.view.is_smooth() {
            for (cost, &index) in batch.cell_costs.iter_mut().zip(&batch.cells[..count]) {
                *cost = self.course.view.cost(self.tiles.spot(index as usize));
            }
        }
        count
    }

    /// Lists the steps worth trying that stay in their tile, and offers any others at once.
    #[inline(never)]
    fn list_steps<const DIRECTIONS: usize, const IS_SMOOTH: bool>(
        &mut self,
        cell_count: usize,
        batch: &mut Batch,
    ) -> usize {
        let mut count = 0;
        let is_priced_ahead = !IS_SMOOTH && self.course.flow == Flow::Forward;
        for slot in 0..cell_count.min(BATCH) {
            let index = batch.cells[slot] as usize;
            let (cost, Marks { clear, ground, arrival, .. }) =
                (self.tiles.costs[index], self.tiles.marks[index]);
            let here =
                if IS_SMOOTH { self.cheapest } else { self.pricing.of(batch.cell_costs[slot]) };
            // Against the flow, every step enters this cell. With it, none is below the cheapest.
            let prices = if is_priced_ahead { self.cheapest } else { here };
            let totals = [cost + prices.straight, cost + prices.diagonal];
            let steps = match arrival {
                Arrival::Step(step) if ground.is_even() && cost <= self.pruning_limit => {
                    let steps = self.pruning.on_even_ground(step, clear);
                    if ground == Ground::Open {
                        self.run_all(index, steps, here);
                        continue;
                    }
                    steps
                }
                _ if ground == Ground::Irregular => self.follow_links(index),
                _ => {
                    self.course.view.grid.diagonal_mode().moves(clear)
                        & self.tiles.dearer_around::<DIRECTIONS>(index, totals)
                }
            };
            let is_plain = !is_priced_ahead && totals[1] <= self.course.ceiling;
            let listed =
                if is_plain { steps & Tiles::steps_within(index) } else { Directions::NONE };
            if listed != steps {
                self.offer_steps(index, steps & !listed);
            }
            let numbers = u16x8::from_array(UNPACKED.0[usize::from(listed.0)])
                + u16x8::splat(8 * slot as u16);
            batch.steps[count % (8 * BATCH)..][..8].copy_from_slice(numbers.as_array());
            batch.totals[slot] = totals;
            count += usize::from(UNPACKED.1[usize::from(listed.0)]);
        }
        count
    }

    /// Lists the cells whose cost a step lowered.
    #[inline(never)]
    fn take_steps(&mut self, step_count: usize, batch: &mut Batch) -> usize {
        let (costs, mut count) = (self.tiles.costs.as_mut_slice(), 0);
        for step in batch.steps[..step_count].iter().map(|&step| usize::from(step) % (8 * BATCH)) {
            let index = (batch.cells[step / 8] as usize).wrapping_add_signed(STRIDES[step % 8]);
            let (cost, known) = (batch.totals.as_flattened()[step / 4], costs[index]);
            costs[index] = if cost < known { cost } else { known };
            batch.lowered[count % (8 * BATCH)] = (8 * index + step % 8) as u32;
            count += usize::from(cost < known);
        }
        count
    }

    #[inline(never)]
    fn gather(&mut self, lowered: &[u32]) {
        let (costs, marks) = (self.tiles.costs.as_slice(), self.tiles.marks.as_mut_slice());
        for &entry in lowered {
            let (index, step) = (entry as usize / 8, Direction::ALL[entry as usize % 8]);
            (marks[index].arrival, marks[index].is_expanded) = (Arrival::Step(step), false);
            self.ring.push(index as u32, costs[index]);
            (self.on_lowered)(index);
        }
    }

    #[inline(never)]
    fn offer_steps(&mut self, index: usize, steps: Directions) {
        let (from, cost) = (self.tiles.spot(index), self.tiles.costs[index]);
        for step in steps.iter() {
            let spot = from.step(step);
            let entered = if self.course.flow == Flow::Forward { spot } else { from };
            let price = if self.course.view.is_smooth() {
                self.cheapest.toward(step)
            } else {
                self.pricing.step(self.course.view.cost(entered), step)
            };
            self.offer(Offer { spot, cost: cost + price, arrival: Arrival::Step(step) });
        }
    }

    #[inline(never)]
    fn run_all(&mut self, index: usize, steps: Directions, prices: Prices) {
        let (spot, cost) = (self.tiles.spot(index), self.tiles.costs[index]);
        for step in steps.iter() {
            self.run(spot, step, cost, prices.toward(step));
        }
    }

    /// Takes `step`, and goes on at once for as long as that is the only move worth trying.
    /// A run is ahead of its wave and may be overtaken, so it ends with its tile.
    #[inline]
    fn run(&mut self, from: Spot, step: Direction, mut cost: f64, price: f64) {
        let spot = from.step(step);
        let mut index = self.tiles.claim(self.course.view, spot);
        let (mut room, stride) = (Tiles::room(spot, step), STRIDES[step as usize]);
        let (costs, marks) = (self.tiles.costs.as_mut_slice(), self.tiles.marks.as_mut_slice());
        loop {
            cost += price;
            if cost >= costs[index] || cost > self.course.ceiling {
                return;
            }
            let Marks { clear, ground, .. } = marks[index];
            let goes_on = room > 0
                && ground == Ground::Open
                && self.pruning.on_even_ground(step, clear) == Directions::only(step);
            costs[index] = cost;
            marks[index] =
                Marks { clear, ground, arrival: Arrival::Step(step), is_expanded: goes_on };
            (self.on_lowered)(index);
            if !goes_on {
                return self.ring.push(index as u32, cost);
            }
            (index, room) = (index.wrapping_add_signed(stride), room - 1);
        }
    }

    /// Offers the links of a cell, and returns its legal steps.
    #[inline(never)]
    fn follow_links(&mut self, index: usize) -> Directions {
        let (spot, cost) = (self.tiles.spot(index), self.tiles.costs[index]);
        for (far, price) in self.course.links(spot, self.course.flow) {
            let cost = cost + self.pricing.round(price);
            if self.course.view.is_open(far)
                && self.offer(Offer { spot: far, cost, arrival: Arrival::Link })
            {
                self.tiles.link_parents.insert(far, spot);
            }
        }
        self.course.view.moves(spot, self.course.flow)
    }

    /// Records a way if it is the cheapest so far, and says whether it was.
    #[inline(always)]
    fn offer(&mut self, Offer { spot, cost, arrival }: Offer) -> bool {
        let index = self.tiles.claim(self.course.view, spot);
        let is_best = cost < self.tiles.costs[index] && cost <= self.course.ceiling;
        if is_best {
            self.tiles.costs[index] = cost;
            let marks = &mut self.tiles.marks[index];
            (marks.arrival, marks.is_expanded) = (arrival, false);
            self.ring.push(index as u32, cost);
            (self.on_lowered)(index);
        }
        is_best
    }
}
