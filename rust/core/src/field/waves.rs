//! The space that a field searches. Its nodes are waves of cells, after R. B. Dial, Communications of
//! the ACM 12(11), 1969.
//!
//! The costs within a wave are less than a step apart, so its cells are expanded together, in any order.
//! That spares the queue an entry for each cell. On even ground most cells never join a wave: they lie on
//! straight runs, as in canonical Dijkstra (Sturtevant and Rabin, IJCAI 2016).

use std::convert::Infallible;
use std::task::Poll;

use rustc_hash::FxHashMap;

use super::tiles::{Ground, Marks, Tiles};
use crate::geometry::{Direction, Directions};
use crate::grid::{DiagonalMode, Flow, MAX_COST, Spot};
use crate::search::{Frontier, Meter, Queue, Record, Records, Search, Space};
use crate::spaces::Pruning;
use crate::view::{Prices, Pricing, View};

/// In cheapest steps.
const WAVE_WIDTH: f64 = 0.999;
/// How many waves gather cells at a time.
const RING: usize = 128;
const BATCH: usize = 32;

#[derive(Clone, Copy)]
struct Wave {
    number: i64,
    /// Whether it stands for the whole lap that starts at `number`.
    is_lap: bool,
}

/// The cells of the coming waves.
struct Ring {
    cells: [Vec<Spot>; RING],
    /// The cells that were too far ahead for the ring, by the first wave of their lap round it.
    laps: FxHashMap<i64, Vec<Spot>>,
    current: i64,
    first_cost: f64,
    waves_per_cost: f64,
}

/// Costs are kept by cell, in the tiles, so a wave is never outdated.
impl Records for Ring {
    type Node = Wave;
    type Trail = ();

    fn get(&self, _: Wave) -> Option<Record<()>> {
        Some(Record::default())
    }

    fn improve(&mut self, _: Wave, _: Record<()>) -> bool {
        true
    }

    fn count(&self) -> usize {
        RING
    }
}

struct Waves<'a> {
    view: View<'a>,
    flow: Flow,
    ceiling: f64,
    tiles: &'a mut Tiles,
    pricing: Pricing,
    cheapest: Prices,
    pruning: &'static Pruning,
    pruning_limit: f64,
    /// The cells being expanded; kept for its memory.
    cells: Vec<Spot>,
}

/// Fills `tiles` with the cost of each cell up to `ceiling`, from open sources with starting costs.
pub(super) fn search(
    view: View,
    flow: Flow,
    sources: &[(Spot, f64)],
    ceiling: f64,
    tiles: &mut Tiles,
) {
    tiles.restart(view.grid);
    let (pricing, cheapest) = (Pricing::rounded(view.grid), view.rules.cheapest.min(MAX_COST));
    let ring = Ring {
        cells: [const { Vec::new() }; RING],
        laps: FxHashMap::default(),
        current: 0,
        first_cost: sources.iter().map(|source| source.1).fold(f64::INFINITY, f64::min),
        waves_per_cost: (cheapest * WAVE_WIDTH).recip(),
    };
    // Pruning needs exact ties, which a starting cost may spoil.
    let are_sums_exact = sources.iter().all(|source| source.1 == 0.0);
    let mut waves = Waves {
        view,
        flow,
        ceiling,
        tiles,
        pricing,
        cheapest: pricing.of(cheapest),
        pruning: Pruning::of(view.grid.diagonal_mode()),
        pruning_limit: if are_sums_exact {
            pricing.pruning_limit(cheapest)
        } else {
            f64::NEG_INFINITY
        },
        cells: Vec::new(),
    };
    let mut search = Search::new(Frontier::new(ring, Queue::default(), f64::INFINITY));
    for &(spot, cost) in sources {
        waves.offer(spot, cost, None, &mut search.frontier);
    }
    Meter::run(|meter| {
        let Ok(progress) = search.advance(&mut waves, meter);
        progress
    });
}

impl Space for Waves<'_> {
    type Records = Ring;
    type Cursor = Wave;
    type Error = Infallible;

    fn is_goal(&self, _: Wave) -> bool {
        false
    }

    fn open(&mut self, wave: Wave, _: Record<()>) -> Result<Wave, Infallible> {
        Ok(wave)
    }

    fn advance(
        &mut self,
        wave: &mut Wave,
        frontier: &mut Frontier<Ring>,
        _: &mut Meter,
    ) -> Result<Poll<()>, Infallible> {
        frontier.records.current = wave.number;
        if wave.is_lap {
            self.start_lap(wave.number, frontier);
            return Ok(Poll::Ready(()));
        }
        let mut cells = std::mem::take(&mut self.cells);
        cells.clear();
        std::mem::swap(&mut cells, &mut frontier.records.cells[wave.number as usize % RING]);
        for batch in cells.chunks(BATCH) {
            if self.view.grid.diagonal_mode() == DiagonalMode::Never {
                self.expand_all::<4>(batch, frontier);
            } else {
                self.expand_all::<8>(batch, frontier);
            }
        }
        self.cells = cells;
        Ok(Poll::Ready(()))
    }
}

