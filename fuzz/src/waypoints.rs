//! The input is the body of stored waypoints, which gets a valid frame here.

use std::collections::BTreeMap;
use std::sync::Arc;

use beeline_core::graph::Position;
use beeline_core::stored::{read_waypoints, write_waypoints};
use beeline_core::waypoints::Waypoints;
use beeline_tests::framing::{WAYPOINTS, body_of, sealed};
use beeline_tests::oracle::is_near;
use beeline_tests::random::Dice;

use crate::within_memory;

/// Reading takes memory in proportion to the input, and gives an error or waypoints that survive
/// saving and give right answers, however odd their numbers.
pub fn check(body: &[u8]) {
    let data = sealed(WAYPOINTS, body);
    let Ok(waypoints) = within_memory(32 * body.len(), || read_waypoints(&data)) else { return };
    let saved = write_waypoints(&waypoints);
    assert_eq!(body_of(&saved).len(), body.len());
    let copy = read_waypoints(&saved).expect("what was saved loads");
    assert_eq!(write_waypoints(&copy), saved);

    let mut enabled = waypoints.ids();
    enabled.retain(|&id| !waypoints.is_disabled(id).unwrap());
    let away = |&id: &i64| squared_distance(waypoints.position(id).unwrap(), [0.5; 3]);
    let closest = enabled.iter().copied().min_by(|a, b| away(a).total_cmp(&away(b)));
    assert_eq!(waypoints.closest_point([0.5; 3]), closest);

    let Some(&from) = enabled.first() else { return };
    let costs = plain_costs(&waypoints, from);
    for &to in enabled.iter().rev().take(4) {
        let route = waypoints.find_route(from, to, &Arc::default());
        let (found, cheapest) = (route.cost(), *costs.get(&to).unwrap_or(&f64::INFINITY));
        assert!(is_near(found, cheapest, 1e-6), "{found:?} to {to}, but {cheapest:?} will do");
    }
}

fn squared_distance(a: Position, b: Position) -> f64 {
    (0..3).map(|axis| (f64::from(a[axis]) - f64::from(b[axis])).powi(2)).sum()
}

/// The cheapest cost of each point that can be reached, by relaxing edges until none helps.
fn plain_costs(waypoints: &Waypoints, start: i64) -> BTreeMap<i64, f64> {
    let position = |id| waypoints.position(id).unwrap();
    let (mut costs, mut waiting) = (BTreeMap::from([(start, 0.0)]), BTreeMap::from([(start, 0.0)]));
    while let Some((from, so_far)) = waiting.pop_first() {
        for (to, given) in waypoints.edges(from).unwrap() {
            let cost =
                so_far + given.unwrap_or(squared_distance(position(from), position(to)).sqrt());
            if !waypoints.is_disabled(to).unwrap() && costs.get(&to).is_none_or(|&old| cost < old) {
                costs.insert(to, cost);
                waiting.insert(to, cost);
            }
        }
    }
    costs
}

/// Small graphs, with numbers from the least to the greatest.
pub fn seeds() -> impl Iterator<Item = Vec<u8>> {
    (0..40).map(|seed| {
        let (mut dice, mut waypoints) = (Dice::new(seed), Waypoints::default());
        let count = dice.pick(&[2, 4, 8, 70]);
        let coordinates = [0.0, 1.0, -2.5, 1e-40, f32::MAX];
        let costs = [None, Some(3.0), Some(1e9), Some(1e-300), Some(0.0)];
        let kinds = dice.rng.usize(2..=costs.len());
        for id in 0..count {
            waypoints.add_point(id, [(); 3].map(|()| dice.pick(&coordinates[..kinds]))).unwrap();
            waypoints.set_disabled(id, dice.one_in(8)).unwrap();
        }
        for _ in 0..2 * count {
            let (from, to) = (dice.rng.i64(0..count), dice.rng.i64(0..count));
            if from != to {
                waypoints.connect(from, to, dice.rng.bool(), dice.pick(&costs[..kinds])).unwrap();
            }
        }
        body_of(&write_waypoints(&waypoints))
    })
}
