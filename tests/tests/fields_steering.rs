//! Points that follow a field's directions arrive, and touch nothing on the way.

use std::collections::HashMap;
use std::f64::consts::SQRT_2;

use beeline_core::field::Field;
use beeline_core::geometry::{Cell, CellShape, Layout, Point, Rect};
use beeline_core::grid::{DiagonalMode, Grid};
use beeline_core::search::Options;
use beeline_tests::model::Model;
use beeline_tests::oracle::{Oracle, is_near};
use beeline_tests::random::{Dice, seeds};

const STILL: Point = Point::new(0.0, 0.0);

fn direction(field: &mut Field, grid: &Grid, layout: Layout, position: Point) -> Point {
    let mut point = [position];
    field.steer(grid, layout, &mut point);
    point[0]
}

/// The cell of a point. On a border it may count as in either.
fn cells_at(at: Point) -> impl Iterator<Item = Cell> {
    let hair = [-1e-9, 1e-9];
    hair.into_iter().flat_map(move |dx| hair.map(|dy| Point::new(at.x + dx, at.y + dy).cell()))
}

fn layout(dice: &mut Dice) -> Layout {
    let shapes = [CellShape::Square, CellShape::IsometricRight, CellShape::IsometricDown];
    let cell_size = dice.pick(&[Point::new(1.0, 1.0), Point::new(64.0, 32.0)]);
    Layout { cell_size, shape: dice.pick(&shapes), origin: Point::new(-3.0, 11.5) }
}

/// A point of `cell`, in cell coordinates: often its centre, or hard by a border.
fn point_in(cell: Cell, dice: &mut Dice) -> Point {
    let mut within = |first: i32| {
        let anywhere = dice.rng.f64();
        f64::from(first) + dice.pick(&[0.5, 1e-6, 1.0 - 1e-6, anywhere, anywhere])
    };
    Point::new(within(cell.x), within(cell.y))
}

/// Whether the segment between two near points crosses only borders that it may.
fn is_clean(model: &Model, oracle: &Oracle, from: Point, to: Point) -> bool {
    let open_cells = |at| cells_at(at).filter(|&cell| oracle.cost(cell).is_some());
    open_cells(from).any(|a| open_cells(to).any(|b| can_move(model, oracle, (a, from), (b, to))))
}

fn can_move(
    model: &Model,
    oracle: &Oracle,
    (a, from): (Cell, Point),
    (b, to): (Cell, Point),
) -> bool {
    let can_cross = |a, b| oracle.cost(b).is_some() && !oracle.is_blocked(a, b);
    if a.x == b.x || a.y == b.y {
        return a == b || can_cross(a, b);
    }
    let x_time = (f64::from(a.x.max(b.x)) - from.x) / (to.x - from.x);
    let y_time = (f64::from(a.y.max(b.y)) - from.y) / (to.y - from.y);
    let is_way = |side| can_cross(a, side) && can_cross(side, b);
    let sides = [Cell::new(b.x, a.y), Cell::new(a.x, b.y)];
    let is_at_corner = (x_time - y_time).abs() < 1e-6;
    let may_squeeze =
        model.diagonal_mode == DiagonalMode::Always && oracle.move_cost(a, b).is_some();
    is_way(sides[usize::from(y_time < x_time)])
        || is_at_corner && (may_squeeze || sides.into_iter().any(is_way))
}

