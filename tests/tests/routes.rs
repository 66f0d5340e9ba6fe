//! Grid routes against the oracle, on seeded maps with edits between the queries.

use std::collections::HashMap;
use std::sync::Arc;

use beeline_core::geometry::{Cell, Line, LineMode, Rect};
use beeline_core::grid::DiagonalMode;
use beeline_core::routing::{
    GridRoute, GridSearch, find_line_route, find_route, is_route_clear, smooth_route,
};
use beeline_core::search::{Counters, Options, Reason, Shape, Status};
use beeline_core::view::{Rules, View};
use beeline_tests::model::Model;
use beeline_tests::oracle::{Oracle, is_near};
use beeline_tests::random::{Dice, seeds};

struct Query<'a> {
    model: &'a Model,
    from: Cell,
    to: Cell,
    options: Arc<Options>,
    oracle: Oracle<'a>,
    /// Names the case in a failure.
    name: String,
}

impl Query<'_> {
    fn route(&self) -> GridRoute {
        find_route(&self.model.grid, self.from, self.to, &self.options)
    }

    fn route_with(&self, change: impl FnOnce(&mut Options)) -> GridRoute {
        let mut options = Options::clone(&self.options);
        change(&mut options);
        find_route(&self.model.grid, self.from, self.to, &Arc::new(options))
    }

    fn line_to(&self, end: Cell) -> Line {
        let is_orthogonal = self.model.diagonal_mode == DiagonalMode::Never;
        Line::new(
            self.from,
            end,
            if is_orthogonal { LineMode::Orthogonal } else { LineMode::Diagonal },
        )
    }

    fn assert_legal(&self, route: &GridRoute) {
        let costs = self
            .oracle
            .costs_along(&cells(route))
            .unwrap_or_else(|| panic!("illegal: {}", self.name));
        assert_eq!(route.cell(0), Some(self.from), "{}", self.name);
        assert!(
            costs.iter().zip(route.costs()).all(|(&a, &b)| is_near(a, b, 1e-12)),
            "{}",
            self.name
        );
    }
}

fn cells(route: &GridRoute) -> Vec<Cell> {
    route.cells().collect()
}

fn outcome(route: &GridRoute) -> (Status, Reason, Vec<Cell>) {
    (route.status(), route.reason(), cells(route))
}

fn for_each_query(maps: u64, has_options: bool, check: impl FnMut(&Query, &mut Dice)) {
    for_each_query_on(maps, has_options, false, check);
}

/// A prepared map goes through more edits, and is searched at every stage of its repair.
fn for_each_query_on(
    maps: u64,
    has_options: bool,
    is_prepared: bool,
    mut check: impl FnMut(&Query, &mut Dice),
) {
    for seed in seeds(maps) {
        let mut dice = if has_options { Dice::with_edges(seed) } else { Dice::new(seed) };
        // Some maps are large enough for the probe to run, and for a stretch to span several words.
        let mut model = if seed % 40 == 39 { dice.model_of(150, 70) } else { dice.model() };
        let rounds = if is_prepared { 24 } else { 6 };
        for round in 0..rounds {
            if is_prepared && (round == 0 || dice.one_in(12)) {
                model.grid.prepare().unwrap();
            }
            let (from, to) = (dice.end(&model), dice.end(&model));
            let options =
                Arc::new(if has_options { dice.options(&model) } else { Options::default() });
            let name = format!(
                "seed {seed}, round {round}, {:?}, {from} to {to}, {options:?}",
                model.diagonal_mode
            );
            let oracle = Oracle::new(&model, &options, &[from], &[to]);
            check(&Query { model: &model, from, to, options, oracle, name }, &mut dice);
            dice.edit(&mut model, round % 3);
            if is_prepared {
                model.grid.repair(dice.pick(&[0, 30, 300, u64::MAX, u64::MAX]));
            }
        }
    }
}

