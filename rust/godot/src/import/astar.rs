//! A map from an `AStarGrid2D`.

use beeline_core::geometry::{Cell, CellShape, Layout, Point};
use beeline_core::grid::{DiagonalMode, Grid, Ground, MAX_COST, MIN_COST, bands};
use godot::classes::AStarGrid2D;
use godot::classes::a_star_grid_2d::{self as engine, Heuristic};
use godot::prelude::*;

use crate::convert::{ToCore, ToEngine};
use crate::grid::Map;
use crate::misuse::Misuse;

pub fn read_astar_grid(astar: &AStarGrid2D) -> Result<Map, Misuse> {
    if astar.is_dirty() {
        return Err("astar has changed since its last update(); call that first".into());
    }
    let layout = layout_of(astar)?;
    let region = astar.get_region().to_core();
    let mode = DiagonalMode::ALL.get(astar.get_diagonal_mode().ord() as usize);
    let mut grid = Grid::new(region, *mode.ok_or("astar has an unknown diagonal_mode")?)?;
    match astar.get_default_compute_heuristic() {
        Heuristic::MANHATTAN => grid.set_diagonal_cost(2.0)?,
        Heuristic::CHEBYSHEV => grid.set_diagonal_cost(1.0)?,
        _ => {}
    }
    for band in bands(region) {
        let grounds: Result<Vec<_>, _> = band.cells().map(|cell| ground_at(astar, cell)).collect();
        let grounds = grounds?;
        grid.set_grounds(band, |cell| grounds[cell])?;
    }
    Ok(Map { grid, layout })
}

fn ground_at(astar: &AStarGrid2D, cell: Cell) -> Result<Ground, Misuse> {
    let weight = f64::from(astar.get_point_weight_scale(cell.to_engine()));
    let mut ground = Ground::costing(weight.clamp(MIN_COST, MAX_COST))
        .map_err(|_| format!("the weight of cell {cell} is {weight}, but must be a number"))?;
    ground.is_solid = astar.is_point_solid(cell.to_engine());
    Ok(ground)
}

fn layout_of(astar: &AStarGrid2D) -> Result<Layout, Misuse> {
    let (cell_size, offset) = (astar.get_cell_size().to_core(), astar.get_offset().to_core());
    let (shape, origin) = match astar.get_cell_shape() {
        engine::CellShape::ISOMETRIC_RIGHT => (CellShape::IsometricRight, offset),
        engine::CellShape::ISOMETRIC_DOWN => (CellShape::IsometricDown, offset),
        // The engine's square points are the corners of cells, and ours the centres.
        _ => (
            CellShape::Square,
            Point::new(offset.x - cell_size.x / 2.0, offset.y - cell_size.y / 2.0),
        ),
    };
    let layout = Layout { cell_size, shape, origin };
    layout.validate()?;
    Ok(layout)
}
