//! Cheapest routes that are also straight, on weighted grids and custom graphs.

pub mod field;
pub mod geometry;
pub mod graph;
pub mod grid;
pub mod prepare;
pub mod routing;
pub mod search;
pub mod sight;
mod spaces;
pub mod stored;
pub mod view;
pub mod waypoints;