/// The reachable cells that are nearest to `goal` and, among those, the cheapest, in row order.
fn nearest(costs: &HashMap<Cell, f64>, goal: Cell) -> Vec<Cell> {
    let square = |a: i32, b: i32| u128::from(a.abs_diff(b)).pow(2);
    let distance = |cell: &Cell| square(cell.x, goal.x) + square(cell.y, goal.y);
    let least = costs.keys().map(distance).min();
    let mut ends: Vec<Cell> =
        costs.keys().copied().filter(|cell| Some(distance(cell)) == least).collect();
    let cheapest = ends.iter().map(|cell| costs[cell]).fold(f64::INFINITY, f64::min);
    ends.retain(|cell| is_near(costs[cell], cheapest, 1e-6));
    ends.sort_by_key(|cell| (cell.y, cell.x));
    ends
}

fn check_cheapest(query: &Query, dice: &mut Dice) {
    let Query { from, to, options, oracle, name, .. } = query;
    let costs = oracle.costs_from(*from);
    let whole = query.route_with(|options| options.max_cost = f64::INFINITY);
    let reason = match (oracle.cost(*from), oracle.cost(*to)) {
        (None, _) => Reason::StartBlocked,
        (_, None) => Reason::GoalBlocked,
        _ if !costs.contains_key(to) => Reason::Unreachable,
        _ => Reason::None,
    };
    let status = match reason {
        Reason::None => Status::Found,
        Reason::GoalBlocked | Reason::Unreachable if options.allow_partial => Status::Partial,
        _ => Status::NoRoute,
    };
    assert_eq!((whole.status(), whole.reason()), (status, reason), "{name}");
    if status == Status::NoRoute {
        assert!(
            whole.is_empty() && whole.cost().is_infinite() && query.route().is_empty(),
            "{name}"
        );
        return;
    }

    query.assert_legal(&whole);
    let end = whole.cells().last().unwrap();
    let ends = nearest(&costs, *to);
    assert!(
        if dice.has_clear_ties() { ends[0] == end } else { ends.contains(&end) },
        "{end}: {name}"
    );
    assert!(
        is_near(whole.cost(), costs[&end], 1e-6),
        "{} for {}: {name}",
        whole.cost(),
        costs[&end]
    );

    let line: Vec<Cell> = query.line_to(end).collect();
    let line_cost = oracle.costs_along(&line).and_then(|costs| costs.last().copied());
    if options.shape == Shape::Straight
        && line_cost.is_some_and(|cost| is_near(cost, costs[&end], 1e-9))
    {
        assert_eq!(cells(&whole), line, "{name}");
    }
    if options.shape == Shape::FewestTurns && dice.has_clear_ties() {
        assert_eq!(
            Some(oracle.runs(&cells(&whole))),
            oracle.fewest_runs(&costs, *from, end),
            "{name}"
        );
    }

    let affordable =
        whole.costs().iter().take_while(|&&cost| cost <= options.max_cost * (1.0 + 4e-9)).count();
    let route = query.route();
    if affordable == whole.len() {
        assert_eq!(route.status(), status, "{name}");
        assert!(is_near(route.cost(), whole.cost(), 1e-6), "{name}");
    } else if options.allow_partial {
        assert_eq!(
            outcome(&route),
            (Status::Partial, Reason::TooCostly, cells(&whole)[..affordable].to_vec()),
            "{name}"
        );
    } else {
        assert_eq!(outcome(&route), (Status::NoRoute, Reason::TooCostly, Vec::new()), "{name}");
    }
}

#[test]
fn routes_over_walls_and_costs_are_cheapest() {
    for_each_query(500, false, check_cheapest);
}

#[test]
fn routes_under_any_options_and_edges_are_cheapest() {
    for_each_query(900, true, check_cheapest);
}

