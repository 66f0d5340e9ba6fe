//! Waypoints under random edits, against a plain model and the `pathfinding` crate's Dijkstra.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::task::Poll;

use beeline_core::graph::{GraphRoute, Position};
use beeline_core::search::{Options, Reason, Status};
use beeline_core::waypoints::{WaypointError, WaypointSearch, Waypoints};
use fastrand::Rng;
use pathfinding::prelude::dijkstra;

/// The oracle counts in these parts of a cost.
const PARTS: f64 = 1e9;

#[derive(Default)]
struct Model {
    /// Each point's position, and whether it is disabled.
    points: BTreeMap<i64, (Position, bool)>,
    edges: BTreeMap<(i64, i64), Option<f64>>,
}

impl Model {
    fn is_open(&self, id: i64) -> bool {
        self.points.get(&id).is_some_and(|point| !point.1)
    }

    fn step_cost(&self, from: i64, to: i64) -> f64 {
        self.edges[&(from, to)].unwrap_or(distance(self.points[&from].0, self.points[&to].0))
    }

    fn cheapest(&self, from: i64, to: i64) -> Option<f64> {
        let steps = |&id: &i64| {
            let edges = self.edges.range((id, 0)..=(id, i64::MAX)).map(|(&ends, _)| ends);
            edges
                .filter(|&(_, to)| self.is_open(to))
                .map(|(from, to)| (to, (self.step_cost(from, to) * PARTS).round() as u64))
        };
        let (_, cost) = dijkstra(&from, steps, |&id| id == to).filter(|_| self.is_open(from))?;
        Some(cost as f64 / PARTS)
    }

    /// The same waypoints, made in another order.
    fn rebuild(&self) -> Waypoints {
        let mut waypoints = Waypoints::default();
        let (ids, positions): (Vec<i64>, Vec<Position>) =
            self.points.iter().rev().map(|(&id, point)| (id, point.0)).unzip();
        waypoints.add_points(&ids, &positions).unwrap();
        for (&(from, to), &cost) in self.edges.iter().rev() {
            match cost {
                None => waypoints.connect_pairs(&[from, to], false).unwrap(),
                Some(_) => waypoints.connect(from, to, false, cost).unwrap(),
            }
        }
        for id in ids {
            waypoints.set_disabled(id, !self.is_open(id)).unwrap();
        }
        waypoints
    }
}

fn distance(a: Position, b: Position) -> f64 {
    a.iter().zip(b).map(|(&a, b)| f64::from(a - b).powi(2)).sum::<f64>().sqrt()
}

fn random_id(rng: &mut Rng) -> i64 {
    rng.i64(0..24) << 33
}

/// On a small lattice, so that ties and coinciding points are common.
fn random_position(rng: &mut Rng) -> Position {
    [rng.u8(..5), rng.u8(..2), rng.u8(..5)].map(f32::from)
}

fn edit(rng: &mut Rng, waypoints: &mut Waypoints, model: &mut Model) {
    let (id, other, both_ways) = (random_id(rng), random_id(rng), rng.bool());
    let pairs = [(id, other), (other, id)].into_iter().take(1 + usize::from(both_ways));
    match rng.u8(..30) {
        0 if waypoints.remove_point(id).is_ok() => {
            model.points.remove(&id);
            model.edges.retain(|&(from, to), _| from != id && to != id);
        }
        1..3 if waypoints.set_disabled(id, both_ways).is_ok() => {
            model.points.get_mut(&id).unwrap().1 = both_ways;
        }
        3..12 if waypoints.disconnect(id, other, both_ways).is_ok() => {
            pairs.for_each(|ends| _ = model.edges.remove(&ends));
        }
        12..24 => {
            let cost = (rng.u8(..8) == 0).then(|| f64::from(rng.u8(..20)) / 2.0);
            if waypoints.connect(id, other, both_ways, cost).is_ok() {
                model.edges.extend(pairs.map(|ends| (ends, cost)));
            }
        }
        _ => {
            let position = random_position(rng);
            waypoints.add_point(id, position).unwrap();
            model.points.entry(id).or_default().0 = position;
        }
    }
}

fn find(waypoints: &Waypoints, from: i64, to: i64, options: &Options, budget: u64) -> GraphRoute {
    let mut search = WaypointSearch::new(waypoints, from, to, &Arc::new(options.clone()));
    loop {
        if let Poll::Ready(route) = search.step(waypoints.network(), budget) {
            return route;
        }
    }
}

