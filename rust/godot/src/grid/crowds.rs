//! Fields, ranges and questions of reach on a `PathGrid`.

use beeline_core::field::{self, Field};
use godot::prelude::*;

use super::PathGrid;
use crate::arguments::cells_in;
use crate::convert::{ToCore, ToEngine};
use crate::field::{FieldState, PathField};
use crate::loose::Loose;
use crate::misuse::checked;
use crate::options::OptionsArg;

#[godot_api(secondary)]
impl PathGrid {
    /// Returns the field that leads from every cell to the best of [param goals]. A goal that is closed
    /// under [param options] counts for nothing, and with no goal everything is out of reach.
    ///
    /// [param goal_costs], if given, holds a finite starting cost for each goal. A lower one, negative
    /// too, draws units from farther away, which makes preferred targets and flee maps.
    #[func]
    fn create_field(
        &self,
        goals: AnyArray,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
        #[opt(default = Loose(PackedFloat64Array::new()))] goal_costs: Loose<PackedFloat64Array>,
    ) -> Gd<PathField> {
        PathField::from_checked("PathGrid.create_field", || {
            let (goals, options) = (cells_in("goals", &goals)?, options.get()?);
            let field = Field::to_goals(
                &self.state.read().grid,
                &goals,
                goal_costs.0.as_slice(),
                &options,
            )?;
            Ok(FieldState::new(&self.state, field))
        })
    }

    /// Returns the field of all that can be reached from [param from] for [param max_cost] or less,
    /// which is 0 or more. If [member PathOptions.max_cost] is lower, that applies. Its time grows with
    /// the range, not with the map.
    #[func]
    fn find_range(
        &self,
        from: Vector2i,
        max_cost: f64,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Gd<PathField> {
        PathField::from_checked("PathGrid.find_range", || {
            let options = options.get()?;
            let field = Field::range(&self.state.read().grid, from.to_core(), max_cost, &options)?;
            Ok(FieldState::new(&self.state, field))
        })
    }

    /// Returns `true` if a route within [member PathOptions.max_cost] leads from [param from] to
    /// [param to]. Without options, many calls on an unchanged grid take constant time each.
    #[func]
    fn is_reachable(
        &self,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> bool {
        checked("PathGrid.is_reachable", || {
            let options = options.get()?;
            let grid = &self.state.read().grid;
            Ok(self.state.reachability.is_reachable(grid, from.to_core(), to.to_core(), &options))
        })
        .unwrap_or(false)
    }

    /// Returns `true` if making [param cells] solid would leave one of [param starts], which reaches
    /// one of [param goals] now, with none in reach. Covering a start or its last goal counts, unless
    /// [member PathOptions.solid_cost] lets the unit into walls. A goal beyond
    /// [member PathOptions.max_cost] is out of reach.
    ///
    /// It edits nothing, and is quick enough to ask each frame while a tower hovers.
    #[func]
    fn would_block(
        &self,
        cells: AnyArray,
        starts: AnyArray,
        goals: AnyArray,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> bool {
        checked("PathGrid.would_block", || {
            let cells = cells_in("cells", &cells)?;
            let (starts, goals) = (cells_in("starts", &starts)?, cells_in("goals", &goals)?);
            let options = options.get()?;
            Ok(field::would_block(&self.state.read().grid, &cells, &starts, &goals, &options))
        })
        .unwrap_or(false)
    }

    /// Returns the cell nearest to [param cell] on which the unit can stand, whether or not it can get
    /// there. Ties go to the lower y, then the lower x. If no cell is open, it returns [param cell].
    #[func]
    fn find_nearest_open(
        &self,
        cell: Vector2i,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Vector2i {
        checked("PathGrid.find_nearest_open", || {
            let options = options.get()?;
            Ok(field::find_nearest_open(&self.state.read().grid, cell.to_core(), &options))
        })
        .flatten()
        .map_or(cell, ToEngine::to_engine)
    }
}
