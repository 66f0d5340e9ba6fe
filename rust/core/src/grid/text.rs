//! Maps drawn as text.

use std::collections::HashMap;

use super::edit::is_cost;
use super::{DiagonalMode, Grid, GridError, bands};
use crate::geometry::Rect;

impl Grid {
    /// Reads a map with a line for each row: `.` costs 1, `#` is a wall, `1` to `9` are costs,
    /// and `legend` adds to and overrides these. The region starts at (0, 0).
    ///
    /// # Errors
    /// For an empty, ragged or oversized map, an unknown character, or a bad cost in the legend.
    pub fn from_text(
        text: &str,
        diagonal_mode: DiagonalMode,
        legend: &HashMap<char, f64>,
    ) -> Result<Self, GridError> {
        let bad_entries = legend.iter().filter(|&(_, &cost)| !is_cost(cost));
        if let Some((&symbol, &cost)) = bad_entries.min_by_key(|&(symbol, _)| symbol) {
            return Err(GridError::LegendCost { symbol, cost });
        }
        let rows = rows(text, legend);
        let width = rows.clone().next().ok_or(GridError::EmptyText)?.chars().count();
        let side = |count: usize| i32::try_from(count).unwrap_or(i32::MAX);
        let mut grid =
            Self::new(Rect::new(0, 0, side(width), side(rows.clone().count())), diagonal_mode)?;

        let (mut rows, mut costs) = ((1..).zip(rows), Vec::new());
        for band in bands(grid.region) {
            costs.clear();
            for (row, line) in rows.by_ref().take(band.height as usize) {
                read_row(row, line, width, legend, &mut costs)?;
            }
            grid.set_costs(band, &costs)?;
        }
        grid.revision = 0;
        Ok(grid)
    }
}

/// The map's rows, without what editors add round them. A blank that the legend names is a cell.
fn rows<'a>(
    text: &'a str,
    legend: &'a HashMap<char, f64>,
) -> impl Iterator<Item = &'a str> + Clone {
    let is_line_end = |c| matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let is_blank = move |c: char| is_line_end(c) || c.is_whitespace() && !legend.contains_key(&c);
    text.trim_start_matches('\u{feff}')
        .trim_end_matches(is_blank)
        .split("\r\n")
        .flat_map(move |part| part.split(is_line_end))
        .map(move |line| line.trim_end_matches(is_blank))
        .skip_while(|line| line.is_empty())
}

/// Appends the costs of `line` to `costs`. Rows and columns count from 1, as in an editor.
fn read_row(
    row: usize,
    line: &str,
    width: usize,
    legend: &HashMap<char, f64>,
    costs: &mut Vec<f64>,
) -> Result<(), GridError> {
    for (column, symbol) in (1..=width + 1).zip(line.chars()) {
        costs.push(cost_of(symbol, legend).ok_or(GridError::UnknownSymbol {
            row,
            column,
            symbol,
        })?);
    }
    let length = line.chars().count();
    (length == width).then_some(()).ok_or(GridError::RaggedRow { row, length, width })
}

fn cost_of(symbol: char, legend: &HashMap<char, f64>) -> Option<f64> {
    legend.get(&symbol).copied().or(match symbol {
        '.' => Some(1.0),
        '#' => Some(0.0),
        '1'..='9' => symbol.to_digit(10).map(f64::from),
        _ => None,
    })
}
