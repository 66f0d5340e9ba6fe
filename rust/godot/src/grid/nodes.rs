//! A `PathGrid` as a graph, so that a script graph can wrap it.

use beeline_core::geometry::Cell;
use beeline_core::grid::Grid;
use beeline_core::search::Options;
use beeline_core::view::{Rules, View};
use godot::prelude::*;

use super::PathGrid;
use crate::convert::{ToCore, ToEngine};
use crate::misuse::checked;

impl PathGrid {
    /// Asks about the cell of `node` under the default options, if there is such a cell.
    fn at_node<T>(
        &self,
        node: i64,
        question: impl FnOnce(&Grid, View, Cell) -> Option<T>,
    ) -> Option<T> {
        let grid = &self.state.read().grid;
        let rules = Rules::new(grid, &Options::default(), &[], &[]);
        question(grid, View::new(grid, &rules), grid.cell_of(node)?)
    }
}

#[godot_api(secondary)]
impl PathGrid {
    /// Returns the number of [param cell], which is row * width + column within [member region], or -1
    /// outside it. This and the other methods that take nodes let a [PathGraph] wrap a grid.
    #[func]
    fn cell_to_node(&self, cell: Vector2i) -> i64 {
        self.state.read().grid.node_of(cell.to_core()).unwrap_or(-1)
    }

    /// Returns the cell whose [method cell_to_node] is [param node]. There must be one.
    #[func]
    fn node_to_cell(&self, node: i64) -> Vector2i {
        checked("PathGrid.node_to_cell", || {
            let grid = &self.state.read().grid;
            Ok(grid.cell_of(node).ok_or_else(|| {
                let count = grid.region().area();
                format!(
                    "node is {node}, but must be 0 or more and below the number of cells, {count}"
                )
            })?)
        })
        .unwrap_or_default()
        .to_engine()
    }

    /// Returns `true` if [param node] is a cell that is not solid.
    #[func]
    fn is_valid_node(&self, node: i64) -> bool {
        let grid = &self.state.read().grid;
        grid.cell_of(node).is_some_and(|cell| !grid.is_solid(cell))
    }

    /// Returns how many legal steps and links leave [param node]; none if it is not valid.
    #[func]
    fn get_neighbor_count(&self, node: i64) -> i64 {
        self.at_node(node, |_, view, cell| Some(view.neighbours(cell).count() as i64)).unwrap_or(0)
    }

    /// Returns where move [param index] from [param node] leads. The legal steps come first, in the
    /// order N, E, S, W, NE, SE, SW, NW, and then the links, by target. The index is 0 or more, and
    /// below [method get_neighbor_count].
    #[func]
    fn get_neighbor(&self, node: i64, index: i64) -> i64 {
        checked("PathGrid.get_neighbor", || {
            let neighbor = self.at_node(node, |grid, view, cell| {
                grid.node_of(view.neighbours(cell).nth(index.try_into().ok()?)?)
            });
            Ok(neighbor.ok_or_else(|| {
                format!(
                    "index is {index}, but must be 0 or more and below get_neighbor_count({node})"
                )
            })?)
        })
        .unwrap_or(0)
    }

    /// Returns what the step or link between two nodes costs, or `INF` if there is none.
    #[func]
    fn get_step_cost(&self, from_node: i64, to_node: i64) -> f64 {
        self.at_node(from_node, |grid, view, from| view.move_cost(from, grid.cell_of(to_node)?))
            .unwrap_or(f64::INFINITY)
    }

    /// Returns a cost that no route from [param from_node] to [param goal_node] is below.
    #[func]
    fn estimate(&self, from_node: i64, goal_node: i64) -> f64 {
        self.at_node(from_node, |grid, view, from| view.estimate(from, grid.cell_of(goal_node)?))
            .filter(|estimate| estimate.is_finite())
            .unwrap_or(0.0)
    }
}
