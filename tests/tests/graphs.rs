//! Searches of any graph, against the `pathfinding` crate's Dijkstra.

use std::collections::HashMap;
use std::sync::Arc;
use std::task::Poll;

use beeline_core::graph::{Answer, Graph, GraphError, GraphRoute, GraphSearch};
use beeline_core::search::{Counters, Options, Reason, Status};
use fastrand::Rng;
use pathfinding::prelude::dijkstra_all;

/// Costs are whole numbers, so that the oracle is exact.
#[derive(Clone, Default)]
struct Table {
    edges: HashMap<i64, Vec<(i64, u32)>>,
    estimates: HashMap<i64, f64>,
    neighbors_asked: u64,
    expanded: Vec<i64>,
    questions: u64,
    /// The revision changes while this question is being answered.
    edit_at: Option<u64>,
}

impl Table {
    fn of(edges: &[(i64, i64, u32)]) -> Self {
        let mut table = Self::default();
        for &(from, to, cost) in edges {
            table.edges.entry(from).or_default().push((to, cost));
            table.edges.entry(to).or_default();
        }
        table
    }

    fn costs_from(&self, start: i64) -> HashMap<i64, f64> {
        let reached = dijkstra_all(&start, |node| self.edges[node].clone());
        let costs = reached.into_iter().map(|(node, (_, cost))| (node, f64::from(cost)));
        costs.chain([(start, 0.0)]).collect()
    }

    fn answer<T>(&mut self, value: T) -> T {
        self.questions += 1;
        value
    }
}

impl Graph for Table {
    fn revision(&mut self) -> Answer<u64> {
        Ok(self.edit_at.is_some_and(|question| self.questions >= question).into())
    }

    fn is_valid(&mut self, node: i64) -> Answer<bool> {
        Ok(self.answer(self.edges.contains_key(&node)))
    }

    fn neighbor_count(&mut self, node: i64) -> Answer<i64> {
        self.expanded.push(node);
        Ok(self.answer(self.edges[&node].len() as i64))
    }

    fn neighbor(&mut self, node: i64, index: i64) -> Answer<i64> {
        self.neighbors_asked += 1;
        Ok(self.answer(self.edges[&node][index as usize].0))
    }

    fn step_cost(&mut self, from: i64, _to: i64, index: i64) -> Answer<f64> {
        Ok(self.answer(self.edges[&from][index as usize].1.into()))
    }

    fn estimate(&mut self, node: i64, _goal: i64) -> Answer<f64> {
        Ok(self.answer(self.estimates.get(&node).copied().unwrap_or(0.0)))
    }
}

/// Also checks that each step keeps to its budget.
fn search(
    table: &mut Table,
    (from, to): (i64, i64),
    options: &Options,
    budget: u64,
) -> (GraphRoute, Counters) {
    let mut search = GraphSearch::new(table, from, to, &Arc::new(options.clone())).unwrap();
    loop {
        let (work, asked) = (search.counters().work_done, table.neighbors_asked);
        let poll = search.step(table, budget).unwrap();
        let is_stale = matches!(&poll, Poll::Ready(route) if route.status == Status::Stale);
        assert!(is_stale || (1..=budget).contains(&(search.counters().work_done - work)));
        assert!(table.neighbors_asked - asked <= budget);
        if let Poll::Ready(route) = poll {
            return (route, search.counters());
        }
    }
}

fn find(table: &mut Table, ends: (i64, i64), options: &Options) -> GraphRoute {
    search(table, ends, options, u64::MAX).0
}

/// Ids of any size, some free edges, and estimates that are admissible but far from consistent.
fn random_query(seed: u64) -> (Table, (i64, i64)) {
    let mut rng = Rng::with_seed(seed);
    let nodes: Vec<i64> = (0..rng.usize(1..40)).map(|_| rng.i64(..) >> rng.u32(..60)).collect();
    let mut table = Table::default();
    for &node in &nodes {
        let edges = (0..rng.usize(..5)).map(|_| (*rng.choice(&nodes).unwrap(), rng.u32(..9)));
        table.edges.insert(node, edges.collect());
    }
    let ends = (*rng.choice(&nodes).unwrap(), *rng.choice(&nodes).unwrap());
    for &node in &nodes {
        let true_cost = table.costs_from(node).get(&ends.1).copied().unwrap_or(30.0);
        table.estimates.insert(node, (true_cost * rng.f64() * 1.5).floor().min(true_cost));
    }
    (table, ends)
}

