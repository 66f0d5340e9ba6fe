//! A `PathGrid` from what a project already has.

use godot::classes::AStarGrid2D;
use godot::prelude::*;

use super::PathGrid;
use crate::enums::DiagonalMode;
use crate::import::{Painting, read_astar_grid, read_tile_map_layers};
use crate::misuse::checked;

#[godot_api(secondary)]
impl PathGrid {
    /// Returns the grid that the [TileMapLayer] nodes in [param layers] show, with positions local to
    /// the first. Call it on the main thread. What it cannot read gives an error and `null`.
    ///
    /// A cell with no tile costs [param empty_cost], and one with a tile [param painted_cost]; 0 is a
    /// wall. A tile with a collision polygon, or whose custom data `solid` is true, is a wall. Custom
    /// data `cost` (unless it is 0), `terrain` and `opaque` are taken over. These names match in any
    /// letter case.
    ///
    /// A wall on any layer wins; otherwise the last layer that has a tile does. [param region] defaults
    /// to all that is painted. Tiles must be square, or isometric in one of the two diamond layouts,
    /// and of one size and shape on all layers. For any other layout the error says what to use
    /// instead.
    ///
    /// ```gdscript
    /// var grid := PathGrid.from_tile_map_layers([$Ground, $Walls])
    /// var route := grid.find_route($Ground.local_to_map(unit.position), goal_cell)
    /// ```
    #[func]
    fn from_tile_map_layers(
        layers: AnyArray,
        #[opt(default = DiagonalMode::DIAGONAL_MODE_NEVER)] diagonal_mode: DiagonalMode,
        #[opt(default = 1.0)] painted_cost: f64,
        #[opt(default = 0.0)] empty_cost: f64,
        #[opt(default = Rect2i::default())] region: Rect2i,
    ) -> Option<Gd<Self>> {
        checked("PathGrid.from_tile_map_layers", || {
            let painting = Painting::new(painted_cost, empty_cost)?;
            let region = (region != Rect2i::default()).then_some(region);
            read_tile_map_layers(&layers, diagonal_mode.get()?, painting, region)
        })
        .map(Self::holding)
    }

    /// Returns a grid with the region, walls, weights, diagonals and point positions of [param astar],
    /// which must be up to date (see [method AStarGrid2D.update]). Weights are clamped to 0.001 to 1e9, so
    /// a weight of 0 stays walkable. [member diagonal_cost] follows
    /// [member AStarGrid2D.default_compute_heuristic]; a script's own costs are not read.
    #[func]
    fn from_astar_grid(astar: Option<Gd<AStarGrid2D>>) -> Option<Gd<Self>> {
        checked("PathGrid.from_astar_grid", || {
            let astar = astar.ok_or("astar is null, but must be an AStarGrid2D")?;
            read_astar_grid(&astar)
        })
        .map(Self::holding)
    }
}
