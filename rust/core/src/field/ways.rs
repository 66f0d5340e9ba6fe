//! The ways into a cell, read from the costs alone, so that they never depend on how those were found.

use super::marks::{Arrival, Ground};
use super::tiles::Tiles;
use crate::geometry::Directions;
use crate::grid::{Flow, MAX_COST, Spot};
use crate::view::{Pricing, View};

/// What a field's search walks on.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub view: View<'a>,
    /// The way that the search spreads from the sources.
    pub flow: Flow,
    pub ceiling: f64,
    pub has_starting_costs: bool,
}

/// A move by which the search can come to a cell.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub from: Spot,
    /// What the cell costs by it; infinite if `from` is out of reach.
    pub cost: f64,
    pub arrival: Arrival,
}

impl Course<'_> {
    /// No step costs less.
    pub fn cheapest(self) -> f64 {
        self.view.rules.cheapest.min(MAX_COST)
    }

    /// The steps back to the neighbours from which the search can come to the open `spot`.
    #[inline]
    pub fn steps_back(self, tiles: &Tiles, spot: Spot, index: usize) -> Directions {
        let marks = tiles.marks[index];
        if marks.ground == Ground::Irregular || !Tiles::is_own(index) {
            self.view.moves(spot, self.against())
        } else {
            self.view.grid.diagonal_mode().moves(marks.clear)
        }
    }

    /// Every way to the open `spot`: steps, then links.
    #[inline]
    pub fn ways_to(self, tiles: &Tiles, spot: Spot) -> impl Iterator<Item = Way> {
        let (view, pricing) = (self.view, Pricing::rounded(self.view.grid));
        let steps = self.steps_back(tiles, spot, tiles.index(spot)).iter().map(move |back| {
            let from = spot.step(back);
            let entered = if self.flow == Flow::Forward { spot } else { from };
            (from, pricing.step(view.cost(entered), back), Arrival::Step(back.opposite()))
        });
        let links = self.links(spot, self.against());
        let links = links.map(move |(from, price)| (from, pricing.round(price), Arrival::Link));
        steps.chain(links).map(|(from, price, arrival)| Way {
            from,
            cost: tiles.cost(from) + price,
            arrival,
        })
    }

    /// The far end and the cost of each link at `spot`.
    #[inline]
    pub fn links(self, spot: Spot, flow: Flow) -> impl Iterator<Item = (Spot, f64)> {
        let after = move |last| self.view.next_link(spot, flow, last);
        std::iter::successors(after(Spot::default()), move |&(last, _)| after(last))
    }

    /// The first of the cheapest ways to `spot`, which is within reach, by where it comes from and how.
    /// A source has none.
    pub fn parent(self, tiles: &Tiles, spot: Spot) -> Option<(Spot, Arrival)> {
        let index = tiles.index(spot);
        let (cost, arrival) = (tiles.costs[index], tiles.marks[index].arrival);
        if arrival == Arrival::Source {
            return None;
        }
        let mut ways = self.ways_to(tiles, spot);
        let way = ways.find(|way| way.cost <= cost && tiles.cost(way.from) < cost);
        // A tiny price can vanish in a huge sum. Then only the search's own way is sure to lead on.
        way.map(|way| (way.from, way.arrival)).or_else(|| match arrival {
            Arrival::Step(step) => Some((spot.step(step.opposite()), arrival)),
            _ => Some((*tiles.link_parents.get(&spot)?, arrival)),
        })
    }

    #[inline]
    fn against(self) -> Flow {
        if self.flow == Flow::Forward { Flow::Backward } else { Flow::Forward }
    }
}
