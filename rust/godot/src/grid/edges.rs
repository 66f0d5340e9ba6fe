//! A `PathGrid`'s fences, ledges and portals.

use godot::prelude::*;

use super::PathGrid;
use crate::convert::ToCore;

#[godot_api(secondary)]
impl PathGrid {
    /// Forbids, or allows again, the step from [param from] to its orthogonal neighbour [param to].
    /// Block one direction for a ledge, and both for a fence.
    #[func]
    fn set_step_blocked(&self, from: Vector2i, to: Vector2i, #[opt(default = true)] blocked: bool) {
        self.state.edit("PathGrid.set_step_blocked", |map| {
            Ok(map.grid.set_step_blocked(from.to_core(), to.to_core(), blocked)?)
        });
    }

    /// Returns `true` if [method set_step_blocked] forbids the step from [param from] to [param to].
    #[func]
    fn is_step_blocked(&self, from: Vector2i, to: Vector2i) -> bool {
        self.state.read().grid.is_step_blocked(from.to_core(), to.to_core())
    }

    /// Adds a one-way portal between two different cells, which works while both are open.
    /// [param cost], from 0.001 to 1e9, is its whole price: no cell cost or terrain multiplies it. It
    /// replaces any ordinary step from [param from] to [param to], and adding it again changes its
    /// cost.
    #[func]
    fn add_link(&self, from: Vector2i, to: Vector2i, cost: f64) {
        self.state.edit("PathGrid.add_link", |map| {
            Ok(map.grid.add_link(from.to_core(), to.to_core(), cost)?)
        });
    }

    /// Removes the link from [param from] to [param to], if there is one.
    #[func]
    fn remove_link(&self, from: Vector2i, to: Vector2i) {
        self.state.edit("PathGrid.remove_link", |map| {
            Ok(map.grid.remove_link(from.to_core(), to.to_core())?)
        });
    }
}
