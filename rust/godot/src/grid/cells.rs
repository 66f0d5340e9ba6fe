//! A `PathGrid`'s costs, walls and terrain.

use godot::prelude::*;

use super::PathGrid;
use crate::arguments::terrain_in;
use crate::convert::ToCore;
use crate::misuse::checked;

#[godot_api(secondary)]
impl PathGrid {
    /// Sets what entering [param cell] costs, from 0.001 to 1e9, and opens the cell. A cost of 0 or
    /// `INF` makes it solid instead.
    #[func]
    fn set_cost(&self, cell: Vector2i, cost: f64) {
        self.state.edit("PathGrid.set_cost", |map| Ok(map.grid.set_cost(cell.to_core(), cost)?));
    }

    /// Returns exactly the cost that was set for [param cell], or 0 while it is solid.
    #[func]
    fn get_cost(&self, cell: Vector2i) -> f64 {
        self.state.read().grid.cost(cell.to_core())
    }

    /// Makes [param cell] a wall, or opens it. A wall remembers its cost, and has it again once opened.
    #[func]
    fn set_solid(&self, cell: Vector2i, #[opt(default = true)] solid: bool) {
        self.state
            .edit("PathGrid.set_solid", |map| Ok(map.grid.set_solid(cell.to_core(), solid)?));
    }

    /// Returns `true` if [param cell] is a wall or lies outside [member region].
    #[func]
    fn is_solid(&self, cell: Vector2i) -> bool {
        self.state.read().grid.is_solid(cell.to_core())
    }

    /// Does [method set_cost] for the part of [param rect] that lies in [member region]. Its size must
    /// not be negative.
    #[func]
    fn fill_cost(&self, rect: Rect2i, cost: f64) {
        self.state
            .edit("PathGrid.fill_cost", |map| Ok(map.grid.fill_cost(rect.to_core(), cost)?));
    }

    /// Does [method set_solid] for the part of [param rect] that lies in [member region]. Its size must
    /// not be negative.
    #[func]
    fn fill_solid(&self, rect: Rect2i, #[opt(default = true)] solid: bool) {
        self.state
            .edit("PathGrid.fill_solid", |map| Ok(map.grid.fill_solid(rect.to_core(), solid)?));
    }

    /// Does [method set_cost] for each cell of [param rect], row by row. The rectangle must lie inside
    /// [member region]. If any cost is invalid, none is set. There must be one cost for each cell.
    #[func]
    fn set_costs(&self, rect: Rect2i, costs: PackedFloat64Array) {
        self.state.edit("PathGrid.set_costs", |map| {
            Ok(map.grid.set_costs(rect.to_core(), costs.as_slice())?)
        });
    }

    /// Returns [method get_cost] for each cell of [param rect], row by row. The rectangle may reach
    /// outside [member region]. It holds at most 16,777,216 cells, unless it is the whole grid.
    #[func]
    fn get_costs(&self, rect: Rect2i) -> PackedFloat64Array {
        checked("PathGrid.get_costs", || Ok(self.state.read().grid.costs(rect.to_core())?))
            .unwrap_or_default()
            .into()
    }

    /// Sets the kind of ground at [param cell], from 0 to 255. [member PathOptions.terrain_costs] says
    /// what each kind means to a unit.
    #[func]
    fn set_terrain(&self, cell: Vector2i, terrain: i64) {
        self.state.edit("PathGrid.set_terrain", |map| {
            Ok(map.grid.set_terrain(cell.to_core(), terrain_in("terrain", terrain)?)?)
        });
    }

    /// Returns the terrain of [param cell], which is 0 until it is set.
    #[func]
    fn get_terrain(&self, cell: Vector2i) -> i64 {
        self.state.read().grid.terrain(cell.to_core()).into()
    }

    /// Does [method set_terrain] for the part of [param rect] that lies in [member region]. Its size
    /// must not be negative.
    #[func]
    fn fill_terrain(&self, rect: Rect2i, terrain: i64) {
        self.state.edit("PathGrid.fill_terrain", |map| {
            Ok(map.grid.fill_terrain(rect.to_core(), terrain_in("terrain", terrain)?)?)
        });
    }
}
