//! What lies between cells: blocked steps and links.

use std::ops::Bound::{Excluded, Included};

use immutable_chunkmap::map::MapS;
use immutable_chunkmap::set::SetS;

use super::table::Table;
use super::{Grid, GridError, MAX_COST, MIN_COST, Spot, bit_positions, words_of};
use crate::geometry::{Axis, Cell, Direction, Directions};

/// Whether edges are followed the way that a unit moves, or against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Forward,
    Backward,
}

#[derive(Clone)]
pub(crate) struct Edges {
    /// For each cell, its blocked ways out in the low four bits, and [`LINKED`].
    marks: Table<u8, 64>,
    blocked_count: u32,
    /// Costs by (from, to) and by (to, from), in the order of [`Flow`]. Under a snapshot, an edit
    /// copies little of them.
    links: [MapS<(Spot, Spot), f64>; 2],
    /// The ends of each link, after the bits of its rate.
    by_rate: SetS<(u64, Spot, Spot)>,
}

/// A link starts or ends here.
const LINKED: u8 = 0x10;

impl Edges {
    pub(super) fn new(width: i32, height: i32) -> Self {
        let (links, by_rate) = Default::default();
        Self { marks: Table::new(width, height, 0), blocked_count: 0, links, by_rate }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.has_blocked_steps() && self.link_count() == 0
    }

    #[inline]
    pub fn has_blocked_steps(&self) -> bool {
        self.blocked_count > 0
    }

    #[inline]
    pub fn link_count(&self) -> usize {
        self.links[0].len()
    }

    #[inline]
    pub fn blocked_exits(&self, spot: Spot) -> Directions {
        Directions(self.marks.at(spot) & 0xf)
    }

    #[inline]
    pub fn link_cost(&self, from: Spot, to: Spot) -> Option<f64> {
        self.is_linked(from).then(|| self.links[0].get(&(from, to)).copied())?
    }

    /// The far end and the cost of each link at `spot` whose far end comes after `after`.
    pub fn links_at(
        &self,
        spot: Spot,
        flow: Flow,
        after: Spot,
    ) -> impl Iterator<Item = (Spot, f64)> {
        self.links[flow as usize]
            .range((Excluded((spot, after)), Included((spot, Spot::LAST))))
            .map(|(&(_, far), &cost)| (far, cost))
    }

    pub fn links(&self) -> impl Iterator<Item = (Spot, Spot, f64)> {
        self.links[0].into_iter().map(|(&(from, to), &cost)| (from, to, cost))
    }

    /// Each link's *rate*, which is its cost for each row and column that it spans, and its ends.
    /// The lowest come first.
    pub fn links_by_rate(&self) -> impl Iterator<Item = (f64, Spot, Spot)> {
        self.by_rate.into_iter().map(|&(rate, from, to)| (f64::from_bits(rate), from, to))
    }

    #[inline]
    pub fn is_linked(&self, spot: Spot) -> bool {
        self.marks.at(spot) & LINKED != 0
    }

    /// Whether a blocked step starts at `spot`, or a link starts or ends there.
    pub(super) fn ends_at(&self, spot: Spot) -> bool {
        self.marks.at(spot) != 0
    }

    fn set_link(&mut self, from: Spot, to: Spot, cost: Option<f64>) {
        let (dx, dy) = from.offset_to(to);
        let ranked = |cost: f64| ((cost / f64::from(dx.abs() + dy.abs())).to_bits(), from, to);
        if let Some(old) = self.link_cost(from, to) {
            self.by_rate.remove_cow(&ranked(old));
        }
        if let Some(cost) = cost {
            self.by_rate.insert_cow(ranked(cost));
        }
        for (links, key) in self.links.iter_mut().zip([(from, to), (to, from)]) {
            match cost {
                Some(cost) => links.insert_cow(key, cost),
                None => links.remove_cow(&key),
            };
        }
    }

    /// Returns whether the mark changed.
    fn mark(&mut self, spot: Spot, mark: u8, is_set: bool) -> bool {
        self.marks.update(spot.square(1), |_, old| if is_set { old | mark } else { old & !mark })
    }
}

impl Grid {
    /// Blocks or frees the step from a cell to an orthogonal neighbour, in that direction only.
    ///
    /// # Errors
    /// Unless the cells are orthogonal neighbours inside the region.
    pub fn set_step_blocked(
        &mut self,
        from: Cell,
        to: Cell,
        blocked: bool,
    ) -> Result<(), GridError> {
        let spot = self.writable(from)?;
        let direction = spot.direction_to(self.writable(to)?).filter(|d| !d.is_diagonal());
        let direction = direction.ok_or(GridError::NotAStep { from, to })?;
        if self.edges.mark(spot, Directions::only(direction).0, blocked) {
            if blocked {
                self.edges.blocked_count += 1;
            } else {
                self.edges.blocked_count -= 1;
            }
            self.edges_changed(spot);
            self.revise();
        }
        Ok(())
    }

    /// Whether the step from one cell to the other is blocked.
    pub fn is_step_blocked(&self, from: Cell, to: Cell) -> bool {
        self.spot_of(from).zip(self.spot_of(to)).is_some_and(|(from, to)| {
            from.direction_to(to).is_some_and(|d| self.edges.blocked_exits(from).contains(d))
        })
    }

    /// Every blocked step, as (from, to), row by row.
    pub fn blocked_steps(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let area = self.interior();
        let near_edges = area.rows().flat_map(move |y| {
            words_of(area.columns())
                .flat_map(move |(word, _)| {
                    bit_positions(word, self.near_edges.word(Axis::X, y, word))
                })
                .map(move |x| Spot::new(x, y))
        });
        near_edges.flat_map(move |spot| {
            let step = move |d: Direction| (spot.cell(self.region), spot.step(d).cell(self.region));
            self.edges.blocked_exits(spot).iter().map(step)
        })
    }

    /// Adds a one-way link at the whole price `cost`, or changes its price.
    ///
    /// # Errors
    /// Unless the ends are two cells of the region, and `cost` is in range.
    pub fn add_link(&mut self, from: Cell, to: Cell, cost: f64) -> Result<(), GridError> {
        if !(MIN_COST..=MAX_COST).contains(&cost) {
            return Err(GridError::LinkCost(cost));
        }
        if from == to {
            return Err(GridError::LinkToItself(from));
        }
        self.write_link(from, to, Some(cost))
    }

    /// Removes the link from one cell to the other, if there is one.
    ///
    /// # Errors
    /// If either cell is outside the region.
    pub fn remove_link(&mut self, from: Cell, to: Cell) -> Result<(), GridError> {
        self.write_link(from, to, None)
    }

    /// Every link, as (from, to, cost), ordered by its ends.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell, f64)> {
        self.edges
            .links()
            .map(|(from, to, cost)| (from.cell(self.region), to.cell(self.region), cost))
    }

    fn write_link(&mut self, from: Cell, to: Cell, cost: Option<f64>) -> Result<(), GridError> {
        let (from, to) = (self.writable(from)?, self.writable(to)?);
        if self.edges.link_cost(from, to) == cost {
            return Ok(());
        }
        self.edges.set_link(from, to, cost);
        for end in [from, to] {
            let has_links = |flow| self.edges.links_at(end, flow, Spot::default()).next().is_some();
            let is_linked = has_links(Flow::Forward) || has_links(Flow::Backward);
            self.edges.mark(end, LINKED, is_linked);
            self.edges_changed(end);
        }
        self.revise();
        Ok(())
    }
}
