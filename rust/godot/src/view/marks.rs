//! The lines of a view: between cells, and for fences, links, a field's arrows and a route.

use beeline_core::geometry::{Cell, Point};
use godot::prelude::*;

use crate::convert::ToEngine;
use crate::grid::Map;

/// More arrows than this could not be told apart on a screen.
const MOST_ARROWS: usize = 16_384;

const CELL_LINE: Color = Color::from_rgba(0.5, 0.5, 0.5, 0.35);
const FENCE: Color = Color::from_rgb(1.0, 0.25, 0.3);
const LINK: Color = Color::from_rgb(0.75, 0.48, 1.0);
const STEP: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.75);
const ROUTE: Color = Color::from_rgb(1.0, 0.8, 0.24);

/// Batches of segments, each drawn in one call.
#[derive(Default)]
pub struct Marks(Vec<Batch>);

struct Batch {
    ends: PackedVector2Array,
    color: Color,
    width: f32,
}

/// A segment's ends, in cell coordinates.
type Segment = [Point; 2];

impl Marks {
    pub fn of_cell_lines(map: &Map) -> Self {
        let region = map.grid.region();
        let (columns, rows) = (region.columns(), region.rows());
        let point = |x: i32, y: i32| Point::new(x.into(), y.into());
        let down =
            (columns.start..=columns.end).map(|x| [point(x, rows.start), point(x, rows.end)]);
        let across =
            (rows.start..=rows.end).map(|y| [point(columns.start, y), point(columns.end, y)]);
        Self(vec![Batch::new(map, down.chain(across), CELL_LINE, 0.04)])
    }

    /// Blocked steps and links.
    pub fn of_edges(map: &Map) -> Self {
        let fences = map.grid.blocked_steps().map(|(from, to)| {
            let at = heading(from, to);
            [at(0.43, -0.5), at(0.43, 0.5)]
        });
        let links = map.grid.links().flat_map(|(from, to, _)| {
            let length = f64::from(to.x - from.x).hypot((to.y - from.y).into());
            arrow(heading(from, to), 0.0, length, 0.4)
        });
        Self(vec![Batch::new(map, fences, FENCE, 0.14), Batch::new(map, links, LINK, 0.09)])
    }

    /// An arrow in each of `cells` toward its `next`, unless there are too many.
    pub fn of_steps(map: &Map, cells: &[Cell], mut next: impl FnMut(Cell) -> Cell) -> Self {
        if cells.len() > MOST_ARROWS {
            return Self::default();
        }
        let steps = cells.iter().map(|&cell| (cell, next(cell))).filter(|(from, to)| from != to);
        let arrows = steps.flat_map(|(from, to)| arrow(heading(from, to), -0.25, 0.25, 0.2));
        Self(vec![Batch::new(map, arrows, STEP, 0.05)])
    }

    pub fn draw(&self, canvas: &mut Node2D) {
        for Batch { ends, color, width } in self.0.iter().filter(|batch| !batch.ends.is_empty()) {
            canvas.draw_multiline_ex(ends, *color).width(*width).done();
        }
    }
}

impl Batch {
    /// `width` is a share of a cell.
    fn new(map: &Map, segments: impl Iterator<Item = Segment>, color: Color, width: f32) -> Self {
        let ends = segments.flatten().map(|end| map.layout.to_world(end).to_engine());
        Self { ends: ends.collect::<Vec<_>>().into(), color, width: width * cell_side(map) }
    }
}

pub fn draw_route(canvas: &mut Node2D, map: &Map, points: &PackedVector2Array) {
    let (Some(&start), Some(&end)) = (points.as_slice().first(), points.as_slice().last()) else {
        return;
    };
    let side = cell_side(map);
    if points.len() > 1 {
        canvas.draw_polyline_ex(points, ROUTE).width(0.14 * side).done();
        // A hairline too, which stays visible when cells are smaller than pixels.
        canvas.draw_polyline(points, ROUTE);
    }
    canvas.draw_circle_ex(start, 0.25 * side, ROUTE).filled(false).width(0.1 * side).done();
    canvas.draw_circle(end, 0.25 * side, ROUTE);
}

fn cell_side(map: &Map) -> f32 {
    map.layout.cell_size.x.min(map.layout.cell_size.y) as f32
}

/// Gives the point that is so many cells ahead of the centre of `from`, facing `to`, and so many aside.
fn heading(from: Cell, to: Cell) -> impl Fn(f64, f64) -> Point {
    let (dx, dy) = (f64::from(to.x - from.x), f64::from(to.y - from.y));
    let (centre, length) = (Point::center_of(from, 1), dx.hypot(dy));
    move |ahead, aside| {
        let (x, y) = (ahead * dx - aside * dy, ahead * dy + aside * dx);
        Point::new(centre.x + x / length, centre.y + y / length)
    }
}

fn arrow(at: impl Fn(f64, f64) -> Point, tail: f64, tip: f64, head: f64) -> [Segment; 3] {
    let starts = [at(tail, 0.0), at(tip - head, 0.6 * head), at(tip - head, -0.6 * head)];
    starts.map(|start| [start, at(tip, 0.0)])
}