#[test]
fn points_arrive_and_cross_nothing() {
    for seed in seeds(1500) {
        let mut dice = Dice::with_edges(seed);
        let (model, layout) = (dice.model(), layout(&mut dice));
        let options = if dice.one_in(2) { Options::default() } else { dice.options(&model) };
        let goals: Vec<_> = (0..dice.pick(&[1, 1, 4])).map(|_| dice.end(&model)).collect();
        let spread = dice.pick(&[0.0, 0.0, 9.0]);
        let costs: Vec<_> = goals.iter().map(|_| (dice.rng.f64() - 0.5) * spread).collect();
        let mut field = Field::to_goals(&model.grid, &goals, &costs, &options).unwrap();
        let oracle = Oracle::new(&model, &options, &[], &goals);
        let to_centre = f64::from(options.agent_size - 1) / 2.0;
        for _ in 0..12 {
            let start = dice.cell(model.region);
            if field.cost(&model.grid, start).is_infinite() {
                continue;
            }
            let name = format!("seed {seed}, {:?}, from {start}", model.diagonal_mode);
            let stride = layout.cell_size.y * dice.pick(&[0.25, 0.25, 0.11, 0.03]);
            let mut at = point_in(start, &mut dice);
            let mut distance_left = layout.cell_size.x * 2.0 * model.region.area() as f64;
            loop {
                let position = layout.to_world(Point::new(at.x + to_centre, at.y + to_centre));
                let Point { x, y } = direction(&mut field, &model.grid, layout, position);
                if Point::new(x, y) == STILL {
                    break;
                }
                assert!((x.hypot(y) - 1.0).abs() < 1e-9, "{name}");
                let moved =
                    layout.to_cells(Point::new(position.x + x * stride, position.y + y * stride));
                let next = Point::new(moved.x - to_centre, moved.y - to_centre);
                assert!(is_clean(&model, &oracle, at, next), "{at} to {next}: {name}");
                (at, distance_left) = (next, distance_left - stride);
                assert!(distance_left > 0.0, "stuck near {at}: {name}");
            }
            let has_arrived = cells_at(at).any(|end| {
                let next = field.next_cell(&model.grid, end);
                next == end && goals.contains(&end) || model.links.contains_key(&(end, next))
            });
            assert!(has_arrived, "at {at}: {name}");
        }
    }
}

#[test]
fn in_a_range_points_return_to_the_origin() {
    for seed in seeds(1000) {
        let mut dice = Dice::new(seed);
        let model = dice.model();
        let (grid, origin) = (&model.grid, dice.cell(model.region));
        let max_cost = grid.cost(origin) * dice.pick(&[4.0, 15.0]);
        let mut range = Field::range(grid, origin, max_cost, &Options::default()).unwrap();
        let cells: Vec<_> = range.cells(grid).collect();
        for &start in cells.iter().step_by(7) {
            let (mut at, stride) = (point_in(start, &mut dice), dice.pick(&[0.25, 0.06]));
            for _ in 0..(cells.len() as f64 * 2.0 / stride) as usize {
                let Point { x, y } = direction(&mut range, grid, Layout::default(), at);
                if Point::new(x, y) == STILL {
                    break;
                }
                at = Point::new(at.x + x * stride, at.y + y * stride);
            }
            assert_eq!(at.cell(), origin, "seed {seed}, from {start}");
        }
    }
}

#[test]
fn on_open_ground_points_aim_at_the_best_goal() {
    for seed in seeds(600) {
        let mut dice = Dice::new(seed);
        let (region, layout) = (Rect::new(-20, -9, 70, 40), layout(&mut dice));
        let mut grid = Grid::new(region, dice.pick(&DiagonalMode::ALL)).unwrap();
        grid.set_diagonal_cost(dice.pick(&[SQRT_2, 1.0, 1.5, 2.0])).unwrap();
        grid.fill_cost(region, dice.pick(&[1.0, 0.001, 0.3, 1e9])).unwrap();
        let options = Options { agent_size: dice.pick(&[1, 1, 2, 3]), ..Options::default() };
        let (inner, size) = (Rect::new(-20, -9, 68, 38), options.agent_size);
        let goals: Vec<_> = (0..dice.pick(&[1, 2, 5])).map(|_| dice.cell(inner)).collect();
        let field_to = |goals: &[Cell]| Field::to_goals(&grid, goals, &[], &options).unwrap();
        let mut field = field_to(&goals);
        let mut each: Vec<_> = goals.iter().map(|&goal| (goal, field_to(&[goal]))).collect();
        for _ in 0..100 {
            let cell = dice.cell(inner);
            let (at, to_centre) = (point_in(cell, &mut dice), f64::from(size - 1) / 2.0);
            let position = layout.to_world(Point::new(at.x + to_centre, at.y + to_centre));
            let direction = direction(&mut field, &grid, layout, position);
            let cost = field.cost(&grid, cell);
            let is_aimed = each.iter_mut().any(|(goal, own)| {
                let centre = layout.to_world(Point::center_of(*goal, size));
                let (x, y) = (centre.x - position.x, centre.y - position.y);
                let error = (x / x.hypot(y) - direction.x).hypot(y / x.hypot(y) - direction.y);
                is_near(own.cost(&grid, cell), cost, 1e-8) && error < 1e-6
            });
            assert!(if cost == 0.0 { direction == STILL } else { is_aimed }, "seed {seed}, {at}");
        }
    }
}

