//! The `PathGridView` class.

mod marks;
mod picture;
mod state;

use std::sync::Arc;

use godot::prelude::*;

use crate::field::PathField;
use crate::grid::PathGrid;
use crate::route::PathRoute;
use crate::search::PathSearch;
use crate::state::Stateful;
use state::ViewState;

/// Draws a [PathGrid] for debugging, in the editor and in the game.
///
/// Walls are slate. Cells that cost more than 1 are orange and cheaper ones green, the stronger the farther
/// from 1. A blocked step is a red bar inside the cell that cannot be left, so a fence has two. A link is a
/// violet arrow. A route, a field and a running search can be laid over the map.
///
/// It draws at the grid's world positions, so make it a child of the [TileMapLayer] that the grid was read
/// from. It follows every edit, and the cells take one draw call however many there are.
///
/// ```gdscript
/// var view := PathGridView.new()
/// view.grid = grid
/// view.route = grid.find_route(start, goal)
/// $Ground.add_child(view)
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct PathGridView {
    /// The map to draw. Without one, nothing is drawn.
    #[export]
    #[var(get, set)]
    grid: PhantomVar<Option<Gd<PathGrid>>>,
    /// Draws thin lines between the cells.
    #[export]
    #[var(get, set)]
    show_cell_lines: PhantomVar<bool>,
    /// A route to draw as a yellow line, with a ring at its start and a dot at its end.
    #[var(get, set)]
    route: PhantomVar<Option<Gd<PathRoute>>>,
    /// A field or a range to draw, from cyan where it is cheapest to magenta where it is dearest. While
    /// at most 16,384 cells are within reach, each has an arrow to [method PathField.get_next_cell].
    #[var(get, set)]
    field: PhantomVar<Option<Gd<PathField>>>,
    /// A search whose [method PathSearch.get_visited_cells] are drawn in blue as it runs.
    #[var(get, set)]
    search: PhantomVar<Option<Gd<PathSearch>>>,

    state: Arc<ViewState>,
}

impl Stateful for PathGridView {
    type State = ViewState;
    fn shared(&self) -> &Arc<Self::State> {
        &self.state
    }
    fn sharing(state: Arc<Self::State>) -> Self {
        Self {
            grid: PhantomVar::default(),
            show_cell_lines: PhantomVar::default(),
            route: PhantomVar::default(),
            field: PhantomVar::default(),
            search: PhantomVar::default(),
            state,
        }
    }
}

#[godot_api]
impl INode2D for PathGridView {
    #[func(gd_self)]
    fn process(mut this: Gd<Self>, _delta: f64) {
        if Self::state(&this).is_outdated() {
            this.queue_redraw();
        }
    }

    #[func(gd_self)]
    fn draw(mut this: Gd<Self>) {
        Self::state(&this).draw(&mut this);
    }
}

#[godot_api]
impl PathGridView {
    #[func]
    fn get_grid(&self) -> Option<Gd<PathGrid>> {
        self.state.subjects().grid
    }

    #[func]
    fn set_grid(&self, grid: Option<Gd<PathGrid>>) {
        self.state.replace(|subjects| &mut subjects.grid, grid);
    }

    #[func]
    fn get_show_cell_lines(&self) -> bool {
        self.state.subjects().show_cell_lines
    }

    #[func]
    fn set_show_cell_lines(&self, show_cell_lines: bool) {
        self.state.replace(|subjects| &mut subjects.show_cell_lines, show_cell_lines);
    }

    #[func]
    fn get_route(&self) -> Option<Gd<PathRoute>> {
        self.state.subjects().route
    }

    #[func]
    fn set_route(&self, route: Option<Gd<PathRoute>>) {
        self.state.replace(|subjects| &mut subjects.route, route);
    }

    #[func]
    fn get_field(&self) -> Option<Gd<PathField>> {
        self.state.subjects().field
    }

    #[func]
    fn set_field(&self, field: Option<Gd<PathField>>) {
        self.state.replace(|subjects| &mut subjects.field, field);
    }

    #[func]
    fn get_search(&self) -> Option<Gd<PathSearch>> {
        self.state.subjects().search
    }

    #[func]
    fn set_search(&self, search: Option<Gd<PathSearch>>) {
        self.state.replace(|subjects| &mut subjects.search, search);
    }
}