/// Footprints and blocked cells meet across the ends of words, on ground with room for them.
#[test]
fn routes_of_large_units_among_blocked_cells_are_cheapest() {
    for seed in seeds(16) {
        let mut dice = Dice::with_edges(seed);
        let mut model = Model::new(Rect::new(-9, -9, 84, 84), dice.pick(&DiagonalMode::ALL));
        let edits = dice.pick(&[0, 0, 4]);
        dice.edit(&mut model, edits);
        let (from, to) =
            (dice.cell(Rect::new(-9, -9, 68, 68)), dice.cell(Rect::new(45, 45, 14, 14)));
        let agent_size = dice.pick(&[2, 5, 15, 16]);
        let blocked_cells = (0..80 / agent_size).map(|_| dice.cell(model.region)).collect();
        let options = Arc::new(Options {
            agent_size,
            blocked_cells,
            shape: Shape::Straight,
            ..dice.options(&model)
        });
        let (oracle, name) =
            (Oracle::new(&model, &options, &[from], &[to]), format!("seed {seed}"));
        check_cheapest(&Query { model: &model, from, to, options, oracle, name }, &mut dice);
    }
}

#[test]
fn routes_on_a_prepared_map_stay_cheapest_through_edits() {
    for has_options in [false, true] {
        for_each_query_on(80, has_options, true, check_cheapest);
    }
}

fn step_to_the_end(
    query: &Query,
    options: &Arc<Options>,
    mut budget: impl FnMut() -> u64,
) -> (GridRoute, Counters) {
    let mut search = GridSearch::new(&query.model.grid, query.from, query.to, options);
    while search.status() == Status::Pending {
        assert!(search.route().is_empty());
        let (work, before) = (budget(), search.counters().work_done);
        search.step(&query.model.grid, work);
        assert!((1..=work).contains(&(search.counters().work_done - before)), "{}", query.name);
    }
    (search.route().clone(), search.counters())
}

#[test]
fn any_budget_gives_the_same_cells_and_counters() {
    for (maps, has_options, is_prepared) in
        [(150, false, false), (150, true, false), (30, true, true)]
    {
        for_each_query_on(maps, has_options, is_prepared, |query, dice| {
            let (route, counters) = step_to_the_end(query, &query.options, || u64::MAX);
            assert_eq!(outcome(&route), outcome(&query.route()), "{}", query.name);
            for most in [1, 7, 300] {
                let (sliced, sliced_counters) =
                    step_to_the_end(query, &query.options, || dice.rng.u64(1..=most));
                assert_eq!(
                    (outcome(&sliced), sliced_counters),
                    (outcome(&route), counters),
                    "{}",
                    query.name
                );
            }
        });
    }
}

#[test]
fn max_items_is_exactly_the_peak() {
    for_each_query(200, true, |query, dice| {
        let (route, counters) = step_to_the_end(query, &query.options, || u64::MAX);
        assert!(counters.peak_items >= route.len() as u64, "{}", query.name);
        let mut limited = |max_items| {
            let options = Arc::new(Options { max_items, ..Options::clone(&query.options) });
            outcome(&step_to_the_end(query, &options, || dice.rng.u64(1..500)).0)
        };
        if counters.peak_items > 1 {
            assert_eq!(limited(counters.peak_items), outcome(&route), "{}", query.name);
            assert_eq!(
                limited(counters.peak_items - 1),
                (Status::LimitExceeded, Reason::None, Vec::new()),
                "{}",
                query.name
            );
        }
    });
}

#[test]
fn routes_do_not_depend_on_the_edits_that_led_to_the_map() {
    for_each_query(120, true, |query, _| {
        let route = find_route(&query.model.rebuilt().grid, query.from, query.to, &query.options);
        assert_eq!(outcome(&route), outcome(&query.route()), "{}", query.name);
    });
}

