//! What one tile of a `TileSet` makes of its cells.

use beeline_core::grid::{Ground, Sight};
use godot::classes::{TileData, TileSet, TileSetAtlasSource, TileSetScenesCollectionSource};
use godot::prelude::*;

use crate::arguments::{number_in, terrain_in, wrong_value};
use crate::misuse::Misuse;

/// The bits of an alternative's number that flip or turn the tile.
const TRANSFORMS: i32 = TileSetAtlasSource::TRANSFORM_FLIP_H
    | TileSetAtlasSource::TRANSFORM_FLIP_V
    | TileSetAtlasSource::TRANSFORM_TRANSPOSE;

/// The ground of cells whose tiles say nothing, and of those with none.
#[derive(Clone, Copy)]
pub struct Painting {
    pub painted: Ground,
    pub empty: Ground,
}

impl Painting {
    pub fn new(painted_cost: f64, empty_cost: f64) -> Result<Self, Misuse> {
        let ground = |name, cost| Ground::costing(cost).map_err(|error| format!("{name}: {error}"));
        Ok(Self {
            painted: ground("painted_cost", painted_cost)?,
            empty: ground("empty_cost", empty_cost)?,
        })
    }
}

/// A tile as a layer stores it: source, atlas column, atlas row and alternative, 16 bits each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(pub u64);

impl Tile {
    /// Whether this is what a layer keeps of an erased cell until its next update.
    pub fn is_erased(self) -> bool {
        self.part(0) == -1
    }

    /// The ground of this tile of `tile_set`, which is `painted` unless the tile says otherwise.
    pub fn ground(self, tile_set: &TileSet, painted: Ground) -> Result<Ground, Misuse> {
        let Some(data) = self.data(tile_set)? else { return Ok(painted) };
        let number = |name| custom_number(tile_set, &data, name);

        let mut ground = match number("cost")? {
            None | Some(0.0) => painted,
            Some(cost) => Ground::costing(cost)?,
        };
        ground.is_solid |= number("solid")?.is_some_and(|solid| solid != 0.0);
        ground.is_solid |= collides(tile_set, &data);
        if let Some(terrain) = number("terrain")? {
            if terrain.fract() != 0.0 {
                return Err(format!("custom data terrain is {terrain}, but must be whole").into());
            }
            ground.terrain = terrain_in("custom data terrain", terrain as i64)?;
        }
        ground.sight = match number("opaque")? {
            Some(0.0) if ground.is_solid => Sight::Clear,
            // Open ground is clear as it is, and a wall that is built on it later should not be.
            None | Some(0.0) => Sight::Auto,
            Some(_) => Sight::Opaque,
        };
        Ok(ground)
    }

    fn part(self, index: u32) -> i32 {
        ((self.0 >> (16 * index)) as i16).into()
    }

    /// A scene tile has none. Each step is checked first, as the engine would print errors of its own.
    fn data(self, tile_set: &TileSet) -> Result<Option<Gd<TileData>>, Misuse> {
        let (id, coords) = (self.part(0), Vector2i::new(self.part(1), self.part(2)));
        let alternative = self.part(3) & !TRANSFORMS;
        let source = tile_set.has_source(id).then(|| tile_set.get_source(id)).flatten();
        let source = source.ok_or_else(|| format!("the tile set has no source {id}"))?;
        if let Ok(scenes) = source.clone().try_cast::<TileSetScenesCollectionSource>() {
            return (scenes.has_scene_tile_id(alternative).then_some(None))
                .ok_or_else(|| format!("source {id} has no scene tile {alternative}").into());
        }
        if !source.has_tile(coords) {
            return Err(format!("source {id} has no tile at {coords}").into());
        }
        if !source.has_alternative_tile(coords, alternative) {
            return Err(
                format!("tile {coords} of source {id} has no alternative {alternative}").into()
            );
        }
        let atlas = source.try_cast::<TileSetAtlasSource>().ok();
        Ok(atlas.and_then(|atlas| atlas.get_tile_data(coords, alternative)))
    }
}

/// The custom data called `name` in any letter case, if the tile has it. A bool is 0 or 1.
fn custom_number(tile_set: &TileSet, data: &TileData, name: &str) -> Result<Option<f64>, Misuse> {
    let is_named = |&layer: &i32| tile_set.get_custom_data_layer_name(layer).to_lower() == name;
    let layer = (0..tile_set.get_custom_data_layers_count()).find(is_named);
    let value = layer.map(|layer| data.get_custom_data_by_layer_id(layer)).unwrap_or_default();
    match value.get_type() {
        VariantType::NIL => Ok(None),
        VariantType::BOOL => Ok(Some(value.to::<bool>().into())),
        _ => number_in(&value).map(Some).ok_or_else(|| {
            let rule = "an int, a float or a bool; if it means something else, rename it";
            wrong_value(&format!("custom data {name}"), &value, rule)
        }),
    }
}

/// The editor can leave a polygon with no points behind, which stops nothing.
fn collides(tile_set: &TileSet, data: &TileData) -> bool {
    (0..tile_set.get_physics_layers_count()).any(|layer| {
        (0..data.get_collision_polygons_count(layer))
            .any(|polygon| data.get_collision_polygon_points(layer, polygon).len() >= 3)
    })
}
