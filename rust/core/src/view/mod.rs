//! A map as one unit sees it: the one place that knows the movement rules.

mod estimate;
mod guide;
mod prices;
mod rules;
mod sparse;
mod unit;
mod words;

pub(crate) use estimate::Estimate;
pub(crate) use guide::Guide;
pub(crate) use prices::{Prices, Pricing};
pub use rules::Rules;
pub(crate) use unit::Unit;

use std::hint::select_unpredictable;

use crate::geometry::{Cell, Direction, Directions};
use crate::grid::{DiagonalMode, Flow, Grid, MAX_COST, MIN_COST, Spot};

const CLOSED: f64 = f64::INFINITY;

/// A grid under a query's rules. Its spots are positions: the top-left corners of the unit's footprint.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) rules: &'a Rules,
    /// A copy of what `rules` says, which hot loops replace with a constant.
    pub(crate) is_plain: bool,
}

impl<'a> View<'a> {
    /// `rules` must have been made for `grid` at its present revision.
    #[inline]
    pub fn new(grid: &'a Grid, rules: &'a Rules) -> Self {
        Self { grid, rules, is_plain: rules.is_plain() }
    }

    /// The same view, which must be plain, in a form that lets the compiler drop every test for options.
    #[inline]
    pub(crate) fn plain(self) -> Self {
        Self { is_plain: true, ..self }
    }

    #[inline]
    fn size(self) -> i32 {
        if self.is_plain { 1 } else { self.rules.unit.size }
    }

    /// Whether the unit may stand at `cell`.
    pub fn is_cell_open(self, cell: Cell) -> bool {
        self.open_spot(cell).is_some()
    }

