//! A map from a stack of `TileMapLayer` nodes.

use std::collections::hash_map::Entry;

use beeline_core::geometry::{Layout, Rect};
use beeline_core::grid::{DiagonalMode, Grid, Ground};
use godot::classes::TileMapLayer;
use godot::init::is_main_thread;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::layer::{for_each_tile, layout_of};
use super::tile::Painting;
use crate::arguments::wrong_value;
use crate::convert::ToCore;
use crate::grid::Map;
use crate::misuse::Misuse;

/// The pick of a cell that no layer has painted.
const EMPTY: u32 = 0;

pub fn read_tile_map_layers(
    layers: &AnyArray,
    diagonal_mode: DiagonalMode,
    painting: Painting,
    region: Option<Rect2i>,
) -> Result<Map, Misuse> {
    if !is_main_thread() {
        return Err("it was called on another thread, but nodes belong to the main thread".into());
    }
    let layers = layers_in(layers)?;
    let layout = common_layout(&layers)?;
    let region = region.map_or_else(|| painted_region(&layers), |region| Ok(region.to_core()))?;
    let mut grid = Grid::new(region, diagonal_mode)?;

    let picks = vec![EMPTY; region.area() as usize];
    let mut canvas = Canvas { region, palette: vec![painting.empty], picks };
    for (index, layer) in layers.iter().enumerate() {
        canvas.paint(layer, painting.painted).map_err(blame(index, layer))?;
    }
    grid.set_grounds(region, |cell| canvas.palette[canvas.picks[cell] as usize])?;
    Ok(Map { grid, layout })
}

/// The ground of each cell of a region, as a place in a palette.
struct Canvas {
    region: Rect,
    palette: Vec<Ground>,
    picks: Vec<u32>,
}

impl Canvas {
    /// The engine is asked about each kind of tile once, however many cells have it.
    fn paint(&mut self, layer: &TileMapLayer, painted: Ground) -> Result<(), Misuse> {
        let tile_set = layer.get_tile_set();
        let mut known = FxHashMap::default();
        for_each_tile(layer, |cell, tile| {
            if !self.region.contains(cell) {
                return Ok(());
            }
            let pick = match known.entry(tile) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    let ground = match &tile_set {
                        Some(tile_set) => tile.ground(tile_set, painted),
                        None => Err("it is painted, but the layer has no tile set".into()),
                    };
                    self.palette.push(ground.map_err(|error| format!("cell {cell}: {error}"))?);
                    *entry.insert(self.palette.len() as u32 - 1)
                }
            };
            let is_wall = |pick: u32| pick != EMPTY && self.palette[pick as usize].is_solid;
            let below = &mut self.picks[self.region.index_of(cell)];
            if !is_wall(*below) || is_wall(pick) {
                *below = pick;
            }
            Ok(())
        })
    }
}

fn layers_in(layers: &AnyArray) -> Result<Vec<Gd<TileMapLayer>>, Misuse> {
    if layers.is_empty() {
        return Err("layers is empty, but must hold a TileMapLayer".into());
    }
    let layer = |(index, element): (usize, Variant)| {
        let name = format!("layers[{index}]");
        element.try_to().map_err(|_| wrong_value(&name, &element, "a TileMapLayer"))
    };
    layers.iter_shared().enumerate().map(layer).collect()
}

/// The layout of the first layer that has a tile set, which every painted layer must share.
fn common_layout(layers: &[Gd<TileMapLayer>]) -> Result<Layout, Misuse> {
    let mut common = None;
    for (index, layer) in layers.iter().enumerate() {
        if common.is_some() && !layer.get_used_rect().has_area() {
            continue;
        }
        let Some(layout) = layout_of(layer).map_err(blame(index, layer))? else { continue };
        let first = *common.get_or_insert(layout);
        if layout != first {
            let [its, firsts] =
                [layout, first].map(|it| format!("{:?} {}", it.shape, it.cell_size));
            let rule = format!("its tiles are {its}, but must be {firsts} like the first layer's");
            return Err(blame(index, layer)(rule.into()));
        }
    }
    Ok(common.unwrap_or_default())
}

fn painted_region(layers: &[Gd<TileMapLayer>]) -> Result<Rect, Misuse> {
    let used = layers.iter().map(|layer| layer.get_used_rect().to_core());
    // A stray tile can lie so far away that a side overflows. `Grid::new` refuses it once it saturates.
    let merge = |a: Rect, b: Rect| {
        let (x, y) = (a.x.min(b.x), a.y.min(b.y));
        let (right, bottom) =
            (a.columns().end.max(b.columns().end), a.rows().end.max(b.rows().end));
        Rect::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
    };
    let region = used.filter(|&rect| rect != Rect::default()).reduce(merge);
    Ok(region.ok_or("no layer has a tile; paint some, or give a region")?)
}

fn blame(index: usize, layer: &TileMapLayer) -> impl Fn(Misuse) -> Misuse {
    move |error| format!("layers[{index}] \"{}\": {error}", layer.get_name()).into()
}
