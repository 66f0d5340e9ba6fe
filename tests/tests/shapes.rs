//! Among cheapest routes, the straight one wins.

use std::sync::Arc;

use beeline_core::geometry::{Cell, Line, LineMode, Rect};
use beeline_core::grid::{DiagonalMode, Grid};
use beeline_core::routing::{find_route, is_route_clear, smooth_route};
use beeline_tests::random::{Dice, seeds};

const CENTRE: Cell = Cell::new(0, 0);
const MODES: [(DiagonalMode, LineMode); 2] = [
    (DiagonalMode::Never, LineMode::Orthogonal),
    (DiagonalMode::OnlyIfNoObstacles, LineMode::Diagonal),
];

fn open_ground(mode: DiagonalMode, reach: i32) -> Grid {
    Grid::new(Rect::new(-reach, -reach, 2 * reach + 1, 2 * reach + 1), mode).unwrap()
}

fn route(grid: &Grid, from: Cell, to: Cell) -> Vec<Cell> {
    find_route(grid, from, to, &Arc::default()).cells().collect()
}

fn distance(cell: Cell) -> f64 {
    f64::from(cell.x).hypot(f64::from(cell.y))
}

fn ring(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.region().cells().filter(|&cell| distance(cell).round() == 40.0)
}

/// The fewest straight segments that `cells` can be cut into, with every cell within one cell of its own.
fn segment_count(cells: &[Cell]) -> usize {
    let mut fewest = vec![0];
    for (end, to) in cells.iter().enumerate().skip(1) {
        let is_straight = |&start: &usize| {
            let from = cells[start];
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            let off_chord = |cell: &Cell| (cell.x - from.x) * dy - (cell.y - from.y) * dx;
            cells[start..end].iter().all(|cell| off_chord(cell).pow(2) <= dx * dx + dy * dy)
        };
        fewest.push((0..end).filter(is_straight).map(|start| fewest[start] + 1).min().unwrap());
    }
    fewest[cells.len() - 1]
}

#[test]
fn on_open_ground_of_any_cost_each_route_from_a_ring_is_its_line() {
    for ((mode, line), cost) in
        MODES.into_iter().flat_map(|mode| [0.001, 0.3, 1.0, 7.1, 1e9].map(|cost| (mode, cost)))
    {
        let mut grid = open_ground(mode, 41);
        grid.fill_cost(grid.region(), cost).unwrap();
        for cheaper_elsewhere in [false, true] {
            grid.set_cost(Cell::new(41, 41), if cheaper_elsewhere { 0.001 } else { cost }).unwrap();
            for spawn in ring(&grid) {
                assert!(
                    Line::new(spawn, CENTRE, line).eq(route(&grid, spawn, CENTRE)),
                    "{mode:?} {cost} {spawn}"
                );
            }
        }
    }
}

#[test]
fn a_route_round_one_wall_is_a_few_lines() {
    for seed in seeds(200) {
        let mut dice = Dice::new(seed);
        let (mode, _) = dice.pick(&MODES);
        let mut grid = open_ground(mode, 100);
        let length = dice.rng.i32(1..40);
        let wall = dice
            .pick(&[Rect::new(0, -length, 1, 2 * length), Rect::new(-length, 0, 2 * length, 1)]);
        grid.fill_solid(wall, true).unwrap();
        let from = dice.cell(Rect::new(-100, -100, 98, 98));
        let to = dice.cell(Rect::new(2, 2, 98, 98));
        let (from, to) = dice.pick(&[(from, to), (to, from)]);
        // To the wall's end, round it, and on.
        assert!(segment_count(&route(&grid, from, to)) <= 3, "seed {seed}");
    }
}

#[test]
fn a_route_of_the_greatest_length_keeps_near_its_line_round_one_cell() {
    for ((mode, line), (width, height)) in
        MODES.into_iter().flat_map(|mode| [(mode, (16_384, 701)), (mode, (701, 16_384))])
    {
        let mut grid = Grid::new(Rect::new(0, 0, width, height), mode).unwrap();
        let corner = Cell::new(width - 1, height - 1);
        let straight: Vec<Cell> = Line::new(CENTRE, corner, line).collect();
        grid.set_solid(straight[9000], true).unwrap();
        for (from, to) in [(CENTRE, corner), (corner, CENTRE)] {
            let route = find_route(&grid, from, to, &Arc::default());
            assert!(is_route_clear(&grid, &route, 0) && route.len() == straight.len(), "{mode:?}");
            let off_chord = |cell: Cell| f64::from(cell.x * corner.y - cell.y * corner.x).abs();
            assert!(
                route.cells().all(|cell| off_chord(cell) <= 3.0 * distance(corner)),
                "{mode:?}"
            );
        }
    }
}

#[test]
fn a_river_is_crossed_near_the_line() {
    for (mode, _) in MODES {
        let mut grid = open_ground(mode, 41);
        grid.fill_cost(Rect::new(18, -41, 4, 83), 5.0).unwrap();
        for y in -20..=20 {
            let crossing = route(&grid, Cell::new(40, y), CENTRE)
                .into_iter()
                .find(|cell| cell.x == 20)
                .unwrap();
            assert!(
                (2 * crossing.y - y).abs() <= 3,
                "{mode:?}: from row {y} at row {}",
                crossing.y
            );
        }
    }
}

#[test]
fn smoothing_keeps_only_the_corners() {
    for (mode, _) in MODES {
        let mut grid = open_ground(mode, 50);
        let smoothed = |grid: &Grid| {
            let route = find_route(grid, Cell::new(-40, 7), Cell::new(45, -3), &Arc::default());
            smooth_route(grid, &route).unwrap().len()
        };
        assert_eq!(smoothed(&grid), 2);
        grid.fill_solid(Rect::new(0, -20, 1, 71), true).unwrap();
        assert!((3..=4).contains(&smoothed(&grid)), "{mode:?}");
    }
}
