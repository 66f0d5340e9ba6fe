use super::CLOSED;
use crate::grid::{Grid, is_wall};
use crate::search::Options;

/// The options that bear on the whole map. Queries by equal units see the same map, but for their patches.
#[derive(Clone, PartialEq)]
pub(crate) struct Unit {
    pub size: i32,
    /// By terrain, unless every terrain in use has 1.
    pub(super) multipliers: Option<Box<[f64; 256]>>,
    pub(super) forbids_terrain: bool,
    pub(super) solid_cost: f64,
}

impl Default for Unit {
    fn default() -> Self {
        Self { size: 1, multipliers: None, forbids_terrain: false, solid_cost: CLOSED }
    }
}

impl Unit {
    pub(super) fn new(grid: &Grid, options: &Options) -> Self {
        let closed_if_wall = |cost| if is_wall(cost) { CLOSED } else { cost };
        let mut unit = Self {
            size: options.agent_size,
            solid_cost: closed_if_wall(options.solid_cost),
            ..Self::default()
        };
        if !options.terrain_costs.is_empty() {
            let mut all = Box::new([1.0; 256]);
            for &(terrain, multiplier) in &options.terrain_costs {
                all[usize::from(terrain)] = closed_if_wall(multiplier);
            }
            let in_use = || grid.terrains_in_use().map(|terrain| all[usize::from(terrain)]);
            unit.forbids_terrain = in_use().any(|multiplier| multiplier == CLOSED);
            unit.multipliers = in_use().any(|multiplier| multiplier != 1.0).then_some(all);
        }
        unit
    }

    /// The lowest multiplier of a terrain that some cell has, if any is other than 1.
    pub(super) fn least_multiplier(&self, grid: &Grid) -> Option<f64> {
        let all = self.multipliers.as_ref()?;
        grid.terrains_in_use().map(|terrain| all[usize::from(terrain)]).reduce(f64::min)
    }
}