fn check_steps(table: &Table, route: &GraphRoute, start: i64) {
    assert_eq!((route.nodes[0], route.costs[0]), (start, 0.0));
    for (nodes, costs) in route.nodes.windows(2).zip(route.costs.windows(2)) {
        assert!(table.edges[&nodes[0]].contains(&(nodes[1], (costs[1] - costs[0]) as u32)));
    }
}

#[test]
fn routes_are_the_cheapest() {
    let mut reopenings = 0;
    for seed in 0..3000 {
        let (mut table, (from, to)) = random_query(seed);
        let route = find(&mut table, (from, to), &Options::default());
        if let Some(&cost) = table.costs_from(from).get(&to) {
            assert_eq!((route.status, route.cost()), (Status::Found, cost), "seed {seed}");
            assert_eq!(route.nodes.last(), Some(&to));
            check_steps(&table, &route, from);
        } else {
            assert_eq!(route, GraphRoute::empty(Status::NoRoute, Reason::Unreachable, 0));
        }
        table.expanded.sort_unstable();
        reopenings += table.expanded.windows(2).filter(|pair| pair[0] == pair[1]).count();
    }
    assert!(reopenings > 100, "the estimates are too tame to test reopening");
}

#[test]
fn an_overestimate_still_gives_a_real_route_at_its_true_cost() {
    for seed in 0..3000 {
        let (mut table, (from, to)) = random_query(seed);
        table.estimates.values_mut().for_each(|estimate| *estimate *= 5.0);
        let route = find(&mut table, (from, to), &Options::default());
        assert_eq!(route.status == Status::Found, table.costs_from(from).contains_key(&to));
        if route.status == Status::Found {
            check_steps(&table, &route, from);
        }
    }
}

#[test]
fn every_budget_gives_the_same_route_and_counters() {
    for seed in 0..500 {
        let (mut table, ends) = random_query(seed);
        let max_items = if seed % 5 == 0 { 20 } else { 1000 };
        let options = Options { allow_partial: seed % 2 == 0, max_items, ..Options::default() };
        let whole = search(&mut table, ends, &options, u64::MAX);
        for budget in [1, 2, 3, 7, 50] {
            assert_eq!(search(&mut table, ends, &options, budget), whole, "seed {seed}");
        }
    }
}

#[test]
fn the_peak_is_exactly_the_least_limit_that_is_enough() {
    for seed in 0..500 {
        let (mut table, ends) = random_query(seed);
        let (route, Counters { peak_items, .. }) = search(&mut table, ends, &Options::default(), 9);
        let limited = |max_items| Options { max_items, ..Options::default() };
        assert_eq!(find(&mut table, ends, &limited(peak_items)), route);
        let refused = GraphRoute::empty(Status::LimitExceeded, Reason::None, 0);
        assert_eq!(find(&mut table, ends, &limited(peak_items - 1)), refused);
    }
}

#[test]
fn the_peak_counts_records_queue_entries_and_route_nodes() {
    let peak = |edges: &[_], goal| {
        search(&mut Table::of(edges), (0, goal), &Options::default(), 9).1.peak_items
    };
    // Five records and the five nodes of the route.
    assert_eq!(peak(&[(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 4, 1)], 4), 10);
    // Five records and four entries, and no route.
    assert_eq!(peak(&[(0, 1, 1), (0, 2, 1), (0, 3, 1), (0, 4, 1), (9, 9, 0)], 9), 9);
}

#[test]
fn max_cost_is_inclusive() {
    for seed in 0..1000 {
        let (mut table, ends) = random_query(seed);
        let route = find(&mut table, ends, &Options::default());
        if route.status == Status::Found && route.cost() > 0.0 {
            let within = |max_cost| Options { max_cost, ..Options::default() };
            assert_eq!(find(&mut table, ends, &within(route.cost())), route);
            let refused = GraphRoute::empty(Status::NoRoute, Reason::TooCostly, 0);
            assert_eq!(find(&mut table, ends, &within(route.cost() - 0.5)), refused);
        }
    }
}

