//! Waypoints and graphs of any kind, on a square lattice with scattered points and a fifth of its roads missing.

use std::sync::Arc;

use beeline_core::graph::{Answer, Graph, GraphSearch, Position};
use beeline_core::stored::{read_waypoints, write_waypoints};
use beeline_core::waypoints::Waypoints;
use divan::Bencher;
use fastrand::Rng;
use pathfinding::prelude::astar;

/// About 100, 10,000 and 100,000 points.
const SIDES: [i64; 3] = [10, 100, 316];

struct Roads {
    positions: Vec<Position>,
    neighbours: Vec<Vec<i64>>,
    pairs: Vec<i64>,
}

impl Roads {
    fn new(side: i64) -> Self {
        let (mut rng, count) = (Rng::with_seed(1), side * side);
        let mut roads = Self {
            positions: Vec::new(),
            neighbours: vec![Vec::new(); count as usize],
            pairs: Vec::new(),
        };
        for id in 0..count {
            let (x, y) = (id % side, id / side);
            roads.positions.push([x as f32 + rng.f32() * 0.8, 0.0, y as f32 + rng.f32() * 0.8]);
            for (other, exists) in [(id - 1, x > 0), (id - side, y > 0)] {
                // The roads along the border stay, so that the corners are joined.
                if exists && (rng.f32() < 0.8 || x == 0 || y == side - 1) {
                    roads.pairs.extend([id, other]);
                    roads.neighbours[id as usize].push(other);
                    roads.neighbours[other as usize].push(id);
                }
            }
        }
        roads
    }

    fn last(&self) -> i64 {
        self.positions.len() as i64 - 1
    }

    fn distance(&self, from: i64, to: i64) -> f64 {
        let ([x, _, y], [to_x, _, to_y]) =
            (self.positions[from as usize], self.positions[to as usize]);
        f64::from((x - to_x).powi(2) + (y - to_y).powi(2)).sqrt()
    }

    fn waypoints(&self) -> Waypoints {
        let mut waypoints = Waypoints::default();
        waypoints.add_points(&(0..=self.last()).collect::<Vec<_>>(), &self.positions).unwrap();
        waypoints.connect_pairs(&self.pairs, true).unwrap();
        waypoints
    }
}

impl Graph for Roads {
    fn revision(&mut self) -> Answer<u64> {
        Ok(0)
    }

    fn is_valid(&mut self, node: i64) -> Answer<bool> {
        Ok((0..=self.last()).contains(&node))
    }

    fn neighbor_count(&mut self, node: i64) -> Answer<i64> {
        Ok(self.neighbours[node as usize].len() as i64)
    }

    fn neighbor(&mut self, node: i64, index: i64) -> Answer<i64> {
        Ok(self.neighbours[node as usize][index as usize])
    }

    fn step_cost(&mut self, from: i64, to: i64, _: i64) -> Answer<f64> {
        Ok(self.distance(from, to))
    }

    fn estimate(&mut self, node: i64, goal: i64) -> Answer<f64> {
        Ok(self.distance(node, goal))
    }
}

/// From corner to corner.
mod route {
    use super::*;

    #[divan::bench(args = SIDES)]
    fn baseline(bencher: Bencher, side: i64) {
        let roads = &Roads::new(side);
        let length = |from, to| (roads.distance(from, to) * 1e6) as u64;
        let steps =
            |&at: &i64| roads.neighbours[at as usize].iter().map(move |&to| (to, length(at, to)));
        bencher
            .bench(|| astar(&0, steps, |&at| length(at, roads.last()), |&at| at == roads.last()));
    }

    #[divan::bench(args = SIDES)]
    fn any_graph(bencher: Bencher, side: i64) {
        let (mut roads, options) = (Roads::new(side), Arc::default());
        bencher.bench_local(|| {
            let mut search: GraphSearch =
                GraphSearch::new(&mut roads, 0, side * side - 1, &options)?;
            search.step(&mut roads, u64::MAX)
        });
    }

    #[divan::bench(args = SIDES)]
    fn waypoints(bencher: Bencher, side: i64) {
        let (waypoints, options) = (Roads::new(side).waypoints(), Arc::default());
        bencher.bench_local(|| waypoints.find_route(0, side * side - 1, &options));
    }
}

mod making {
    use super::*;

    #[divan::bench(args = SIDES)]
    fn baseline(side: i64) {
        divan::black_box_drop(Roads::new(side));
    }

    #[divan::bench(args = SIDES)]
    fn waypoints(bencher: Bencher, side: i64) {
        let roads = Roads::new(side);
        bencher.bench(|| drop(roads.waypoints()));
    }

    #[divan::bench(args = SIDES)]
    fn write_and_read(bencher: Bencher, side: i64) {
        let waypoints = Roads::new(side).waypoints();
        bencher.bench_local(|| drop(read_waypoints(&write_waypoints(&waypoints))));
    }
}

mod closest_point {
    use super::*;

    #[divan::bench(args = SIDES)]
    fn baseline(bencher: Bencher, side: i64) {
        let roads = Roads::new(side);
        bencher.bench(|| (0..=roads.last()).min_by_key(|&id| roads.distance(id, side).to_bits()));
    }

    #[divan::bench(args = SIDES)]
    fn waypoints(bencher: Bencher, side: i64) {
        let (waypoints, mut rng) = (Roads::new(side).waypoints(), Rng::with_seed(2));
        bencher.bench_local(|| waypoints.closest_point([0; 3].map(|_| rng.f32() * side as f32)));
    }
}