#[test]
fn a_closed_cell_points_out_and_a_sealed_one_nowhere() {
    let mut grid = Grid::new(Rect::new(0, 0, 6, 1), DiagonalMode::Never).unwrap();
    grid.fill_solid(Rect::new(2, 0, 2, 1), true).unwrap();
    let mut field = Field::to_goals(&grid, &[Cell::new(0, 0)], &[], &Options::default()).unwrap();
    let mut direction = |at| direction(&mut field, &grid, Layout::default(), at);
    let along_row = [-1.5, -0.5, 0.5, 1.5, 2.5, 3.5, 4.5, 1e300, -1e300];
    let xs = along_row.map(|x| direction(Point::new(x, 0.5)).x);
    assert_eq!(xs, [0.0, 1.0, 0.0, -1.0, -1.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_point_that_lands_on_the_corner_of_a_squeeze_goes_on() {
    let mut grid = Grid::new(Rect::new(0, 0, 2, 2), DiagonalMode::Always).unwrap();
    grid.set_costs(grid.region(), &[1.0, 0.0, 0.0, 1.0]).unwrap();
    let mut field = Field::to_goals(&grid, &[Cell::new(0, 0)], &[], &Options::default()).unwrap();
    let onward = direction(&mut field, &grid, Layout::default(), Point::new(1.0, 1.0 + 1e-12));
    assert!(onward.x < 0.0 && onward.x == onward.y, "{onward}");
}

#[test]
fn the_corner_of_a_squeeze_never_leads_through_its_wall() {
    // The way from (0, 0) squeezes into (1, 1). The cheapest neighbour of the wall (1, 0) is the goal.
    let text = ".#.\n#..";
    let grid = Grid::from_text(text, DiagonalMode::Always, &HashMap::new()).unwrap();
    let mut field = Field::to_goals(&grid, &[Cell::new(2, 0)], &[], &Options::default()).unwrap();
    let mut direction = |at| direction(&mut field, &grid, Layout::default(), at);
    for hair in [1e-12, 1e-3] {
        let onward = direction(Point::new(1.0 + hair, 1.0 - hair));
        assert!(onward.x > 0.7 && onward.y > 0.7, "{onward}");
    }
    assert!(direction(Point::new(1.1, 0.9)).y < 0.0);
}

#[test]
fn steps_lost_in_a_huge_starting_cost_still_lead_to_the_goal() {
    for mode in DiagonalMode::ALL {
        let (grid, goal) = (Grid::new(Rect::new(0, 0, 12, 12), mode).unwrap(), Cell::new(4, 7));
        let mut field = Field::to_goals(&grid, &[goal], &[1e30], &Options::default()).unwrap();
        let mut direction = |at| direction(&mut field, &grid, Layout::default(), at);
        for start in grid.region().cells() {
            let end = (0..2000).fold(Point::center_of(start, 1), |at, _| {
                let Point { x, y } = direction(at);
                Point::new(at.x + x / 4.0, at.y + y / 4.0)
            });
            assert_eq!(end.cell(), goal, "{mode:?} from {start}");
        }
    }
}
