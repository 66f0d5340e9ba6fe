//! The `LineTools` class: lines, rings and discs.

mod sight;

use beeline_core::geometry::{Line, MAX_RETURNED_CELLS, disc_cells, ring_cells};
use godot::prelude::*;

use crate::convert::{ToCore, ToEngine, cell_array, packed_by};
use crate::enums::LineMode;
use crate::misuse::{Misuse, checked};

/// Lines, rings and discs of cells, and what can be seen on a [PathGrid].
///
/// Every method is static. A line, ring or disc holds at most 16,777,216 cells; a view can be the whole
/// grid.
///
/// The radius of a ring or disc is 0 or more. In the methods that take a grid, a radius means the cells
/// of [method get_disc_cells], or no limit if it is -1, and an origin outside the grid sees nothing.
///
/// ```gdscript
/// for spawn: Vector2i in LineTools.get_ring_cells(beacon, 20):
///     var cells := LineTools.get_line_cells(spawn, beacon)
///     print("A monster from ", spawn, " crosses ", cells.size(), " cells.")
/// ```
#[derive(GodotClass)]
#[class(tool, init)]
pub struct LineTools;

#[godot_api]
impl LineTools {
    /// Returns the cells from [param from] to [param to], both included.
    #[func]
    fn get_line_cells(
        from: Vector2i,
        to: Vector2i,
        #[opt(default = LineMode::LINE_DIAGONAL)] mode: LineMode,
    ) -> Array<Vector2i> {
        checked("LineTools.get_line_cells", || whole_line(from, to, mode))
            .map_or_else(Array::new, cell_array)
    }

    /// Returns the cells of [method get_line_cells] in a packed array, which is far cheaper to make.
    /// Its floats are exact within 16,777,216 of zero.
    #[func]
    fn get_line_cells_packed(
        from: Vector2i,
        to: Vector2i,
        #[opt(default = LineMode::LINE_DIAGONAL)] mode: LineMode,
    ) -> PackedVector2Array {
        checked("LineTools.get_line_cells_packed", || {
            let line = whole_line(from, to, mode)?;
            Ok(packed_by(line.cell_count() as usize, |slots| {
                line.fill(slots, |cell| cell.to_engine().to_vector2());
            }))
        })
        .unwrap_or_default()
    }

    /// Returns the cells whose distance from [param center] rounds to [param radius], each once, by
    /// angle from +x toward +y.
    #[func]
    fn get_ring_cells(center: Vector2i, radius: i64) -> Array<Vector2i> {
        checked("LineTools.get_ring_cells", || Ok(ring_cells(center.to_core(), radius)?))
            .map_or_else(Array::new, cell_array)
    }

    /// Returns the cells whose distance from [param center] rounds to [param radius] or less, row by row.
    #[func]
    fn get_disc_cells(center: Vector2i, radius: i64) -> Array<Vector2i> {
        checked("LineTools.get_disc_cells", || Ok(disc_cells(center.to_core(), radius)?))
            .map_or_else(Array::new, cell_array)
    }
}

/// A line that is short enough to return.
fn whole_line(from: Vector2i, to: Vector2i, mode: LineMode) -> Result<Line, Misuse> {
    let line = Line::new(from.to_core(), to.to_core(), mode.get()?);
    match line.cell_count() {
        ..=MAX_RETURNED_CELLS => Ok(line),
        count => Err(format!(
            "the line from {from} to {to} has {count} cells, but at most {MAX_RETURNED_CELLS} can be returned"
        )
        .into()),
    }
}