fn row(length: u8) -> Waypoints {
    let mut waypoints = Waypoints::default();
    for id in 0..length {
        waypoints.add_point(id.into(), [id.into(), 0.0, 0.0]).unwrap();
    }
    for id in 1..length.into() {
        waypoints.connect(id - 1, id, true, None).unwrap();
    }
    waypoints
}

#[test]
fn routes_are_the_cheapest_and_do_not_depend_on_the_order_of_edits() {
    let mut found = 0;
    for seed in 0..100 {
        let (mut rng, options) = (Rng::with_seed(seed), Options::default());
        let (mut waypoints, mut model): (Waypoints, Model) = Default::default();
        // Idle points move the others through the places of a page, and over its end.
        for id in 1..=seed.cast_signed() {
            waypoints.add_point(id, [0.0; 3]).unwrap();
            model.points.insert(id, Default::default());
        }
        for _ in 0..30 {
            (0..12).for_each(|_| edit(&mut rng, &mut waypoints, &mut model));
            let (from, to) = (random_id(&mut rng), random_id(&mut rng));
            let route = waypoints.find_route(from, to, &Arc::default());
            let rebuilt = model.rebuild();
            assert!(rebuilt == waypoints, "seed {seed}");
            assert_eq!(route.nodes, find(&rebuilt, from, to, &options, 1).nodes);
            let Some(cost) = model.cheapest(from, to) else {
                assert_eq!(route.status, Status::NoRoute, "seed {seed}");
                continue;
            };
            found += 1;
            let walked: f64 =
                route.nodes.windows(2).map(|ids| model.step_cost(ids[0], ids[1])).sum();
            assert!((route.cost() - cost).abs() < 1e-7 && walked == route.cost(), "seed {seed}");
            assert!(route.nodes.iter().map(|id| model.points[id].0).eq(route.positions));
        }
    }
    assert!(found > 500, "only {found} routes exist");
}

#[test]
fn the_closest_point_is_the_nearest_enabled_one_with_the_lowest_id() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let (mut waypoints, mut model): (Waypoints, Model) = Default::default();
        for _ in 0..300 {
            let position = random_position(&mut rng);
            let away = |id: &i64| distance(model.points[id].0, position);
            let open = model.points.keys().copied().filter(|&id| model.is_open(id));
            let expected = open.min_by(|a, b| away(a).total_cmp(&away(b)));
            assert_eq!(waypoints.closest_point(position), expected, "seed {seed}");
            edit(&mut rng, &mut waypoints, &mut model);
        }
    }
}

#[test]
fn the_index_takes_coinciding_and_enormous_positions() {
    let mut waypoints = Waypoints::default();
    for id in 0..600 {
        let far = if id % 2 == 0 { f32::MAX } else { f32::MIN };
        waypoints.add_point(id, if id < 300 { [far; 3] } else { [0.0; 3] }).unwrap();
    }
    assert_eq!(waypoints.closest_point([1.0; 3]), Some(300));
    waypoints.connect(0, 1, false, None).unwrap();
    assert_eq!(find(&waypoints, 0, 1, &Options::default(), 9).status, Status::Found);
}

#[test]
fn edges_of_no_length_are_walked_even_when_there_are_no_others() {
    let mut waypoints = Waypoints::default();
    waypoints.add_points(&[0, 1], &[[1.0; 3]; 2]).unwrap();
    for cost in [None, Some(2.0)] {
        waypoints.connect(0, 1, false, cost).unwrap();
        assert_eq!(waypoints.find_route(0, 1, &Arc::default()).cost(), cost.unwrap_or(0.0));
    }
}

#[test]
fn the_peak_counts_records_and_route_nodes() {
    let waypoints = row(5);
    let mut search = WaypointSearch::new(&waypoints, 0, 4, &Arc::default());
    assert!(search.step(waypoints.network(), u64::MAX).is_ready());
    assert_eq!((search.counters().peak_items, search.revision()), (10, waypoints.revision()));
}

