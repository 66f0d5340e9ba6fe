//! Making a `PathGrid`'s searches faster.

use beeline_core::prepare::Preparation;
use godot::prelude::*;

use super::PathGrid;
use crate::misuse::checked;

#[godot_api(secondary)]
impl PathGrid {
    /// Spends time once to make later searches faster, most of all on winding maps and on maps with
    /// costs. It is optional. At 512x512 it takes a few tenths of a second and up to 48 bytes a cell; both
    /// grow with the area. A grid of more than 16,777,216 cells is refused.
    ///
    /// Edits stay allowed and routes stay the cheapest. An edit that opens or cheapens a way also does a
    /// fraction of a millisecond of repair, and later edits and searches each do a little of what is left.
    /// Until then searches gain less. After the map has changed a lot, call it again.
    ///
    /// Which of several cheapest routes is returned may then depend on the calls made so far, and on
    /// nothing else. Searches gain nothing under options that open walls or cheapen cells. What it builds
    /// is not saved or duplicated, and is dropped when [member region] changes.
    ///
    /// Called from another thread, it holds up neither edits nor searches.
    #[func]
    fn prepare(&self) {
        let snapshot = self.state.read().grid.clone();
        if let Some(preparation) = checked("PathGrid.prepare", || Ok(Preparation::new(&snapshot)?))
        {
            self.state.change("PathGrid.prepare", |map| {
                map.grid.adopt(preparation);
                Ok(false)
            });
        }
    }
}
