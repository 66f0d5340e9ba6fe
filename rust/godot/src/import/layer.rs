//! The cells of one `TileMapLayer`, and where they lie.

use beeline_core::geometry::{Cell, CellShape, Layout, Point};
use godot::classes::TileMapLayer;
use godot::classes::tile_set::{TileLayout, TileShape};
use godot::prelude::*;

use super::tile::Tile;
use crate::convert::ToCore;
use crate::misuse::Misuse;

/// The one layout of `tile_map_data` so far: this number, then a record for each cell.
const FORMAT: [u8; 2] = [0, 0];
/// The cells whose coordinates fit a record.
const RECORDED: Rect2i = Rect2i::from_components(-1 << 15, -1 << 15, 1 << 16, 1 << 16);

/// Calls `visit` for each painted cell. One call to the engine fetches them all.
pub fn for_each_tile(
    layer: &TileMapLayer,
    mut visit: impl FnMut(Cell, Tile) -> Result<(), Misuse>,
) -> Result<(), Misuse> {
    let data = layer.get_tile_map_data_as_array();
    if data.is_empty() {
        return Ok(());
    }
    let records = data.as_slice().strip_prefix(&FORMAT);
    let (records, _) =
        records.ok_or("its tile_map_data has a newer format; update Beeline")?.as_chunks();
    let mut tiles = records.iter().map(parse).filter(|(_, tile)| !tile.is_erased());
    if RECORDED.encloses(layer.get_used_rect()) {
        tiles.try_for_each(|(cell, tile)| visit(cell, tile))
    } else {
        // The engine lists the same cells in the same order, with their whole coordinates.
        let cells = layer.get_used_cells();
        cells.iter_shared().zip(tiles).try_for_each(|(cell, (_, tile))| visit(cell.to_core(), tile))
    }
}

fn parse(&[x_low, x_high, y_low, y_high, tile @ ..]: &[u8; 12]) -> (Cell, Tile) {
    let (x, y) = (i16::from_le_bytes([x_low, x_high]), i16::from_le_bytes([y_low, y_high]));
    (Cell::new(x.into(), y.into()), Tile(u64::from_le_bytes(tile)))
}

/// The layout that agrees with the layer's `map_to_local`, if it has a tile set.
pub fn layout_of(layer: &TileMapLayer) -> Result<Option<Layout>, Misuse> {
    let Some(tile_set) = layer.get_tile_set() else { return Ok(None) };
    let shape = match (tile_set.get_tile_shape(), tile_set.get_tile_layout()) {
        (TileShape::SQUARE, _) => CellShape::Square,
        (TileShape::ISOMETRIC, TileLayout::DIAMOND_RIGHT) => CellShape::IsometricRight,
        (TileShape::ISOMETRIC, TileLayout::DIAMOND_DOWN) => CellShape::IsometricDown,
        (TileShape::ISOMETRIC, _) => {
            return Err("its isometric tiles have a stacked or stairs layout, which is not a grid; set the tile set's tile_layout to Diamond Right or Diamond Down, or join the cells in a PathWaypoints".into());
        }
        _ => {
            return Err("its tiles are hexagons or half-offset squares, which have six neighbours; add the cells to a PathWaypoints, and connect each to its get_surrounding_cells()".into());
        }
    };
    let size = tile_set.get_tile_size();
    let cell_size = Point::new(size.x.into(), size.y.into());
    Ok(Some(Layout { cell_size, shape, origin: Point::default() }))
}