impl Waves<'_> {
    #[cold]
    fn start_lap(&self, first: i64, frontier: &mut Frontier<Ring>) {
        for spot in frontier.records.laps.remove(&first).unwrap_or_default() {
            let index = self.tiles.index(spot);
            if !self.tiles.marks[index].is_expanded {
                gather(spot, self.tiles.costs[index], frontier);
            }
        }
    }

    /// The cells are first read all together, with no branch, so that they come from memory together.
    fn expand_all<const DIRECTIONS: usize>(
        &mut self,
        spots: &[Spot],
        frontier: &mut Frontier<Ring>,
    ) {
        let mut due = [(Spot::default(), 0, self.view.rules.cheapest); BATCH];
        let mut count = 0;
        for &spot in spots {
            let index = self.tiles.index(spot);
            (due[count].0, due[count].1) = (spot, index as u32);
            count +=
                usize::from(!std::mem::replace(&mut self.tiles.marks[index].is_expanded, true));
        }
        if !self.view.is_smooth() {
            for (spot, _, cost) in &mut due[..count] {
                *cost = self.view.cost(*spot);
            }
        }
        for &(spot, index, cost) in &due[..count] {
            self.expand::<DIRECTIONS>(spot, index as usize, self.pricing.of(cost), frontier);
        }
    }

    #[inline]
    fn expand<const DIRECTIONS: usize>(
        &mut self,
        spot: Spot,
        index: usize,
        prices: Prices,
        frontier: &mut Frontier<Ring>,
    ) {
        let marks = self.tiles.marks[index];
        let cost = self.tiles.costs[index];
        let moves = match (marks.ground, marks.arrival) {
            (Ground::Even, Some(arrival)) if cost <= self.pruning_limit => {
                for step in self.pruning.on_even_ground(arrival, marks.clear).iter() {
                    self.run(spot, step, cost, prices.toward(step), frontier);
                }
                return;
            }
            (Ground::Irregular, _) => {
                self.follow_links(spot, cost, frontier);
                self.view.moves(spot, self.flow)
            }
            _ => self.view.grid.diagonal_mode().moves(marks.clear),
        };
        // Against the flow, every step enters this cell. With it, none is below the cheapest.
        let least = if self.flow == Flow::Backward { prices } else { self.cheapest };
        let least = Prices { straight: cost + least.straight, diagonal: cost + least.diagonal };
        let dearer = self.tiles.neighbours(spot, index, |step, known| {
            (step as usize) < DIRECTIONS && known > least.toward(step)
        });
        for step in (moves & dearer).iter() {
            let next = spot.step(step);
            let cost = match self.flow {
                Flow::Backward => least.toward(step),
                Flow::Forward => cost + self.prices(next).toward(step),
            };
            self.offer(next, cost, Some(step), frontier);
        }
    }

    /// Takes `step`, and goes on at once for as long as that is the only move worth trying.
    /// A run is ahead of its wave and may be overtaken, so it ends with its tile.
    #[inline]
    fn run(
        &mut self,
        from: Spot,
        step: Direction,
        mut cost: f64,
        price: f64,
        frontier: &mut Frontier<Ring>,
    ) {
        let mut spot = from.step(step);
        let mut index = self.tiles.claim(self.view, spot);
        let (mut room, stride) = Tiles::room(spot, step);
        let (costs, marks) = (self.tiles.costs.as_mut_slice(), self.tiles.marks.as_mut_slice());
        loop {
            cost += price;
            if cost >= costs[index] || cost > self.ceiling {
                return;
            }
            let Marks { clear, ground, .. } = marks[index];
            let goes_on = room > 0
                && ground == Ground::Even
                && self.pruning.on_even_ground(step, clear) == Directions::only(step);
            costs[index] = cost;
            marks[index] = Marks { clear, ground, arrival: Some(step), is_expanded: goes_on };
            if !goes_on {
                return gather(spot, cost, frontier);
            }
            (spot, index, room) = (spot.step(step), index.wrapping_add_signed(stride), room - 1);
        }
    }

    #[inline]
    fn prices(&self, spot: Spot) -> Prices {
        self.pricing.of(self.view.cost(spot))
    }

    #[inline(never)]
    fn follow_links(&mut self, spot: Spot, cost: f64, frontier: &mut Frontier<Ring>) {
        let mut last = Spot::default();
        while let Some((far, price)) = self.view.next_link(spot, self.flow, last) {
            let cost = cost + self.pricing.round(price);
            if self.view.is_open(far) && self.offer(far, cost, None, frontier) {
                self.tiles.link_parents.insert(far, spot);
            }
            last = far;
        }
    }

    /// Records a way to `spot` if it is the cheapest so far, and says whether it was.
    #[inline(always)]
    fn offer(
        &mut self,
        spot: Spot,
        cost: f64,
        arrival: Option<Direction>,
        frontier: &mut Frontier<Ring>,
    ) -> bool {
        let index = self.tiles.claim(self.view, spot);
        if cost >= self.tiles.costs[index] || cost > self.ceiling {
            return false;
        }
        self.tiles.costs[index] = cost;
        let marks = &mut self.tiles.marks[index];
        (marks.arrival, marks.is_expanded) = (arrival, false);
        gather(spot, cost, frontier);
        true
    }
}

/// Adds a spot whose cost has just been lowered to its wave.
#[inline(always)]
fn gather(spot: Spot, cost: f64, frontier: &mut Frontier<Ring>) {
    let ring = &mut frontier.records;
    let number = ((cost - ring.first_cost) * ring.waves_per_cost) as i64;
    let cells = &mut ring.cells[number as usize % RING];
    if (number - ring.current) as usize >= RING {
        postpone(spot, number, frontier);
    } else {
        cells.push(spot);
        if cells.len() == 1 {
            enqueue(Wave { number, is_lap: false }, frontier);
        }
    }
}

#[cold]
fn postpone(spot: Spot, number: i64, frontier: &mut Frontier<Ring>) {
    let first = number - number % RING as i64;
    let cells = frontier.records.laps.entry(first).or_default();
    cells.push(spot);
    if cells.len() == 1 {
        enqueue(Wave { number: first, is_lap: true }, frontier);
    }
}

#[cold]
fn enqueue(wave: Wave, frontier: &mut Frontier<Ring>) {
    frontier.offer(wave, Record::default(), || wave.number as f64);
}
