//! Lines, rings and sight, by their length or radius. `cargo xtask bench-sight` has sight's own peer.

use beeline_core::geometry::{self, Cell, Line, LineMode, Point};
use beeline_core::grid::Grid;
use beeline_core::sight::{self, Aim, Cone, Radius};
use beeline_tests::scenery::Scenery;
use divan::{Bencher, black_box};

use crate::on_each_pair;

const LENGTHS: [i32; 3] = [10, 200, 2000];
const RADII: [i32; 3] = [2, 10, 32];
const ORIGIN: Cell = Cell::new(0, 0);

mod lines {
    use super::*;

    fn line(length: i32) -> Line {
        Line::new(ORIGIN, black_box(Cell::new(length - 1, length / 3)), LineMode::Diagonal)
    }

    #[divan::bench(args = LENGTHS)]
    fn baseline(length: i32) -> Vec<Cell> {
        let slope = black_box(1.0 / 3.0);
        (0..length).map(|x| Cell::new(x, (f64::from(x) * slope + 0.5) as i32)).collect()
    }

    #[divan::bench(args = LENGTHS)]
    fn collect(length: i32) -> Vec<Cell> {
        line(length).collect()
    }

    #[divan::bench(args = LENGTHS)]
    fn fill(length: i32) -> Vec<Cell> {
        let mut cells = vec![ORIGIN; length as usize];
        line(length).fill(&mut cells, |cell| cell);
        cells
    }
}

#[divan::bench_group(sample_size = crate::CELLS as u32)]
mod views {
    use super::*;

    fn on_map<T>(bencher: Bencher, radius: i32, look: impl Fn(&Grid, Cell, Cell, Radius) -> T) {
        let (usual, reach) = (Scenery::all().nth(1).unwrap(), Radius::new(radius.into()).unwrap());
        on_each_pair(bencher, usual, |grid, cell, _| {
            look(grid, cell, Cell::new(cell.x + radius * 4 / 5, cell.y + radius / 2), reach)
        });
    }

    /// Lists the open cells of the square that holds the view.
    #[divan::bench(args = RADII)]
    fn baseline(bencher: Bencher, radius: i32) {
        on_map(bencher, radius, |grid, Cell { x, y }, _, _| {
            let square = geometry::Rect::square(Cell::new(x - radius, y - radius), 2 * radius + 1);
            square.cells().filter(|&cell| !grid.is_opaque(cell)).collect::<Vec<_>>()
        });
    }

    #[divan::bench(args = RADII)]
    fn ring_cells(radius: i32) -> Vec<Cell> {
        geometry::ring_cells(ORIGIN, radius.into()).unwrap()
    }

    #[divan::bench(args = RADII)]
    fn disc_cells(radius: i32) -> Vec<Cell> {
        geometry::disc_cells(ORIGIN, radius.into()).unwrap()
    }

    #[divan::bench(args = RADII)]
    fn visible_cells(bencher: Bencher, radius: i32) {
        on_map(bencher, radius, |grid, from, _, radius| sight::visible_cells(grid, from, radius));
    }

    #[divan::bench(args = RADII)]
    fn visible_cone(bencher: Bencher, radius: i32) {
        let cone = Cone::new(Point::new(1.0, 1.0), 1.5).unwrap();
        on_map(bencher, radius, |grid, from, _, radius| {
            sight::visible_cone(grid, from, radius, &cone)
        });
    }

    #[divan::bench(args = RADII)]
    fn visibility_mask(bencher: Bencher, radius: i32) {
        on_map(bencher, radius, |grid, from, _, radius| {
            drop(sight::visibility_mask(grid, &[from], radius));
        });
    }

    #[divan::bench(args = RADII)]
    fn cast_ray_fan(bencher: Bencher, radius: i32) {
        on_map(bencher, radius, |grid, from, _, radius| {
            sight::cast_ray_fan(grid, from, radius, 0, Aim::Border)
        });
    }

    #[divan::bench(args = RADII)]
    fn can_see(bencher: Bencher, radius: i32) {
        on_map(bencher, radius, sight::can_see);
    }

    #[divan::bench(args = RADII)]
    fn cast_ray(bencher: Bencher, radius: i32) {
        on_map(bencher, radius, |grid, from, to, _| {
            sight::cast_ray(grid, from, to, 0, LineMode::Diagonal).count()
        });
    }

    #[divan::bench(args = RADII)]
    fn is_line_clear(bencher: Bencher, radius: i32) {
        on_map(bencher, radius, |grid, from, to, _| {
            sight::is_line_clear(grid, from, to, LineMode::Diagonal)
        });
    }
}
