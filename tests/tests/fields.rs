//! Fields and ranges against the oracle, on seeded maps that are edited and resized under them.

use std::collections::HashMap;

use beeline_core::field::{Field, FieldError};
use beeline_core::geometry::{Cell, Layout, Line, LineMode, Point, Rect};
use beeline_core::grid::{DiagonalMode, Grid};
use beeline_core::routing::{GridRoute, is_route_clear, smooth_route};
use beeline_core::search::{Options, Reason, Shape, Status};
use beeline_tests::model::{Edit, Model};
use beeline_tests::oracle::{Oracle, is_near};
use beeline_tests::random::{Dice, seeds};

/// What a field should hold on one revision of its map.
struct Truth<'a> {
    model: &'a Model,
    oracle: Oracle<'a>,
    options: &'a Options,
    sources: &'a [(Cell, f64)],
    is_range: bool,
    /// Whatever `max_cost` is.
    costs: HashMap<Cell, f64>,
    name: String,
}

impl Truth<'_> {
    /// Negative starting costs can cancel a sum, so errors are measured against its terms.
    fn is_near(&self, a: f64, b: f64) -> bool {
        let shift = self.sources.iter().map(|source| -2.0 * source.1).fold(0.0, f64::max);
        is_near(a + shift, b + shift, 1e-6)
    }

    fn starting_cost(&self, cell: Cell) -> f64 {
        let here = self.sources.iter().filter(|source| source.0 == cell);
        here.map(|source| source.1).fold(f64::INFINITY, f64::min)
    }
}

fn for_each_field(maps: u64, mut check: impl FnMut(&mut Field, &Truth, &mut Dice)) {
    for seed in seeds(maps) {
        let mut dice = Dice::with_edges(seed);
        let mut model = dice.model();
        let options = if dice.one_in(3) { Options::default() } else { dice.options(&model) };
        let (is_range, has_costs) = (dice.one_in(3), dice.one_in(3));
        let mut cells: Vec<_> = (0..dice.pick(&[1, 1, 2, 6])).map(|_| dice.end(&model)).collect();
        let mut costs: Vec<_> = cells.iter().map(|_| dice.pick(&[0.0, -7.3, 0.1, 3.0])).collect();
        if is_range || !has_costs {
            costs.clear();
        }
        let mut field = if is_range {
            cells.truncate(1);
            Field::range(&model.grid, cells[0], f64::INFINITY, &options).unwrap()
        } else {
            Field::to_goals(&model.grid, &cells, &costs, &options).unwrap()
        };
        let sources: Vec<_> =
            cells.iter().copied().zip(costs.into_iter().chain(std::iter::repeat(0.0))).collect();
        for round in 0..3 {
            let (starts, goals) = if is_range { (&*cells, &[][..]) } else { (&[][..], &*cells) };
            let oracle = Oracle::new(&model, &options, starts, goals);
            let mut costs = HashMap::new();
            for &(source, start) in &sources {
                let all =
                    if is_range { oracle.costs_from(source) } else { oracle.costs_to(source) };
                for (cell, cost) in all {
                    let best = costs.entry(cell).or_insert(f64::INFINITY);
                    *best = best.min(start + cost);
                }
            }
            let name = format!("seed {seed}, round {round}, {sources:?}, {options:?}");
            let (options, sources) = (&options, &sources);
            let truth = Truth { model: &model, oracle, options, sources, is_range, costs, name };
            check(&mut field, &truth, &mut dice);
            dice.edit(&mut model, 3);
            if dice.one_in(4) {
                let Rect { x, y, width, height } = model.region;
                model.apply(&Edit::SetRegion(Rect::new(x - 2, y + 1, width + 5, height)));
            }
        }
    }
}

#[test]
fn costs_and_cells_are_the_oracles() {
    for_each_field(500, |field, truth, dice| {
        let Truth { model, options, name, .. } = truth;
        let mut within = Vec::new();
        for cell in model.region.cells() {
            let (cost, whole) = (field.cost(&model.grid, cell), truth.costs.get(&cell).copied());
            let whole = whole.unwrap_or(f64::INFINITY);
            if cost.is_finite() {
                assert!(truth.is_near(cost, whole) && options.affords(cost), "{cell}: {name}");
                within.push(cell);
            } else {
                assert!(whole.is_infinite() || whole > options.max_cost, "{cell}: {name}");
            }
        }
        assert_eq!(field.cells(&model.grid).collect::<Vec<_>>(), within, "{name}");
        let cell = dice.end(model);
        assert!(model.region.contains(cell) || field.cost(&model.grid, cell).is_infinite());
    });
}

