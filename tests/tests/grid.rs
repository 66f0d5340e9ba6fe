//! The map itself: edits, revisions, snapshots, text and refusals.

use std::collections::HashMap;
use std::sync::Arc;

use beeline_core::geometry::{Cell, Rect};
use beeline_core::grid::{DiagonalMode, Grid, GridError, MAX_COORDINATE};
use beeline_core::routing::find_route;
use beeline_tests::model::{Edit, Model};
use beeline_tests::random::{Dice, seeds};

fn read(text: &str) -> Result<Grid, GridError> {
    Grid::from_text(text, DiagonalMode::Never, &HashMap::new())
}

fn contents(grid: &Grid) -> (Rect, Vec<f64>) {
    (grid.region(), grid.costs(grid.region()).unwrap())
}

fn assert_matches(grid: &Grid, model: &Model) {
    let Rect { x, y, width, height } = model.region;
    assert_eq!(grid.region(), model.region);
    for cell in Rect::new(x - 1, y - 1, width + 2, height + 2).cells() {
        let expected =
            model.ground(cell).map_or((true, 0.0, 0), |g| (g.is_solid, g.cost, g.terrain));
        assert_eq!((grid.is_solid(cell), grid.remembered_cost(cell), grid.terrain(cell)), expected);
        assert_eq!(grid.cost(cell), if expected.0 { 0.0 } else { expected.1 });
    }
    assert_eq!(model.blocked_steps, grid.blocked_steps().collect());
    assert_eq!(model.links, grid.links().map(|(from, to, cost)| ((from, to), cost)).collect());
}

#[test]
fn an_edit_shows_at_once_and_spares_snapshots() {
    for seed in seeds(150) {
        let mut dice = Dice::with_edges(seed);
        let mut model = dice.model();
        for _ in 0..8 {
            let before = model.clone();
            dice.edit(&mut model, 1);
            assert_matches(&model.grid, &model);
            assert_matches(&before.grid, &before);
            let state = |m: &Model| {
                (
                    m.region,
                    m.diagonal_mode,
                    m.cells.clone(),
                    m.blocked_steps.clone(),
                    m.links.clone(),
                )
            };
            if state(&model) != state(&before) {
                assert!(model.grid.revision() > before.grid.revision(), "seed {seed}");
            }
        }
    }
}

#[test]
fn large_fills_and_single_cells_make_the_same_map() {
    for seed in seeds(20) {
        let mut dice = Dice::new(seed);
        let mut model = dice.model_of(150, 70);
        for _ in 0..4 {
            let corner = dice.cell(model.region);
            let rect = Rect::new(corner.x - 90, corner.y - 40, 150, 70);
            let cost = dice.pick(&[0.0, 1.0, 2.5]);
            model.apply(&Edit::FillCost(rect, cost));
        }
        assert_matches(&model.grid, &model);
        let mut by_cell = Model::new(model.region, model.diagonal_mode);
        by_cell.apply(&Edit::SetDiagonalCost(model.diagonal_cost));
        for cell in model.region.cells() {
            by_cell.grid.set_cost(cell, model.grid.cost(cell)).unwrap();
        }
        for _ in 0..10 {
            let (from, to) = (dice.cell(model.region), dice.cell(model.region));
            let [a, b] = [&model.grid, &by_cell.grid]
                .map(|grid| find_route(grid, from, to, &Arc::default()));
            assert!(a.cells().eq(b.cells()), "seed {seed}, {from} to {to}");
        }
    }
}

