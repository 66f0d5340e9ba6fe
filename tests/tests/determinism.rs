//! Digests of the answers on seeded maps. They hold in any build, on any thread and any processor,
//! which `cargo xtask determinism` checks.
//!
//! A change to the choice among equally good answers changes a digest, and is one that users notice.
//! A failure prints the new digest. If the change is meant, `cargo xtask determinism --renew` writes it.

use std::sync::Arc;
use std::thread;

use beeline_core::field::{Field, find_nearest_open};
use beeline_core::geometry::{Cell, Layout, LineMode, Point};
use beeline_core::grid::{DiagonalMode, Sight};
use beeline_core::routing::{GridRoute, find_line_route, find_route, smooth_route};
use beeline_core::search::Options;
use beeline_core::sight::{Aim, Cone, Radius, cast_ray, cast_ray_fan, visible_cells, visible_cone};
use beeline_core::waypoints::Waypoints;
use beeline_tests::model::{Edit, Model};
use beeline_tests::random::Dice;
use expect_test::expect;
use flate2::Crc;

const MAPS: u64 = 100;
const THREADS: usize = 3;

#[derive(Default)]
struct Digest(Crc);

impl Digest {
    /// The count comes too, so that no item can pass unseen from one list to the next.
    fn numbers(&mut self, numbers: impl IntoIterator<Item = u64>) {
        let numbers: Vec<_> = numbers.into_iter().map(u64::to_le_bytes).collect();
        self.0.update(numbers.as_flattened());
        self.0.update(&(numbers.len() as u64).to_le_bytes());
    }

    fn floats(&mut self, floats: impl IntoIterator<Item = f64>) {
        self.numbers(floats.into_iter().map(f64::to_bits));
    }

    fn cells(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.numbers(cells.into_iter().flat_map(|cell| [cell.x as u64, cell.y as u64]));
    }

    fn route(&mut self, route: &GridRoute) {
        self.numbers([route.status() as u64, route.reason() as u64]);
        self.cells(route.cells());
        self.floats(route.costs().iter().copied());
    }
}

/// Each map comes under each diagonal mode in turn, and every fifth is large.
fn map(seed: u64) -> Model {
    let mut dice = Dice::with_edges(seed / 4);
    let mut model =
        if (seed / 4).is_multiple_of(5) { dice.model_of(150, 100) } else { dice.model() };
    model.apply(&Edit::SetDiagonalMode(DiagonalMode::ALL[seed as usize % 4]));
    model
}

fn any_options(model: &Model, dice: &mut Dice) -> Arc<Options> {
    Arc::new(if dice.rng.bool() { Options::default() } else { dice.options(model) })
}

/// The digest of what `ask` hears on each map. Threads that share the maps, and race through them
/// both ways, must each get the same as one thread alone.
fn digest_of(ask: fn(&Model, &mut Dice, &mut Digest)) -> String {
    let maps: Vec<_> = (0..MAPS).map(|seed| (seed, map(seed))).collect();
    let answer = |(seed, model): &(u64, Model)| {
        let mut digest = Digest::default();
        ask(model, &mut Dice::with_edges(MAPS + seed), &mut digest);
        u64::from(digest.0.sum())
    };
    let alone: Vec<_> = maps.iter().map(answer).collect();
    thread::scope(|scope| {
        for thread in 0..THREADS {
            let mut turns: Vec<_> = maps.iter().zip(&alone).collect();
            if thread % 2 == 1 {
                turns.reverse();
            }
            scope.spawn(move || {
                for (map, &expected) in turns {
                    assert_eq!(answer(map), expected, "map {} differs among threads", map.0);
                }
            });
        }
    });
    let mut digest = Digest::default();
    digest.numbers(alone);
    format!("{:08x}", digest.0.sum())
}

fn ask_for_routes(model: &Model, dice: &mut Dice, digest: &mut Digest, count: usize) {
    for _ in 0..count {
        let (from, to, options) = (dice.end(model), dice.end(model), any_options(model, dice));
        let route = find_route(&model.grid, from, to, &options);
        digest.route(&route);
        digest.numbers(smooth_route(&model.grid, &route).unwrap().into_iter().map(|at| at as u64));
        digest.route(&find_line_route(&model.grid, from, to, &options));
    }
}

