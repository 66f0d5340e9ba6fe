//! The `PathGridView` class: what it shows, and when it draws again.

mod marks;
mod picture;

use godot::prelude::*;

use crate::entry::Receiver;
use crate::field::PathField;
use crate::grid::{GridState, PathGrid};
use crate::route::PathRoute;
use crate::search::PathSearch;
use crate::state::Stateful;
use marks::Marks;
use picture::Picture;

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
    grid: Option<Gd<PathGrid>>,
    /// Draws thin lines between the cells.
    #[export]
    #[init(val = true)]
    show_cell_lines: bool,
    /// A route to draw as a yellow line, with a ring at its start and a dot at its end.
    #[var]
    route: Option<Gd<PathRoute>>,
    /// A field or a range to draw, from cyan where it is cheapest to magenta where it is dearest. While
    /// at most 16,384 cells are within reach, each has an arrow to [method PathField.get_next_cell].
    #[var]
    field: Option<Gd<PathField>>,
    /// A search whose [method PathSearch.get_visited_cells] are drawn in blue as it runs.
    #[var]
    search: Option<Gd<PathSearch>>,

    drawn: Stamps,
    map_picture: Option<Picture>,
    field_picture: Option<(Picture, Marks)>,
    search_picture: Option<Picture>,
    edge_marks: Marks,
    base: Base<Node2D>,
}

impl Receiver for PathGridView {}

/// An object, and a number that changes whenever it does.
type Stamp = Option<(InstanceId, u64)>;

/// Comparing these each frame finds every change, with no signal to connect.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stamps {
    grid: Stamp,
    field: Stamp,
    search: Stamp,
    route: Option<InstanceId>,
    show_cell_lines: bool,
}

#[godot_api]
impl INode2D for PathGridView {
    fn process(&mut self, _delta: f64) {
        if self.stamps() != self.drawn {
            self.base_mut().queue_redraw();
        }
    }

    fn draw(&mut self) {
        let now = self.stamps();
        let before = std::mem::replace(&mut self.drawn, now);
        let Some(grid) = &self.grid else { return };
        let map = PathGrid::state(grid).read().clone();
        let is_new_map = now.grid != before.grid;
        if is_new_map {
            self.map_picture = Picture::of_map(&map);
            self.edge_marks = Marks::of_edges(&map);
        }
        if is_new_map || now.field != before.field {
            self.field_picture = self.field.as_ref().and_then(picture_of_field);
        }
        if is_new_map || now.search != before.search {
            let visited = |search| PathSearch::state(search).visited_cells();
            let cells = self.search.as_ref().map(visited).unwrap_or_default();
            self.search_picture = Picture::of_visited(&map, &cells);
        }

        let mut canvas = self.to_gd().upcast::<Node2D>();
        let (field_picture, field_marks) = self.field_picture.as_ref().map(|(a, b)| (a, b)).unzip();
        let pictures = [self.map_picture.as_ref(), field_picture, self.search_picture.as_ref()];
        pictures.into_iter().flatten().for_each(|picture| picture.draw(&mut canvas));
        if self.show_cell_lines {
            Marks::of_cell_lines(&map).draw(&mut canvas);
        }
        field_marks.into_iter().chain([&self.edge_marks]).for_each(|marks| marks.draw(&mut canvas));
        if let Some(route) = &self.route {
            marks::draw_route(&mut canvas, &map, &PathRoute::state(route).points());
        }
    }
}

impl PathGridView {
    fn stamps(&self) -> Stamps {
        let changes = |grid: &GridState| grid.changes.count();
        Stamps {
            grid: stamp(self.grid.as_ref(), changes),
            field: stamp(self.field.as_ref(), |field| {
                field.as_ref().map_or(0, |field| changes(&field.grid))
            }),
            search: stamp(self.search.as_ref(), |search| {
                search.progress.counters().work_done + u64::from(search.progress.has_ended())
            }),
            route: self.route.as_ref().map(Gd::instance_id),
            show_cell_lines: self.show_cell_lines,
        }
    }
}

fn stamp<T: Stateful>(object: Option<&Gd<T>>, number: impl FnOnce(&T::State) -> u64) -> Stamp {
    object.map(|object| (object.instance_id(), number(&T::state(object))))
}

/// A field is drawn on the map that it follows.
fn picture_of_field(field: &Gd<PathField>) -> Option<(Picture, Marks)> {
    let state = PathField::state(field);
    let state = (*state).as_ref()?;
    let (costs, marks, map) = {
        let mut field = state.field.lock();
        let map = state.grid.read().clone();
        let cells: Vec<_> = field.cells(&map.grid).collect();
        let costs: Vec<_> = cells.iter().map(|&cell| (cell, field.cost(&map.grid, cell))).collect();
        (costs, Marks::of_steps(&map, &cells, |cell| field.next_cell(&map.grid, cell)), map)
    };
    Some((Picture::of_costs(&map, &costs)?, marks))
}