#[test]
fn a_partial_route_ends_nearest_the_goal_even_when_an_edge_is_free() {
    let mut waypoints = row(5);
    waypoints.connect(0, 1, true, Some(0.0)).unwrap();
    waypoints.set_disabled(4, true).unwrap();
    let options = Options { allow_partial: true, ..Options::default() };
    let route = find(&waypoints, 0, 4, &options, 9);
    assert_eq!((route.status, route.reason), (Status::Partial, Reason::GoalBlocked));
    assert_eq!(route.nodes, [0, 1, 2, 3]);
    let nowhere = find(&waypoints, 0, 99, &options, 9);
    assert_eq!((nowhere.status, nowhere.reason), (Status::NoRoute, Reason::GoalBlocked));
}

#[test]
fn an_edit_makes_a_search_stale_but_leaves_a_snapshot_alone() {
    let mut waypoints = row(100);
    let [mut live, mut apart] =
        [(); 2].map(|()| WaypointSearch::new(&waypoints, 0, 99, &Arc::default()));
    let snapshot = waypoints.network().clone();
    assert!(live.step(waypoints.network(), 5).is_pending());
    waypoints.remove_point(50).unwrap();
    let status = |poll: Poll<GraphRoute>| poll.map(|route| route.status);
    assert_eq!(status(live.step(waypoints.network(), 5)), Poll::Ready(Status::Stale));
    assert_eq!(status(apart.step(&snapshot, u64::MAX)), Poll::Ready(Status::Found));
}

#[test]
fn every_edit_raises_the_revision_and_shows_in_a_comparison() {
    type Edit = fn(&mut Waypoints) -> Result<(), WaypointError>;
    let edits: [Edit; 9] = [
        |waypoints| waypoints.add_point(7, [0.0; 3]),
        |waypoints| waypoints.add_point(7, [1.0; 3]),
        |waypoints| waypoints.set_disabled(7, true),
        |waypoints| waypoints.remove_point(7),
        |waypoints| waypoints.connect_pairs(&[0, 2], false),
        |waypoints| waypoints.connect(0, 2, false, Some(2.0)),
        |waypoints| waypoints.disconnect(0, 2, false),
        |waypoints| waypoints.add_points(&[3, 4, 5, 6], &[[0.0; 3]; 4]),
        |waypoints| {
            waypoints.replace(row(2));
            Ok(())
        },
    ];
    let mut waypoints = row(3);
    for (index, edit) in edits.into_iter().enumerate() {
        let before = waypoints.clone();
        edit(&mut waypoints).unwrap();
        assert!(waypoints.revision() > before.revision(), "edit {index}");
        assert!(before != waypoints, "edit {index}");
    }
    assert_eq!(
        (waypoints.point_count(), waypoints.has_point(1), waypoints.has_point(2)),
        (2, true, false)
    );
}

#[test]
fn the_estimate_keeps_a_search_on_its_way_unless_an_edge_is_cheap_for_its_length() {
    let expanded = |waypoints: &Waypoints| {
        let mut search = WaypointSearch::new(waypoints, 100, 150, &Arc::default());
        assert!(search.step(waypoints.network(), u64::MAX).is_ready());
        search.counters().nodes_expanded
    };
    let mut waypoints = row(200);
    assert!((50..=51).contains(&expanded(&waypoints)));
    waypoints.connect(0, 199, false, Some(0.0)).unwrap();
    assert!(expanded(&waypoints) >= 99);
    waypoints.disconnect(0, 199, false).unwrap();
    assert!((50..=51).contains(&expanded(&waypoints)));
}

#[test]
fn refused_and_idle_edits_leave_the_revision_alone() {
    let mut waypoints = row(3);
    let revision = waypoints.revision();
    assert_eq!(waypoints.add_points(&[7, -1], &[[0.0; 3]; 2]), Err(WaypointError::NegativeId(-1)));
    assert_eq!(waypoints.connect_pairs(&[0, 2, 0, 9], true), Err(WaypointError::UnknownId(9)));
    assert_eq!(waypoints.connect_pairs(&[0, 2, 0], true), Err(WaypointError::OddPairs(3)));
    assert_eq!(waypoints.connect(0, 2, true, Some(-2.0)), Err(WaypointError::Cost(-2.0)));
    waypoints.add_point(1, [1.0, 0.0, 0.0]).unwrap();
    waypoints.connect_pairs(&[0, 1], true).unwrap();
    waypoints.disconnect(0, 2, true).unwrap();
    waypoints.set_disabled(1, false).unwrap();
    waypoints.replace(row(3));
    assert_eq!((waypoints.revision(), waypoints.ids()), (revision, vec![0, 1, 2]));
}
