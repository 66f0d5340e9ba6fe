//! What a `PathGridView` shows, and when it draws again.

use std::mem;

use godot::prelude::*;
use parking_lot::Mutex;

use super::marks::{self, Marks};
use super::picture::Picture;
use crate::any_thread::{AnyThread, Handles};
use crate::field::PathField;
use crate::grid::{GridState, PathGrid};
use crate::route::PathRoute;
use crate::search::PathSearch;
use crate::state::Stateful;

#[derive(Default)]
pub struct ViewState {
    subjects: Mutex<AnyThread<Subjects>>,
    drawing: Mutex<AnyThread<Drawing>>,
}

/// The view's properties.
#[derive(Clone)]
pub struct Subjects {
    pub grid: Option<Gd<PathGrid>>,
    pub show_cell_lines: bool,
    pub route: Option<Gd<PathRoute>>,
    pub field: Option<Gd<PathField>>,
    pub search: Option<Gd<PathSearch>>,
}

/// What was last drawn. Each part is kept until its subject changes.
#[derive(Default)]
struct Drawing {
    stamps: Stamps,
    map: Option<Picture>,
    edges: Marks,
    field: Option<(Picture, Marks)>,
    search: Option<Picture>,
}

// SAFETY: both hold only plain values, counted objects and packed arrays.
unsafe impl Handles for Subjects {}
unsafe impl Handles for Drawing {}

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

impl ViewState {
    pub fn subjects(&self) -> Subjects {
        self.subjects.lock().0.clone()
    }

    /// Sets one property.
    pub fn replace<T>(&self, property: impl FnOnce(&mut Subjects) -> &mut T, value: T) {
        let old = mem::replace(property(&mut self.subjects.lock().0), value);
        // Freeing an object can run a script, so the lock is gone by now.
        drop(old);
    }

    pub fn is_outdated(&self) -> bool {
        let now = self.subjects().stamps();
        now != self.drawing.lock().0.stamps
    }

    pub fn draw(&self, canvas: &mut Node2D) {
        let subjects = self.subjects();
        self.drawing.lock().0.draw(&subjects, canvas);
    }
}

impl Default for Subjects {
    fn default() -> Self {
        Self { grid: None, show_cell_lines: true, route: None, field: None, search: None }
    }
}

impl Subjects {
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

impl Drawing {
    fn draw(&mut self, subjects: &Subjects, canvas: &mut Node2D) {
        let now = subjects.stamps();
        let before = mem::replace(&mut self.stamps, now);
        let Some(grid) = &subjects.grid else { return };
        let map = PathGrid::state(grid).read().clone();
        let is_new_map = now.grid != before.grid;
        if is_new_map {
            self.map = Picture::of_map(&map);
            self.edges = Marks::of_edges(&map);
        }
        if is_new_map || now.field != before.field {
            self.field = subjects.field.as_ref().and_then(picture_of_field);
        }
        if is_new_map || now.search != before.search {
            let visited = |search| PathSearch::state(search).visited_cells();
            let cells = subjects.search.as_ref().map(visited).unwrap_or_default();
            self.search = Picture::of_visited(&map, &cells);
        }

        let (field_picture, field_marks) = self.field.as_ref().map(|(a, b)| (a, b)).unzip();
        let pictures = [self.map.as_ref(), field_picture, self.search.as_ref()];
        pictures.into_iter().flatten().for_each(|picture| picture.draw(canvas));
        if subjects.show_cell_lines {
            Marks::of_cell_lines(&map).draw(canvas);
        }
        field_marks.into_iter().chain([&self.edges]).for_each(|marks| marks.draw(canvas));
        if let Some(route) = &subjects.route {
            marks::draw_route(canvas, &map, &PathRoute::state(route).points());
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