    /// The cells one legal move from `cell`: steps in the order of [`Direction::ALL`], then links by target.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + 'a {
        let spots = self.open_spot(cell).into_iter().flat_map(move |spot| {
            let links = self.grid.edges.links_at(spot, Flow::Forward, Spot::default());
            let open_exits = links.map(|(exit, _)| exit).filter(move |&exit| self.is_open(exit));
            self.moves(spot, Flow::Forward).iter().map(move |d| spot.step(d)).chain(open_exits)
        });
        spots.map(move |spot| spot.cell(self.grid.region()))
    }

    /// What the move from one cell to the other costs, if it is a legal step or a link.
    pub fn move_cost(self, from: Cell, to: Cell) -> Option<f64> {
        self.hop(self.open_spot(from)?, self.grid.spot_of(to)?)
    }

    /// A cost that no route between the cells is below, if both lie in the region.
    pub fn estimate(self, from: Cell, goal: Cell) -> Option<f64> {
        let estimate = Estimate::new(self, self.grid.spot_of(goal)?, Pricing::exact(self.grid));
        Some(estimate.from(self.grid.spot_of(from)?))
    }

    #[inline]
    pub(crate) fn open_spot(self, cell: Cell) -> Option<Spot> {
        self.grid.spot_of(cell).filter(|&spot| self.is_open(spot))
    }

    #[inline]
    pub(crate) fn is_open(self, spot: Spot) -> bool {
        if self.is_plain { self.grid.open.at(spot) } else { self.footprint_cost(spot) != CLOSED }
    }

    /// What entering `spot` costs, if it is open; any number otherwise.
    #[inline(always)]
    pub(crate) fn cost(self, spot: Spot) -> f64 {
        if self.is_smooth() {
            self.rules.cheapest
        } else if self.is_plain {
            self.grid.costs.at(spot)
        } else {
            self.footprint_cost(spot)
        }
    }

    /// [`Self::cost`] for each neighbour, in the order of [`Direction::ALL`].
    #[inline(always)]
    pub(crate) fn costs_around(self, spot: Spot) -> [f64; 8] {
        if self.is_plain {
            spot.block(|spot| self.grid.costs.get(spot.y(), spot.x() >> 6), |&cost| cost)
        } else {
            Direction::ALL.map(|direction| self.footprint_cost(spot.step(direction)))
        }
    }

    /// The legal steps out of the open `spot`, or against the flow the ways back along those into it.
    #[inline(always)]
    pub(crate) fn moves(self, spot: Spot, flow: Flow) -> Directions {
        let moves = self.moves_between_walls(spot);
        if self.is_near_edges(spot) { self.moves_past_edges(spot, flow, moves) } else { moves }
    }

    fn moves_past_edges(self, spot: Spot, flow: Flow, moves: Directions) -> Directions {
        Directions::matching(|direction| {
            moves.contains(direction)
                && match flow {
                    Flow::Forward => self.edges_allow(spot, direction),
                    Flow::Backward => self.edges_allow(spot.step(direction), direction.opposite()),
                }
        })
    }

    /// [`Self::moves`] for a spot that is not near edges.
    #[inline(always)]
    pub(crate) fn moves_between_walls(self, spot: Spot) -> Directions {
        self.grid.diagonal_mode().moves(self.open_around(spot))
    }

    /// Whether the step out of the open `from` is legal.
    #[inline]
    pub(crate) fn can_step(self, from: Spot, direction: Direction) -> bool {
        let is_open = |direction| self.is_open(from.step(direction));
        is_open(direction)
            && direction
                .legs()
                .is_none_or(|(a, b)| self.grid.diagonal_mode().allows(is_open(a), is_open(b)))
            && (self.grid.edges.is_empty() || self.edges_allow(from, direction))
    }

    /// What the move out of the open `from` costs, if it is a legal step or a link.
    #[inline]
    pub(crate) fn hop(self, from: Spot, to: Spot) -> Option<f64> {
        let is_legal = match self.link_cost(from, to) {
            Some(_) => self.is_open(to),
            None => self.can_step(from, from.direction_to(to)?),
        };
        is_legal.then(|| self.hop_cost(from, to))
    }

    /// What a move that is known to be legal costs.
    #[inline(always)]
    pub(crate) fn hop_cost(self, from: Spot, to: Spot) -> f64 {
        self.link_cost(from, to).unwrap_or_else(|| self.step_cost(from, to))
    }

    /// What a legal step costs.
    #[inline(always)]
    pub(crate) fn step_cost(self, from: Spot, to: Spot) -> f64 {
        self.cost(to) * self.step_length()(from, to)
    }

    /// The length of the step between two neighbours.
    #[inline(always)]
    pub(crate) fn step_length(self) -> impl Fn(Spot, Spot) -> f64 {
        // As whole numbers, since a choice between floats takes a branch.
        let [diagonal, straight] = [self.grid.diagonal_cost(), 1.0].map(f64::to_bits);
        move |from, to| {
            f64::from_bits(select_unpredictable(from.is_diagonal_to(to), diagonal, straight))
        }
    }

    #[inline]
    pub(crate) fn link_cost(self, from: Spot, to: Spot) -> Option<f64> {
        if self.grid.edges.link_count() == 0 { None } else { self.grid.edges.link_cost(from, to) }
    }

    /// The far end and the cost of the first link at `spot` whose far end comes after `after`.
    /// The link is legal if that end is open.
    #[inline]
    pub(crate) fn next_link(self, spot: Spot, flow: Flow, after: Spot) -> Option<(Spot, f64)> {
        let edges = &self.grid.edges;
        (edges.link_count() > 0 && edges.is_linked(spot))
            .then(|| edges.links_at(spot, flow, after).next())?
    }

    /// The open neighbours of `spot`.
    #[inline(always)]
    pub(crate) fn open_around(self, spot: Spot) -> Directions {
        if self.is_plain { self.grid.open.around(spot) } else { self.open_footprints_around(spot) }
    }

    fn open_footprints_around(self, spot: Spot) -> Directions {
        if !self.is_smooth() && self.is_rough(spot) {
            Directions::matching(|direction| self.is_open(spot.step(direction)))
        } else {
            self.clear_around(spot)
        }
    }

    /// Whether a blocked step or a link may bear on the steps between `spot` and its neighbours.
    #[inline]
    pub(crate) fn is_near_edges(self, spot: Spot) -> bool {
        !self.grid.edges.is_empty()
            && self.footprint(spot).any(|cell| self.grid.near_edges.at(cell))
    }

    /// Whether no link replaces a step that the walls allow, and no blocked step bars it.
    fn edges_allow(self, from: Spot, direction: Direction) -> bool {
        if self.link_cost(from, from.step(direction)).is_some() {
            return false;
        }
        let Some((a, b)) = direction.legs() else { return !self.is_blocked(from, direction) };
        let mode = self.grid.diagonal_mode();
        let way_round = |first, second| {
            let side = from.step(first);
            !self.is_blocked(from, first)
                && !self.is_blocked(side, second)
                && (mode == DiagonalMode::Always || self.is_open(side))
        };
        if mode.cuts_corners() {
            way_round(a, b) || way_round(b, a)
        } else {
            way_round(a, b) && way_round(b, a)
        }
    }

    /// Whether the orthogonal step is blocked for some cell of the footprint.
    pub(crate) fn is_blocked(self, from: Spot, direction: Direction) -> bool {
        self.footprint(from).any(|cell| self.grid.edges.blocked_exits(cell).contains(direction))
    }

    #[inline]
    fn footprint(self, spot: Spot) -> impl Iterator<Item = Spot> {
        Spot::all_in(spot.square(self.size()))
    }

    fn footprint_cost(self, spot: Spot) -> f64 {
        let last = self.size() - 1;
        if !spot.is_in(self.grid.interior())
            || !spot.shifted(last, last).is_in(self.grid.interior())
        {
            return CLOSED;
        }
        if last == 0 {
            return self.cell_cost(spot);
        }
        if self.grid.edges.has_blocked_steps() && self.straddles_blocked_step(spot) {
            return CLOSED;
        }
        self.footprint(spot).map(|cell| self.cell_cost(cell)).fold(0.0, f64::max)
    }

    fn straddles_blocked_step(self, spot: Spot) -> bool {
        let footprint = spot.square(self.size());
        let is_inner = |cell: Spot| {
            self.grid.edges.blocked_exits(cell).iter().any(|d| cell.step(d).is_in(footprint))
        };
        self.footprint(spot).any(is_inner) && !self.rules.freed_positions.contains(spot)
    }

    /// The cost of one cell inside the region.
    #[inline]
    fn cell_cost(self, cell: Spot) -> f64 {
        let (grid, rules) = (self.grid, self.rules);
        let multiplier = rules
            .unit
            .multipliers
            .as_ref()
            .map_or(1.0, |all| all[usize::from(grid.terrains.at(cell))]);
        let (cost, multiplier) = if rules.freed.contains(cell) {
            (grid.costs.at(cell), if multiplier == CLOSED { 1.0 } else { multiplier })
        } else if rules.blocked[0].contains(cell) {
            return CLOSED;
        } else if grid.open.at(cell) {
            (grid.costs.at(cell), multiplier)
        } else {
            (rules.unit.solid_cost, multiplier)
        };
        scaled(cost, multiplier)
    }
}

/// A cost under a terrain's multiplier. Either may be `CLOSED`.
#[inline]
fn scaled(cost: f64, multiplier: f64) -> f64 {
    if cost == CLOSED || multiplier == CLOSED {
        CLOSED
    } else {
        (cost * multiplier).clamp(MIN_COST, MAX_COST)
    }
}