fn check_no_route(route: &GridRoute, cell: Cell, truth: &Truth) {
    let has_source = truth.sources.iter().any(|source| truth.oracle.cost(source.0).is_some());
    let is_open = truth.oracle.cost(cell).is_some();
    let reason = match if truth.is_range { (has_source, is_open) } else { (is_open, has_source) } {
        (false, _) => Reason::StartBlocked,
        (_, false) => Reason::GoalBlocked,
        _ if truth.costs.contains_key(&cell) => Reason::TooCostly,
        _ => Reason::Unreachable,
    };
    let outcome = (route.status(), route.reason(), route.len());
    assert_eq!(outcome, (Status::NoRoute, reason, 0), "{cell}: {}", truth.name);
}

#[test]
fn routes_are_cheapest_and_keep_their_shape() {
    for_each_field(400, |field, truth, dice| {
        let Truth { model, oracle, name, .. } = truth;
        for _ in 0..8 {
            let cell = dice.end(model);
            let route = field.route(&model.grid, cell);
            if field.cost(&model.grid, cell).is_infinite() {
                check_no_route(&route, cell, truth);
                continue;
            }
            assert_eq!(route.status(), Status::Found, "{cell}: {name}");
            let cells: Vec<_> = route.cells().collect();
            let (first, last) = (cells[0], cells[cells.len() - 1]);
            let (own_end, source) = if truth.is_range { (last, first) } else { (first, last) };
            let cost_of = |cells: &[Cell]| oracle.costs_along(cells)?.pop();
            assert_eq!(own_end, cell, "{name}");
            assert!(is_route_clear(&model.grid, &route, 0), "{cell}: {name}");
            assert!(is_near(cost_of(&cells).expect(name), route.cost(), 1e-12), "{cell}: {name}");
            let total = route.cost() + truth.starting_cost(source);
            assert!(truth.is_near(total, truth.costs[&cell]), "{cell}: {name}");

            let is_orthogonal = model.diagonal_mode == DiagonalMode::Never;
            let mode = if is_orthogonal { LineMode::Orthogonal } else { LineMode::Diagonal };
            let line: Vec<_> = Line::new(first, last, mode).collect();
            if truth.options.shape == Shape::Straight {
                let is_as_cheap =
                    cost_of(&line).is_some_and(|cost| is_near(cost, route.cost(), 1e-9));
                assert!(!is_as_cheap || cells == line, "{cell}: {name}");
            } else if dice.has_clear_ties() {
                let fewest = oracle.fewest_runs(&oracle.costs_from(first), first, last);
                assert_eq!(Some(oracle.runs(&cells)), fewest, "{cell}: {name}");
            }
        }
    });
}

#[test]
fn each_next_cell_is_on_a_cheapest_route() {
    for_each_field(400, |field, truth, _| {
        let Truth { model, oracle, costs, name, .. } = truth;
        for cell in model.region.cells() {
            let next = field.next_cell(&model.grid, cell);
            if field.cost(&model.grid, cell).is_infinite() {
                assert_eq!(next, cell, "{name}");
            } else if next == cell {
                assert!(truth.is_near(costs[&cell], truth.starting_cost(cell)), "{cell}: {name}");
            } else {
                let (from, to) = if truth.is_range { (next, cell) } else { (cell, next) };
                let total = costs[&next] + oracle.move_cost(from, to).expect(name);
                assert!(truth.is_near(total, costs[&cell]), "{cell}: {name}");
                assert!(field.cost(&model.grid, next) < field.cost(&model.grid, cell), "{name}");
            }
        }
    });
}