#[test]
fn an_edit_that_changes_nothing_keeps_the_revision() {
    let mut grid = read(".#5").unwrap();
    let (open, wall, region) = (Cell::new(0, 0), Cell::new(1, 0), grid.region());
    grid.add_link(open, wall, 2.0).unwrap();
    let revision = grid.revision();
    grid.set_cost(open, 1.0).unwrap();
    grid.set_cost(wall, f64::INFINITY).unwrap();
    grid.set_solid(wall, true).unwrap();
    grid.set_costs(region, &[1.0, 0.0, 5.0]).unwrap();
    grid.fill_cost(Rect::new(9, 9, 5, 5), 2.0).unwrap();
    grid.fill_terrain(region, 0).unwrap();
    grid.set_step_blocked(open, wall, false).unwrap();
    grid.add_link(open, wall, 2.0).unwrap();
    grid.remove_link(wall, open).unwrap();
    grid.set_region(region).unwrap();
    grid.set_diagonal_mode(DiagonalMode::Never);
    grid.set_diagonal_cost(grid.diagonal_cost()).unwrap();
    assert_eq!(grid.revision(), revision);
}

#[test]
fn a_fill_of_whole_rows_leaves_the_other_rows() {
    let mut grid = Grid::new(Rect::new(0, 0, 200, 100), DiagonalMode::Never).unwrap();
    grid.fill_cost(Rect::new(-5, 13, 300, 70), 3.0).unwrap();
    grid.set_cost(Cell::new(7, 40), 9.0).unwrap();
    for cell in grid.region().cells() {
        let expected = if (13..83).contains(&cell.y) { 3.0 } else { 1.0 };
        assert_eq!(
            grid.cost(cell),
            if cell == Cell::new(7, 40) { 9.0 } else { expected },
            "{cell}"
        );
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut grid = read(".#5").unwrap();
    let before = (contents(&grid), grid.revision());
    let (cell, outside, region) = (Cell::new(0, 0), Cell::new(3, 0), grid.region());
    for cost in [f64::NAN, -1.0, f64::NEG_INFINITY, 0.000_9, 1.1e9] {
        assert!(matches!(grid.set_cost(cell, cost), Err(GridError::Cost(_))));
        assert!(matches!(
            grid.set_costs(region, &[2.0, 2.0, cost]),
            Err(GridError::CostAt { index: 2, .. })
        ));
        assert!(matches!(grid.add_link(cell, Cell::new(2, 0), cost), Err(GridError::LinkCost(_))));
        assert!(matches!(grid.set_diagonal_cost(cost), Err(GridError::DiagonalCost(_))));
    }
    assert_eq!(
        grid.set_solid(outside, true),
        Err(GridError::CellOutside { cell: outside, region })
    );
    assert!(matches!(grid.set_costs(region, &[2.0]), Err(GridError::ValueCount { .. })));
    assert!(matches!(
        grid.set_costs(Rect::new(1, 0, 3, 1), &[2.0; 3]),
        Err(GridError::RectOutside { .. })
    ));
    assert!(matches!(
        grid.fill_solid(Rect::new(2, 0, -2, 1), true),
        Err(GridError::NegativeSize(_))
    ));
    assert!(matches!(
        grid.set_step_blocked(cell, Cell::new(2, 0), true),
        Err(GridError::NotAStep { .. })
    ));
    assert!(matches!(
        grid.costs(Rect::new(0, 0, i32::MAX, i32::MAX)),
        Err(GridError::RectTooLarge(_))
    ));
    assert!(matches!(grid.set_region(Rect::new(0, 0, 16_385, 1)), Err(GridError::Side(_))));
    assert!(matches!(
        grid.set_region(Rect::new(0, 0, 16_384, 4097)),
        Err(GridError::TooManyCells(_))
    ));
    assert!(matches!(
        grid.set_region(Rect::new(MAX_COORDINATE, 0, 2, 1)),
        Err(GridError::TooFar(_))
    ));
    assert!(matches!(grid.set_region(Rect::new(i32::MIN, 0, 2, 1)), Err(GridError::TooFar(_))));
    assert_eq!((contents(&grid), grid.revision()), before);
}

#[test]
fn a_region_may_move_from_one_limit_to_the_other() {
    let mut grid =
        Grid::new(Rect::new(-MAX_COORDINATE, -MAX_COORDINATE, 2, 2), DiagonalMode::Never).unwrap();
    grid.fill_cost(Rect::new(i32::MIN, i32::MIN, i32::MAX, i32::MAX), 2.0).unwrap();
    assert_eq!(contents(&grid).1, [2.0; 4]);
    grid.set_region(Rect::new(MAX_COORDINATE, MAX_COORDINATE, 1, 1)).unwrap();
    assert_eq!(contents(&grid).1, [1.0]);
}

#[test]
fn nodes_number_the_cells_row_by_row() {
    let grid = Grid::new(Rect::new(-5, 7, 3, 2), DiagonalMode::Never).unwrap();
    for (node, cell) in (0..).zip(grid.region().cells()) {
        assert_eq!((grid.node_of(cell), grid.cell_of(node)), (Some(node), Some(cell)));
    }
    assert_eq!([-1, 6, 1 << 32].map(|node| grid.cell_of(node)), [None; 3]);
    assert_eq!(grid.node_of(Cell::new(-2, 7)), None);
}

#[test]
fn an_empty_region_must_be_empty() {
    let (mut grid, full, empty) = (Grid::default(), Rect::new(0, 0, 1, 1), Rect::new(0, 0, 1, 0));
    assert_eq!(grid.set_empty_region(full), Err(GridError::Side(full)));
    assert_eq!((grid.set_empty_region(empty), grid.region()), (Ok(()), empty));
}

#[test]
fn text_reads_the_same_from_any_editor() {
    let clean = contents(&read(".#\n59").unwrap());
    assert_eq!(clean, (Rect::new(0, 0, 2, 2), vec![1.0, 0.0, 5.0, 9.0]));
    for text in [
        ".#\r\n59\r\n",
        ".#\r59\r",
        "\u{feff}.#\n59",
        "\n \t\r\n.# \t\n59\u{a0}\n\n  \n",
        ".#\u{2028}59",
    ] {
        assert_eq!(contents(&read(text).unwrap()), clean, "{text:?}");
    }
}

#[test]
fn text_taller_than_a_band_keeps_every_row() {
    let text: Vec<String> = (0..150).map(|y| format!("{}#", y % 9 + 1)).collect();
    let expected: Vec<f64> = (0..150).flat_map(|y| [f64::from(y % 9 + 1), 0.0]).collect();
    assert_eq!(contents(&read(&text.join("\n")).unwrap()).1, expected);
}

#[test]
fn a_legend_adds_and_overrides_even_blanks() {
    let legend = HashMap::from([('é', 0.25), ('#', 2.0), (' ', 3.0)]);
    let grid = Grid::from_text("é# \n.  \n", DiagonalMode::Never, &legend).unwrap();
    assert_eq!(contents(&grid).1, [0.25, 2.0, 3.0, 1.0, 3.0, 3.0]);
}

#[test]
fn a_line_end_in_the_legend_still_only_ends_lines() {
    let legend = HashMap::from([('\n', 2.0), ('\r', 2.0)]);
    let grid = Grid::from_text("\n.\r\n5\r\n", DiagonalMode::Never, &legend).unwrap();
    assert_eq!(contents(&grid), (Rect::new(0, 0, 1, 2), vec![1.0, 5.0]));
}

#[test]
fn bad_text_is_refused_with_its_place() {
    let error = |text: &str| read(text).err().unwrap();
    assert_eq!(error(" \n"), GridError::EmptyText);
    assert_eq!(error("...\n.x."), GridError::UnknownSymbol { row: 2, column: 2, symbol: 'x' });
    assert_eq!(error("...\n\n..."), GridError::RaggedRow { row: 2, length: 0, width: 3 });
    assert!(error("...\n.....").to_string().starts_with("row 2, column 4"));
    assert!(matches!(error(&".".repeat(16_385)), GridError::Side(_)));
}
