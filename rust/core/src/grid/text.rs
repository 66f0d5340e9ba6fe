//! Maps drawn as text.

use std::collections::HashMap;

use super::edit::is_cost;
use super::{DiagonalMode, Grid, GridError};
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

        let mut costs = Vec::new();
        for (y, line) in rows.enumerate() {
            let row_start = costs.len();
            for (x, symbol) in line.chars().take(width + 1).enumerate() {
                let unknown = GridError::UnknownSymbol { row: y + 1, column: x + 1, symbol };
                costs.push(cost_of(symbol, legend).ok_or(unknown)?);
            }
            if costs.len() - row_start != width {
                let length = line.chars().count();
                return Err(GridError::RaggedRow { row: y + 1, length, width });
            }
            // Bands of rows keep both the buffer and the number of writes small.
            let (band, end) = (side(costs.len() / width), side(y + 1));
            if band == 64 || end == grid.region.height {
                grid.set_costs(Rect::new(0, end - band, side(width), band), &costs)?;
                costs.clear();
            }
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
    let is_blank = move |c: char| c.is_whitespace() && !legend.contains_key(&c);
    text.trim_start_matches('\u{feff}')
        .trim_end_matches(is_blank)
        .split("\r\n")
        .flat_map(move |part| part.split(is_line_end))
        .map(move |line| line.trim_end_matches(is_blank))
        .skip_while(|line| line.is_empty())
}

fn cost_of(symbol: char, legend: &HashMap<char, f64>) -> Option<f64> {
    legend.get(&symbol).copied().or(match symbol {
        '.' => Some(1.0),
        '#' => Some(0.0),
        '1'..='9' => symbol.to_digit(10).map(f64::from),
        _ => None,
    })
}
