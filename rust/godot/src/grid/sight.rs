//! Which of a `PathGrid`'s cells block sight.

use godot::prelude::*;

use super::PathGrid;
use crate::convert::ToCore;
use crate::enums::Sight;

#[godot_api(secondary)]
impl PathGrid {
    /// Sets whether [param cell] blocks sight, apart from whether it can be walked on: water is solid
    /// and clear, a bush is open and opaque. [LineTools] says what can be seen. No route can change, so
    /// [method get_revision] stays the same.
    #[func]
    fn set_sight(&self, cell: Vector2i, sight: Sight) {
        self.state.change("PathGrid.set_sight", |map| {
            Ok(map.grid.set_sight(cell.to_core(), sight.get()?)?)
        });
    }

    /// Returns the sight that was set for [param cell], which is [constant SIGHT_AUTO] at first.
    #[func]
    fn get_sight(&self, cell: Vector2i) -> Sight {
        self.state.read().grid.sight(cell.to_core()).into()
    }

    /// Does [method set_sight] for the part of [param rect] that lies in [member region]. Its size must
    /// not be negative.
    #[func]
    fn fill_sight(&self, rect: Rect2i, sight: Sight) {
        self.state.change("PathGrid.fill_sight", |map| {
            Ok(map.grid.fill_sight(rect.to_core(), sight.get()?)?)
        });
    }

    /// Returns `true` if [param cell] hides what is behind it, or lies outside [member region].
    #[func]
    fn is_opaque(&self, cell: Vector2i) -> bool {
        self.state.read().grid.is_opaque(cell.to_core())
    }
}
