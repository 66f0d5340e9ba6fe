//! A `PathGrid` as a graph, so that a script graph can wrap it.

use beeline_core::geometry::Cell;
use beeline_core::grid::Grid;
use beeline_core::search::Options;
use beeline_core::view::{Rules, View};
use godot::prelude::*;

use super::PathGrid;
use crate::convert::{ToCore, ToEngine};
use crate::misuse::checked;
use crate::state::Stateful;

impl PathGrid {
    /// Asks about the cell of `node` under the default options, if there is such a cell.
    fn at_node<T>(
        this: &Gd<Self>,
        node: i64,
        question: impl FnOnce(&Grid, View, Cell) -> Option<T>,
    ) -> Option<T> {
        let state = Self::state(this);
        let grid = &state.read().grid;
        let rules = Rules::new(grid, &Options::default(), &[], &[]);
        question(grid, View::new(grid, &rules), grid.cell_of(node)?)
    }
}

#[godot_api(secondary)]
impl PathGrid {
    /// Returns the number of [param cell], which is row * width + column within [member region], or -1
    /// outside it. This and the other methods that take nodes let a [PathGraph] wrap a grid.
    #[func(gd_self)]
    fn cell_to_node(this: Gd<Self>, cell: Vector2i) -> i64 {
        Self::state(&this).read().grid.node_of(cell.to_core()).unwrap_or(-1)
    }

    /// Returns the cell whose [method cell_to_node] is [param node]. There must be one.
    #[func(gd_self)]
    fn node_to_cell(this: Gd<Self>, node: i64) -> Vector2i {
        checked("PathGrid.node_to_cell", || {
            let state = Self::state(&this);
            let grid = &state.read().grid;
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
    #[func(gd_self)]
    fn is_valid_node(this: Gd<Self>, node: i64) -> bool {
        let state = Self::state(&this);
        let grid = &state.read().grid;
        grid.cell_of(node).is_some_and(|cell| !grid.is_solid(cell))
    }

    /// Returns how many legal steps and links leave [param node]; none if it is not valid.
    #[func(gd_self)]
    fn get_neighbor_count(this: Gd<Self>, node: i64) -> i64 {
        Self::at_node(&this, node, |_, view, cell| Some(view.neighbours(cell).count() as i64))
            .unwrap_or(0)
    }

    /// Returns where move [param index] from [param node] leads. The legal steps come first, in the
    /// order N, E, S, W, NE, SE, SW, NW, and then the links, by target. The index is 0 or more, and
    /// below [method get_neighbor_count].
    #[func(gd_self)]
    fn get_neighbor(this: Gd<Self>, node: i64, index: i64) -> i64 {
        checked("PathGrid.get_neighbor", || {
            let neighbor = Self::at_node(&this, node, |grid, view, cell| {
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
    #[func(gd_self)]
    fn get_step_cost(this: Gd<Self>, from_node: i64, to_node: i64) -> f64 {
        Self::at_node(&this, from_node, |grid, view, from| {
            view.move_cost(from, grid.cell_of(to_node)?)
        })
        .unwrap_or(f64::INFINITY)
    }

    /// Returns a cost that no route from [param from_node] to [param goal_node] is below.
    #[func(gd_self)]
    fn estimate(this: Gd<Self>, from_node: i64, goal_node: i64) -> f64 {
        Self::at_node(&this, from_node, |grid, view, from| {
            view.estimate(from, grid.cell_of(goal_node)?)
        })
        .filter(|estimate| estimate.is_finite())
        .unwrap_or(0.0)
    }
}