#[test]
fn a_line_route_goes_as_far_as_the_line_is_legal_and_affordable() {
    for_each_query(300, true, |query, _| {
        let route = find_line_route(&query.model.grid, query.from, query.to, &query.options);
        let mut expected: Vec<Cell> = query.line_to(query.to).take(300).collect();
        let is_allowed = |cells: &[Cell]| {
            let cost = query.oracle.costs_along(cells).and_then(|costs| costs.last().copied());
            cost.is_some_and(|cost| cost <= query.options.max_cost * (1.0 + 4e-9))
        };
        expected.truncate(
            (1..=expected.len()).take_while(|&count| is_allowed(&expected[..count])).count(),
        );
        let (status, expected) = match expected.last() {
            Some(&end) if end == query.to => (Status::Found, expected),
            Some(_) if query.options.allow_partial => (Status::Partial, expected),
            _ => (Status::NoRoute, Vec::new()),
        };
        assert_eq!((route.status(), cells(&route)), (status, expected), "{}", query.name);
        assert_eq!(route.reason() == Reason::None, status == Status::Found, "{}", query.name);
    });
}

#[test]
fn a_route_is_clear_while_its_rest_is_legal() {
    for_each_query(300, true, |query, dice| {
        let route = query.route();
        let mut edited = query.model.clone();
        dice.edit(&mut edited, 2);
        let oracle = Oracle::new(&edited, &query.options, &[query.from], &[query.to]);
        let index = dice.rng.usize(..=route.len());
        let is_legal = oracle.costs_along(&cells(&route)[index..]).is_some();
        assert_eq!(is_route_clear(&edited.grid, &route, index), is_legal, "{}", query.name);
        assert_eq!(
            smooth_route(&edited.grid, &route).is_ok(),
            edited.grid.revision() == route.revision()
        );
    });
}

#[test]
fn shortcuts_touch_nothing_closed_blocked_or_dearer() {
    for_each_query(400, true, |query, _| {
        let Query { model, oracle, name, .. } = query;
        let route = query.route();
        let (cells, kept) = (cells(&route), smooth_route(&model.grid, &route).unwrap());
        assert_eq!(
            (kept.first(), kept.last().copied()),
            (cells.first().map(|_| &0), cells.len().checked_sub(1))
        );
        for pair in kept.windows(2).filter(|pair| pair[1] != pair[0] + 1) {
            let replaced = &cells[pair[0]..=pair[1]];
            assert!(
                !replaced.windows(2).any(|step| model.links.contains_key(&(step[0], step[1]))),
                "{name}"
            );
            let limit =
                replaced.iter().filter_map(|&cell| oracle.cost(cell)).fold(f64::INFINITY, f64::min);
            let touched: Vec<Cell> =
                Line::new(cells[pair[0]], cells[pair[1]], LineMode::Supercover).collect();
            for (index, &cell) in touched.iter().enumerate() {
                assert!(oracle.cost(cell).is_some_and(|cost| cost <= limit), "{name}");
                let mut beside = touched[..index]
                    .iter()
                    .filter(|a| (a.x - cell.x).abs() + (a.y - cell.y).abs() == 1);
                assert!(!beside.any(|&before| oracle.is_blocked(before, cell)), "{name}");
            }
        }
    });
}

#[test]
fn the_view_lists_the_legal_moves_and_never_overestimates() {
    for_each_query(150, true, |Query { model, from, to, options, oracle, name }, _| {
        let rules = Rules::new(&model.grid, options, &[*from], &[*to]);
        let view = View::new(&model.grid, &rules);
        for (&cell, &cost) in &oracle.costs_to(*to) {
            let moves: HashMap<Cell, f64> = oracle.moves(cell).collect();
            assert_eq!(view.neighbours(cell).count(), moves.len(), "{name}");
            assert!(
                view.neighbours(cell).all(|next| view.move_cost(cell, next) == Some(moves[&next])),
                "{name}"
            );
            if model.links.len() < 20 || cell.x == cell.y {
                assert!(view.estimate(cell, *to).unwrap() <= cost * (1.0 + 1e-12), "{name}");
            }
        }
    });
}
