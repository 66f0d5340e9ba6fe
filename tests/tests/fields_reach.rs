//! Questions of reach against the oracle, and against really making the edit.

use beeline_core::field::{Reachability, find_nearest_open, would_block};
use beeline_core::geometry::{Cell, Rect};
use beeline_core::search::Options;
use beeline_tests::model::{Edit, Model};
use beeline_tests::oracle::Oracle;
use beeline_tests::random::{Dice, seeds};

fn reaches_any(model: &Model, start: Cell, goals: &[Cell], options: &Options) -> bool {
    let costs = Oracle::new(model, options, &[start], goals).costs_from(start);
    goals.iter().any(|goal| costs.get(goal).is_some_and(|&cost| options.affords(cost)))
}

#[test]
fn is_reachable_under_any_options() {
    for seed in seeds(400) {
        let mut dice = Dice::with_edges(seed);
        let (mut model, reachability) = (dice.model(), Reachability::default());
        for _ in 0..5 {
            let (from, to) = (dice.end(&model), dice.end(&model));
            let options = Options { max_items: 1, ..dice.options(&model) };
            let answer = reachability.is_reachable(&model.grid, from, to, &options);
            assert_eq!(answer, reaches_any(&model, from, &[to], &options), "seed {seed}");
            dice.edit(&mut model, 1);
        }
    }
}

#[test]
fn many_questions_between_edits_and_on_snapshots() {
    let options = Options::default();
    for seed in seeds(300) {
        let mut dice = Dice::with_edges(seed);
        let (mut model, reachability) = (dice.model(), Reachability::default());
        let snapshot = model.clone();
        dice.edit(&mut model, 10);
        for model in [&snapshot, &model, &snapshot, &model] {
            let from = dice.cell(model.region);
            let costs = Oracle::new(model, &options, &[], &[]).costs_from(from);
            for to in model.region.cells() {
                let answer = reachability.is_reachable(&model.grid, from, to, &options);
                assert_eq!(answer, costs.contains_key(&to), "seed {seed}, {from} to {to}");
            }
        }
    }
}

#[test]
fn would_block_agrees_with_making_the_edit() {
    let mut counts = [0; 2];
    for seed in seeds(500) {
        let mut dice = Dice::with_edges(seed);
        let model = dice.model();
        for round in 0..4 {
            let options = if dice.one_in(2) { Options::default() } else { dice.options(&model) };
            let [starts, goals, mut cells] = [[1, 4], [1, 2], [1, 3]].map(|counts| {
                (0..dice.pick(&counts)).map(|_| dice.end(&model)).collect::<Vec<_>>()
            });
            let Cell { x, y } = dice.cell(model.region);
            let walls = [Rect::new(x, y - 12, 1, 25), Rect::new(x - 12, y, 25, 1), Rect::default()];
            cells.extend(dice.pick(&walls).cells());
            cells.extend([starts[0], goals[0]].into_iter().filter(|_| dice.one_in(12)));

            let mut edited = model.clone();
            for &cell in &cells {
                edited.apply(&Edit::FillSolid(Rect::square(cell, 1), true));
            }
            let is_blocked = starts.iter().any(|&start| {
                reaches_any(&model, start, &goals, &options)
                    && !reaches_any(&edited, start, &goals, &options)
            });
            let answer = would_block(&model.grid, &cells, &starts, &goals, &options);
            assert_eq!(answer, is_blocked, "seed {seed}, round {round}, {options:?}");
            counts[usize::from(answer)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "both answers must be common: {counts:?}");
}

#[test]
fn the_nearest_open_cell_is_by_distance_then_row() {
    for seed in seeds(400) {
        let mut dice = Dice::with_edges(seed);
        let model = dice.model();
        let options = dice.options(&model);
        let oracle = Oracle::new(&model, &options, &[], &[]);
        for _ in 0..10 {
            let from = dice.end(&model);
            let square = |a: i32, b: i32| u128::from(a.abs_diff(b)).pow(2);
            let open = model.region.cells().filter(|&cell| oracle.cost(cell).is_some());
            let nearest = open.min_by_key(|cell| square(cell.x, from.x) + square(cell.y, from.y));
            assert_eq!(find_nearest_open(&model.grid, from, &options), nearest, "seed {seed}");
        }
    }
}
