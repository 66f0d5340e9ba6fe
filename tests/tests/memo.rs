//! Jumps that are remembered from earlier searches change nothing but the time.

use std::sync::Arc;

use beeline_core::geometry::Cell;
use beeline_core::grid::Grid;
use beeline_core::routing::GridSearch;
use beeline_core::search::{Counters, Options, Status};
use beeline_tests::random::{Dice, seeds};

fn answer(grid: &Grid, [from, to]: [Cell; 2], options: &Options) -> (Status, Vec<Cell>, Counters) {
    let mut search = GridSearch::new(grid, from, to, &Arc::new(options.clone()));
    (search.step(grid, u64::MAX), search.route().cells().collect(), search.counters())
}

/// The only test in this file, since searches on other threads would push its memos out of the pool.
#[test]
fn a_map_searched_between_edits_answers_as_a_new_one() {
    for seed in seeds(120) {
        let mut dice = if seed % 2 == 0 { Dice::with_edges(seed) } else { Dice::new(seed) };
        let mut model = dice.model_of(80, 40);
        let unit = if seed % 3 == 0 { Options::default() } else { dice.options(&model) };
        let mut snapshot = model.clone();
        for round in 0..30 {
            let ends = [dice.end(&model), dice.end(&model)];
            let blockers = 0..dice.pick(&[0, 0, 5]);
            let blocked_cells = blockers.map(|_| dice.cell(model.grid.region())).collect();
            let options = Options { blocked_cells, ..unit.clone() };
            // A snapshot shares a past with the map, and then has edits of its own.
            let side = if dice.one_in(5) { &mut snapshot } else { &mut model };
            let expected = answer(&side.rebuilt().grid, ends, &options);
            assert_eq!(answer(&side.grid, ends, &options), expected, "seed {seed}, round {round}");
            dice.edit(side, round % 2);
            if dice.one_in(8) {
                snapshot = model.clone();
            }
        }
    }
}
