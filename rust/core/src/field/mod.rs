//! Answers for many cells at once: fields, ranges, and what can be reached.

mod aims;
mod areas;
mod blocking;
mod gait;
mod marks;
mod reach;
mod repair;
mod ring;
mod route;
mod steering;
mod tiles;
mod waves;
mod ways;

use std::mem::replace;
use std::sync::Arc;

pub use blocking::would_block;
pub use reach::{Reachability, find_nearest_open};
pub(crate) use tiles::free_spare_memory;

use crate::geometry::{Cell, Rect};
use crate::grid::{Bounds, Flow, Grid, Spot, Stamp};
use crate::search::Options;
use crate::view::{Rules, View};
use aims::Aim;
use marks::Arrival;
use tiles::Tiles;
use waves::{Offer, Waves};
use ways::Course;

/// Why a field was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum FieldError {
    #[error(
        "there are {goals} goals and {costs} goal_costs, but there must be one for each, or none"
    )]
    CostCount { goals: usize, costs: usize },
    #[error("goal_costs[{index}] is {cost:?}, but it must be finite")]
    GoalCost { index: usize, cost: f64 },
    #[error("max_cost is {0:?}, but it must be 0 or more")]
    MaxCost(f64),
}

/// The cheapest cost between each cell and the best of some sources: the goals of a field, or the
/// origin of a range. It does not hold its grid. Each query takes that grid, and catches up with its edits.
pub struct Field {
    plan: Plan,
    /// The state of the grid that it has caught up with.
    stamp: Stamp,
    region: Rect,
    tiles: Tiles,
    /// One for each index of `tiles`, once a direction has been asked for.
    aims: Vec<Aim>,
}

/// What a field was asked to be.
struct Plan {
    sources: Arc<[Cell]>,
    /// One for each source, or none.
    starting_costs: Vec<f64>,
    flow: Flow,
    options: Arc<Options>,
    /// These follow the grid.
    rules: Rules,
    priced_terrains: Vec<u8>,
}

impl Plan {
    #[inline]
    fn course<'a>(&'a self, grid: &'a Grid) -> Course<'a> {
        Course {
            view: View::new(grid, &self.rules),
            flow: self.flow,
            ceiling: self.options.cost_ceiling(),
            has_starting_costs: !self.starting_costs.is_empty(),
        }
    }

    /// The open sources, at their starting costs.
    fn offers(&self, view: View) -> Vec<Offer> {
        let costs = self.starting_costs.iter().copied().chain(std::iter::repeat(0.0));
        let offer = |(&cell, cost)| {
            Some(Offer { spot: view.open_spot(cell)?, cost, arrival: Arrival::Source })
        };
        self.sources.iter().zip(costs).filter_map(offer).collect()
    }
}

impl Field {
    /// The field from everywhere to the best of `goals`, each of which may have a starting cost.
    ///
    /// # Errors
    /// Unless `goal_costs` is empty, or has a finite cost for each goal.
    pub fn to_goals(
        grid: &Grid,
        goals: &[Cell],
        goal_costs: &[f64],
        options: &Options,
    ) -> Result<Self, FieldError> {
        if !goal_costs.is_empty() && goal_costs.len() != goals.len() {
            return Err(FieldError::CostCount { goals: goals.len(), costs: goal_costs.len() });
        }
        if let Some(index) = goal_costs.iter().position(|cost| !cost.is_finite()) {
            return Err(FieldError::GoalCost { index, cost: goal_costs[index] });
        }
        let options = Options { ignore_blocked_start: false, ..options.clone() };
        let rules = Rules::new(grid, &options, &[], goals);
        Ok(Self::new(grid, rules, goals, goal_costs, Flow::Backward, options))
    }

    /// The range from `origin` to all that lies within `max_cost`, and within the options' own.
    ///
    /// # Errors
    /// If `max_cost` is negative or NaN.
    pub fn range(
        grid: &Grid,
        origin: Cell,
        max_cost: f64,
        options: &Options,
    ) -> Result<Self, FieldError> {
        if max_cost < 0.0 || max_cost.is_nan() {
            return Err(FieldError::MaxCost(max_cost));
        }
        let max_cost = max_cost.min(options.max_cost);
        let options = Options { max_cost, ignore_blocked_goal: false, ..options.clone() };
        let rules = Rules::new(grid, &options, &[origin], &[]);
        Ok(Self::new(grid, rules, &[origin], &[], Flow::Forward, options))
    }

    fn new(
        grid: &Grid,
        rules: Rules,
        sources: &[Cell],
        starting_costs: &[f64],
        flow: Flow,
        options: Options,
    ) -> Self {
        let are_all_zero = starting_costs.iter().all(|&cost| cost == 0.0);
        let plan = Plan {
            sources: sources.into(),
            starting_costs: if are_all_zero { Vec::new() } else { starting_costs.to_vec() },
            flow,
            priced_terrains: priced_terrains(grid, &options),
            options: Arc::new(Options { allow_partial: false, ..options }),
            rules,
        };
        let mut field = Self {
            plan,
            stamp: grid.journal.stamp(),
            region: grid.region(),
            tiles: Tiles::default(),
            aims: Vec::new(),
        };
        field.search(grid);
        field
    }

    /// The cost between `cell` and its best source, starting cost included; infinite when out of reach.
    pub fn cost(&mut self, grid: &Grid, cell: Cell) -> f64 {
        self.follow(grid);
        grid.spot_of(cell).map_or(f64::INFINITY, |spot| self.tiles.cost(spot))
    }

    /// Every cell within reach, row by row.
    pub fn cells(&mut self, grid: &Grid) -> impl Iterator<Item = Cell> {
        self.follow(grid);
        self.tiles.spots().into_iter().map(|spot| spot.cell(self.region))
    }

    #[inline]
    fn follow(&mut self, grid: &Grid) {
        if self.stamp != grid.journal.stamp() {
            self.catch_up(grid);
        }
    }

    fn catch_up(&mut self, grid: &Grid) {
        let (stamp, plan) = (replace(&mut self.stamp, grid.journal.stamp()), &mut self.plan);
        // Only the option for the sources' end of a route is still set.
        plan.rules = Rules::new(grid, &plan.options, &plan.sources, &plan.sources);
        let terrains = replace(&mut plan.priced_terrains, priced_terrains(grid, &plan.options));
        let is_local = grid.journal.recalls(stamp) && terrains == plan.priced_terrains;
        self.region = grid.region();
        let areas = grid.journal.since(stamp.count).filter(|_| is_local);
        if areas.and_then(|areas| self.repair(grid, areas.map(Bounds::rect))).is_none() {
            self.search(grid);
        }
    }

    fn search(&mut self, grid: &Grid) {
        let (course, tiles) = (self.plan.course(grid), &mut self.tiles);
        tiles.restart(grid);
        Waves::spread(course, tiles, &self.plan.offers(course.view), |_| ());
        self.aims.clear();
    }

    fn spot_in_reach(&self, cell: Cell) -> Option<Spot> {
        Spot::of(cell, self.region).filter(|&spot| self.tiles.cost(spot) < f64::INFINITY)
    }
}

/// The terrains in use, if the options price any. When one comes or goes, cells anywhere may turn rough.
fn priced_terrains(grid: &Grid, options: &Options) -> Vec<u8> {
    if options.terrain_costs.is_empty() { Vec::new() } else { grid.terrains_in_use().collect() }
}