#[test]
fn routes() {
    expect!["858331eb"].assert_eq(&digest_of(|model, dice, digest| {
        ask_for_routes(model, dice, digest, 12);
    }));
}

/// Here the choice may depend on the calls so far, so each thread makes them on a map of its own.
#[test]
fn routes_after_prepare_and_edits() {
    expect!["57e5efdd"].assert_eq(&digest_of(|model, dice, digest| {
        let mut model = model.clone();
        model.grid.prepare().unwrap();
        for repair in [0, 100, u64::MAX] {
            ask_for_routes(&model, dice, digest, 3);
            dice.edit(&mut model, 2);
            model.grid.repair(repair);
        }
        ask_for_routes(&model, dice, digest, 3);
    }));
}

#[test]
fn fields() {
    expect!["53c0127f"].assert_eq(&digest_of(|model, dice, digest| {
        let (grid, options) = (&model.grid, any_options(model, dice));
        let goals: Vec<_> = (0..dice.pick(&[1, 1, 4])).map(|_| dice.end(model)).collect();
        let costs: Vec<_> = goals.iter().map(|_| dice.pick(&[0.0, 0.0, -7.3, 3.0])).collect();
        let field = Field::to_goals(grid, &goals, &costs, &options);
        for mut field in [field, Field::range(grid, goals[0], 25.0, &options)].map(Result::unwrap) {
            digest.cells(field.cells(grid));
            digest.floats(model.region.cells().map(|cell| field.cost(grid, cell)));
            let cells: Vec<_> = (0..60).map(|_| dice.cell(model.region)).collect();
            digest.cells(cells.iter().map(|&cell| field.next_cell(grid, cell)));
            cells.iter().take(3).for_each(|&cell| digest.route(&field.route(grid, cell)));
            let mut within = |at: i32| f64::from(at) + dice.rng.f64();
            let mut points: Vec<_> =
                cells.iter().map(|cell| Point::new(within(cell.x), within(cell.y))).collect();
            field.steer(grid, Layout::default(), &mut points);
            digest.floats(points.iter().flat_map(|point| [point.x, point.y]));
        }
        digest.cells(find_nearest_open(grid, goals[0], &options));
    }));
}

#[test]
fn views() {
    expect!["03081eec"].assert_eq(&digest_of(|model, dice, digest| {
        let mut grid = model.grid.clone();
        for sight in [Sight::Clear, Sight::Opaque].repeat(dice.pick(&[0, 10])) {
            grid.set_sight(dice.cell(model.region), sight).unwrap();
        }
        for mode in
            [LineMode::Diagonal, LineMode::Orthogonal, LineMode::Supercover, LineMode::XFirst]
        {
            let (origin, radius) =
                (dice.end(model), Radius::new(dice.pick(&[-1, 3, 8, 40])).unwrap());
            let cone = Cone::new(Point::new(dice.rng.f64() - 0.5, 0.25), 7.0 * dice.rng.f64());
            digest.cells(visible_cells(&grid, origin, radius));
            digest.cells(visible_cone(&grid, origin, radius, &cone.unwrap()));
            digest.cells(cast_ray(&grid, origin, dice.end(model), 2, mode));
            digest.cells(cast_ray_fan(&grid, origin, radius, 1, Aim::Border).unwrap());
        }
    }));
}

#[test]
fn waypoint_routes() {
    expect!["6925c0a9"].assert_eq(&digest_of(|_, dice, digest| {
        // On a lattice, many routes tie.
        let (mut waypoints, spacing) = (Waypoints::default(), dice.pick(&[1.0, 0.1, 37.3]));
        for id in 0..100 {
            let position = [id % 10, 0, id / 10].map(|at| at as f32 * spacing);
            waypoints.add_point(id, position).unwrap();
            for other in [id - 1, id - 9, id - 10, id - 11].into_iter().filter(|&other| other >= 0)
            {
                let cost = dice.one_in(30).then(|| dice.rng.f64());
                waypoints.connect(id, other, !dice.one_in(4), cost).unwrap();
            }
        }
        for _ in 0..8 {
            let (from, to) = (dice.rng.i64(0..100), dice.rng.i64(0..100));
            let route = waypoints.find_route(from, to, &Arc::default());
            digest.numbers(route.nodes.into_iter().map(i64::cast_unsigned));
            digest.floats(route.costs);
        }
    }));
}
