//! A colour for each cell, as one texture.

use std::hint::select_unpredictable;

use beeline_core::geometry::{Cell, Point};
use godot::classes::canvas_item::TextureFilter;
use godot::classes::image::Format;
use godot::classes::{CanvasTexture, Image, ImageTexture};
use godot::prelude::*;

use crate::convert::ToEngine;
use crate::grid::Map;

type Rgba = [u8; 4];

const WALL: Rgba = [96, 110, 150, 225];
const PLAIN: Rgba = [255, 255, 255, 12];
const VISITED: Rgba = [50, 140, 255, 150];

/// A texel for each cell of a map, and the place in the world of that unit square.
pub struct Picture {
    texture: Gd<CanvasTexture>,
    placement: Transform2D,
}

impl Picture {
    /// Walls and costs.
    pub fn of_map(map: &Map) -> Option<Self> {
        Self::painted(map, |texels| {
            // Most cells cost what the one before does, which saves a logarithm.
            let (mut last, mut texels) = ((1.0, PLAIN), texels.iter_mut());
            map.grid.grounds(map.grid.region()).for_each(|ground| {
                if ground.cost() != last.0 {
                    last = (ground.cost(), color_of_cost(ground.cost()));
                }
                if let Some(texel) = texels.next() {
                    *texel = select_unpredictable(ground.is_solid, WALL, last.1);
                }
            });
        })
    }

    /// The cells that a search has visited.
    pub fn of_visited(map: &Map, cells: &[Cell]) -> Option<Self> {
        Self::of_cells(map, cells.iter().map(|&cell| (cell, VISITED)))
    }

    /// Cells of a field, shaded from the cheapest to the dearest.
    pub fn of_costs(map: &Map, costs: &[(Cell, f64)]) -> Option<Self> {
        let all = || costs.iter().map(|&(_, cost)| cost);
        let (least, most) = (all().reduce(f64::min)?, all().reduce(f64::max)?);
        let shade = |&(cell, cost): &(Cell, f64)| {
            let red = (255.0 * (cost - least) / (most - least)) as u8;
            (cell, [red, 255 - red, 255, 110])
        };
        Self::of_cells(map, costs.iter().map(shade))
    }

    pub fn draw(&self, canvas: &mut Node2D) {
        canvas.draw_set_transform_matrix(self.placement);
        canvas.draw_texture(&self.texture, Vector2::ZERO);
        canvas.draw_set_transform_matrix(Transform2D::IDENTITY);
    }

    fn of_cells(map: &Map, cells: impl ExactSizeIterator<Item = (Cell, Rgba)>) -> Option<Self> {
        if cells.len() == 0 {
            return None;
        }
        let region = map.grid.region();
        Self::painted(map, |texels| {
            for (cell, color) in cells.filter(|&(cell, _)| region.contains(cell)) {
                texels[region.index_of(cell)] = color;
            }
        })
    }

    fn painted(map: &Map, paint: impl FnOnce(&mut [Rgba])) -> Option<Self> {
        let region = Some(map.grid.region()).filter(|region| region.area() > 0)?;
        let mut bytes = PackedByteArray::new();
        bytes.resize(region.area() as usize * size_of::<Rgba>());
        paint(bytes.as_mut_slice().as_chunks_mut().0);
        let image =
            Image::create_from_data(region.width, region.height, false, Format::RGBA8, &bytes)?;

        // It keeps cells crisp, and leaves the node's own filter to its children.
        let mut texture = CanvasTexture::new_gd();
        texture.set_texture_filter(TextureFilter::NEAREST);
        texture.set_diffuse_texture(&ImageTexture::create_from_image(&image)?);

        let (x, y) = (region.x.into(), region.y.into());
        let corner = map.layout.to_world(Point::new(x, y));
        let axis = |dx, dy| {
            let end = map.layout.to_world(Point::new(x + dx, y + dy));
            Point::new(end.x - corner.x, end.y - corner.y).to_engine()
        };
        let placement = Transform2D::from_cols(axis(1.0, 0.0), axis(0.0, 1.0), corner.to_engine());
        Some(Self { texture, placement })
    }
}

/// The same cost has the same colour on every map.
fn color_of_cost(cost: f64) -> Rgba {
    let strength = (45.0 + 40.0 * cost.log2().abs()).min(215.0) as u8;
    match cost {
        1.0 => PLAIN,
        ..1.0 => [60, 220, 120, strength],
        _ => [255, 140, 40, strength],
    }
}
