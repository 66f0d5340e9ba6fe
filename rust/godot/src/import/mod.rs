//! Reads the engine's own maps.

mod astar;
mod layer;
mod tile;
mod tile_maps;

pub use astar::read_astar_grid;
pub use tile::Painting;
pub use tile_maps::read_tile_map_layers;