#[test]
fn a_partial_route_ends_at_the_lowest_estimate_and_is_cut_to_max_cost() {
    for seed in 0..2000 {
        let (mut table, (from, to)) = random_query(seed);
        let options = Options { allow_partial: true, ..Options::default() };
        let whole = find(&mut table, (from, to), &options);
        let costs = table.costs_from(from);
        if !costs.contains_key(&to) {
            let rank = |(&node, &cost)| (table.estimates[&node] as u32, cost as u32, node);
            let (_, cost, nearest) = costs.iter().map(rank).min().unwrap();
            assert_eq!((whole.status, whole.reason), (Status::Partial, Reason::Unreachable));
            assert_eq!((whole.nodes.last(), whole.cost()), (Some(&nearest), cost.into()));
        }
        let cut = find(&mut table, (from, to), &Options { max_cost: 6.0, ..options });
        if whole.cost() <= 6.0 {
            assert_eq!(cut, whole);
        } else {
            assert_eq!((cut.status, cut.reason), (Status::Partial, Reason::TooCostly));
            assert_eq!(cut.nodes, whole.nodes[..whole.costs.partition_point(|&cost| cost <= 6.0)]);
        }
    }
}

#[test]
fn an_edit_during_any_question_makes_the_search_stale_at_once() {
    for seed in 0..50 {
        let (table, ends) = random_query(seed);
        let mut unedited = table.clone();
        find(&mut unedited, ends, &Options::default());
        for question in 1..=unedited.questions {
            let mut table = Table { edit_at: Some(question), ..table.clone() };
            let (route, _) = search(&mut table, ends, &Options::default(), 1 + seed);
            assert_eq!(route, GraphRoute::empty(Status::Stale, Reason::None, 0));
            assert_eq!(table.questions, question);
        }
    }
}

#[test]
fn a_node_with_100_000_neighbours_is_read_a_budget_at_a_time() {
    let spokes = (1..=100_000).map(|spoke| (0, spoke << 32, 200_000 - spoke as u32));
    let mut table = Table::of(&spokes.chain([(99_999 << 32, -1, 0)]).collect::<Vec<_>>());
    let (route, counters) = search(&mut table, (0, -1), &Options::default(), 16);
    assert_eq!(route.nodes, [0, 99_999 << 32, -1]);
    assert_eq!(counters.edges_examined, 100_001);
}

#[test]
fn the_queue_orders_by_total_then_by_highest_cost_then_by_arrival() {
    let edges = [(0, 1, 1), (0, 2, 3), (0, 3, 3), (0, 4, 2), (0, 5, 1), (9, 9, 0)];
    let mut table = Table::of(&edges);
    table.estimates = [(1, 4.0), (2, 2.0), (3, 2.0), (4, 3.0), (5, 3.0)].into();
    find(&mut table, (0, 9), &Options::default());
    assert_eq!(table.expanded, [0, 5, 2, 3, 4, 1]);
}

#[test]
fn invalid_ends_are_blocked() {
    let mut table = Table::of(&[(0, 1, 1)]);
    table.estimates = [(0, 2.0), (1, 1.0)].into();
    let partial = Options { allow_partial: true, ..Options::default() };
    assert_eq!(find(&mut table, (7, 7), &partial).reason, Reason::StartBlocked);
    assert_eq!(find(&mut table, (0, 7), &Options::default()).reason, Reason::GoalBlocked);
    let route = find(&mut table, (0, 7), &partial);
    assert_eq!((route.status, route.reason), (Status::Partial, Reason::GoalBlocked));
    assert_eq!(route.nodes, [0, 1]);
}

#[test]
fn a_bad_answer_is_an_error() {
    let failure = |table: &mut Table| {
        GraphSearch::new(table, 0, 2, &Arc::default()).unwrap().step(table, 100).unwrap_err()
    };
    let mut table = Table::of(&[(0, 1, 1), (1, 2, 1)]);
    table.estimates = [(2, 0.5)].into();
    assert_eq!(failure(&mut table), GraphError::GoalEstimate { goal: 2, estimate: 0.5 });
    table.estimates = [(1, f64::INFINITY)].into();
    assert_eq!(failure(&mut table), GraphError::Estimate { node: 1, estimate: f64::INFINITY });
    table.edges.remove(&1);
    assert_eq!(failure(&mut table), GraphError::InvalidNeighbor { node: 0, index: 0, neighbor: 1 });
}
