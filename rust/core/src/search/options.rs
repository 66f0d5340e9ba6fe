use crate::geometry::Cell;
use crate::grid::is_cost;

/// The side of the largest footprint.
pub const MAX_AGENT_SIZE: i32 = 16;

/// Which of the cheapest routes wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// The one nearest the line between its ends.
    #[default]
    Straight,
    /// One with the fewest changes of direction.
    FewestTurns,
}

/// The limits of a query, and the rules of the unit that makes it. Queries expect valid options.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The most records, queue entries and route nodes that a search may hold.
    pub max_items: u64,
    /// The most that a route may cost.
    pub max_cost: f64,
    /// Whether a route may fall short of its goal.
    pub allow_partial: bool,
    /// Which of the cheapest routes wins.
    pub shape: Shape,
    /// The side of the unit's square footprint.
    pub agent_size: i32,
    /// Terrains with their multipliers; 0 or infinity forbids one.
    pub terrain_costs: Vec<(u8, f64)>,
    /// What entering a wall costs; at 0 or infinity it cannot be done.
    pub solid_cost: f64,
    /// Cells that are closed for this query.
    pub blocked_cells: Vec<Cell>,
    /// Whether the start's footprint is open, whatever closed it.
    pub ignore_blocked_start: bool,
    /// Whether the goal's footprint is open, whatever closed it.
    pub ignore_blocked_goal: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_items: 1 << 21,
            max_cost: f64::INFINITY,
            allow_partial: false,
            shape: Shape::Straight,
            agent_size: 1,
            terrain_costs: Vec::new(),
            solid_cost: 0.0,
            blocked_cells: Vec::new(),
            ignore_blocked_start: false,
            ignore_blocked_goal: false,
        }
    }
}

/// An option that is out of range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum OptionsError {
    #[error("max_items is {0}, but it must be at least 1")]
    MaxItems(i64),
    #[error("max_cost is {0:?}, but it must be 0 or more")]
    MaxCost(f64),
    #[error("agent_size is {0}, but it must be from 1 to {MAX_AGENT_SIZE}")]
    AgentSize(i64),
    #[error(
        "terrain_costs gives terrain {terrain} the multiplier {multiplier:?}, but it must be 0 or more"
    )]
    Multiplier { terrain: u8, multiplier: f64 },
    #[error("solid_cost is {0:?}, but it must be from 0.001 to 1e9, or 0 to keep walls closed")]
    SolidCost(f64),
}

impl Options {
    /// # Errors
    /// For the first option that is out of range.
    pub fn validate(&self) -> Result<(), OptionsError> {
        let is_negative = |value: f64| value < 0.0 || value.is_nan();
        let bad_multiplier = self.terrain_costs.iter().find(|entry| is_negative(entry.1));
        if self.max_items == 0 {
            Err(OptionsError::MaxItems(0))
        } else if is_negative(self.max_cost) {
            Err(OptionsError::MaxCost(self.max_cost))
        } else if !(1..=MAX_AGENT_SIZE).contains(&self.agent_size) {
            Err(OptionsError::AgentSize(self.agent_size.into()))
        } else if let Some(&(terrain, multiplier)) = bad_multiplier {
            Err(OptionsError::Multiplier { terrain, multiplier })
        } else if !is_cost(self.solid_cost) {
            Err(OptionsError::SolidCost(self.solid_cost))
        } else {
            Ok(())
        }
    }

    /// Whether `cost` is within `max_cost`, give or take the rounding of its sum.
    pub fn affords(&self, cost: f64) -> bool {
        cost <= self.cost_ceiling()
    }

    /// The greatest cost that [`Self::affords`] allows.
    pub fn cost_ceiling(&self) -> f64 {
        self.max_cost * (1.0 + 4e-9)
    }
}