#[test]
fn a_field_that_followed_edits_is_a_new_one_bit_for_bit() {
    for seed in seeds(300) {
        let mut dice = Dice::with_edges(seed);
        let mut model = if dice.one_in(4) { dice.model_of(70, 40) } else { dice.model() };
        let options = if dice.one_in(2) { Options::default() } else { dice.options(&model) };
        let goals: Vec<_> = (0..dice.pick(&[1, 1, 3])).map(|_| dice.cell(model.region)).collect();
        let (spread, is_range) = (dice.pick(&[0.0, 0.0, 1.0, 1e14]), dice.one_in(4));
        let costs: Vec<_> = goals.iter().map(|_| spread * dice.pick(&[0.0, -7.3, 3.0])).collect();
        let new_field = |grid: &Grid| {
            if is_range {
                Field::range(grid, goals[0], 30.0, &options).unwrap()
            } else {
                Field::to_goals(grid, &goals, &costs, &options).unwrap()
            }
        };
        let mut old = new_field(&model.grid);
        for round in 0..12 {
            let share = dice.pick(&[1, 1, 20]);
            let cells: Vec<_> = model.region.cells().filter(|_| dice.one_in(share)).collect();
            let (grid, mut new) = (&model.grid, new_field(&model.grid));
            for cell in cells {
                let at = Point::new(f64::from(cell.x) + 0.3, f64::from(cell.y) + 0.9);
                let [old, new] = [&mut old, &mut new].map(|field| {
                    let mut direction = [at];
                    field.steer(grid, Layout::default(), &mut direction);
                    (field.cost(grid, cell), field.next_cell(grid, cell), direction)
                });
                assert_eq!(old, new, "{cell}: seed {seed}, round {round}");
            }
            let cell = dice.cell(model.region);
            let [old, new] = [&mut old, &mut new].map(|field| field.route(grid, cell));
            assert!(old.cells().eq(new.cells()), "{cell}: seed {seed}, round {round}");
            let count = dice.pick(&[1, 1, 1, 3]);
            dice.edit(&mut model, count);
        }
    }
}

#[test]
fn a_route_may_cross_another_goal_that_its_field_opened() {
    let grid = Grid::from_text("..#.#", DiagonalMode::Never, &HashMap::new()).unwrap();
    let options = Options { ignore_blocked_goal: true, ..Options::default() };
    let goals = [Cell::new(2, 0), Cell::new(4, 0)];
    let mut field = Field::to_goals(&grid, &goals, &[0.0, -9.0], &options).unwrap();
    let route = field.route(&grid, Cell::new(0, 0));
    assert_eq!(route.len(), 5);
    assert!(is_route_clear(&grid, &route, 0));
    assert_eq!(smooth_route(&grid, &route), Ok(vec![0, 4]));
}

#[test]
fn starting_costs_may_lie_far_apart() {
    let mut grid = Grid::new(Rect::new(-2, 0, 602, 1), DiagonalMode::Never).unwrap();
    grid.set_solid(Cell::new(-1, 0), true).unwrap();
    let goals = [-2, 0, 599].map(|x| Cell::new(x, 0));
    for sealed in [0.0, -1e4, -1e17, -1e300] {
        let costs = [sealed, 0.0, 300.5];
        let mut field = Field::to_goals(&grid, &goals, &costs, &Options::default()).unwrap();
        for x in 0..600 {
            let best = f64::from(x).min(300.5 + f64::from(599 - x));
            assert_eq!(field.cost(&grid, Cell::new(x, 0)), best, "{x} with {sealed}");
        }
    }
}

#[test]
fn a_range_takes_the_lower_limit_inclusively() {
    let mut grid = Grid::new(Rect::new(0, 0, 20, 1), DiagonalMode::Never).unwrap();
    grid.fill_cost(grid.region(), 0.1).unwrap();
    for (own, of_options, count) in [(0.3, 9.0, 4), (9.0, 0.7, 8), (0.0, 9.0, 1)] {
        let options = Options { max_cost: of_options, ..Options::default() };
        let mut range = Field::range(&grid, Cell::new(0, 0), own, &options).unwrap();
        assert_eq!(range.cells(&grid).count(), count);
    }
}

#[test]
fn bad_costs_are_refused() {
    let (grid, options, goals) = (Grid::default(), Options::default(), [Cell::new(0, 0)]);
    let field = |costs| Field::to_goals(&grid, &goals, costs, &options).err();
    assert_eq!(field(&[1.0, 2.0]), Some(FieldError::CostCount { goals: 1, costs: 2 }));
    assert!(matches!(field(&[f64::NAN]), Some(FieldError::GoalCost { index: 0, .. })));
    assert_eq!(field(&[-1e300]), None);
    assert_eq!(
        Field::range(&grid, goals[0], -1.0, &options).err(),
        Some(FieldError::MaxCost(-1.0))
    );
}
