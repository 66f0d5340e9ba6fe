//! The input is a map's text. What stands before a `|` are the legend's symbols.

use std::collections::HashMap;

use beeline_core::geometry::Layout;
use beeline_core::grid::{DiagonalMode, Grid};

use crate::grid::check_saving;
use crate::{grid_bytes, within_memory};

/// What the legend's symbols cost, in turn. The last is refused.
const COSTS: [f64; 6] = [0.25, 0.0, 1e9, f64::INFINITY, 0.001, -1.0];
const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Reading takes memory in proportion to the map, agrees with a plain reader, and gives an error
/// or a grid that survives saving.
pub fn check(input: &[u8]) {
    let input = String::from_utf8_lossy(input);
    let (symbols, text) = input.split_once('|').unwrap_or(("", &input));
    let legend: HashMap<char, f64> = symbols.chars().zip(COSTS).collect();
    let rows = plain_rows(text, &legend);
    let width = rows.first().map_or(0, Vec::len);
    let is_valid = width > 0
        && legend.values().all(|&cost| cost >= 0.0)
        && rows.iter().all(|row| row.len() == width && row.iter().all(Option::is_some));

    let allowance = grid_bytes(width as u64, rows.len() as u64);
    match within_memory(allowance, || Grid::from_text(text, DiagonalMode::Always, &legend)) {
        Ok(grid) => {
            assert!(is_valid && grid.region().width as usize == width);
            assert!(grid.costs(grid.region()).unwrap().into_iter().map(Some).eq(rows.concat()));
            check_saving(&grid, &Layout::default());
        }
        Err(error) => assert!(!is_valid, "{error}"),
    }
}

/// The cost of each cell, if its symbol has one.
fn plain_rows(text: &str, legend: &HashMap<char, f64>) -> Vec<Vec<Option<f64>>> {
    let cost = |symbol: char| match (legend.get(&symbol), symbol) {
        (Some(&f64::INFINITY), _) | (None, '#') => Some(0.0),
        (Some(&cost), _) => Some(cost),
        (None, '.') => Some(1.0),
        (None, _) => symbol.to_digit(10).filter(|&digit| digit > 0).map(f64::from),
    };
    let is_blank = |symbol: char| symbol.is_whitespace() && !legend.contains_key(&symbol);
    let mut rows: Vec<Vec<_>> = (text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
        .split(LINE_ENDS)
        .map(|line| line.trim_end_matches(is_blank).chars().map(cost).collect())
        .skip_while(Vec::is_empty)
        .collect();
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    rows
}

/// Maps as different editors write them.
pub fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let tall = "1#.\n".repeat(70);
    ["..#\n59.", "\u{feff}\r\n.# \r\n#.\t\r\n\r\n", "é #|é# \u{2028}.  \u{85}", &tall]
        .map(Vec::from)
        .into_iter()
}
