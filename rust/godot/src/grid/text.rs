//! A `PathGrid` from a drawing in characters.

use std::collections::HashMap;

use beeline_core::geometry::Layout;
use beeline_core::grid::Grid;
use godot::prelude::*;

use super::{Map, PathGrid};
use crate::arguments::{number_in, wrong_value};
use crate::enums::DiagonalMode;
use crate::loose::Loose;
use crate::misuse::{Misuse, checked};

#[godot_api(secondary)]
impl PathGrid {
    /// Returns the grid that [param text] draws, a line for each row, starting at (0, 0). `.` costs 1,
    /// `#` is a wall, and `1` to `9` are costs. [param legend] maps more characters to costs, and can
    /// override these.
    ///
    /// Any system's line ends are accepted. A byte order mark, blanks at the end of a row, and empty
    /// lines before and after the map are ignored. A ragged row or an unknown character gives `null`,
    /// and an error with its row and column, counted from 1.
    #[func]
    fn from_text(
        text: String,
        #[opt(default = DiagonalMode::DIAGONAL_MODE_NEVER)] diagonal_mode: DiagonalMode,
        #[opt(default = Loose(VarDictionary::new().upcast_any_dictionary()))] legend: Loose<
            AnyDictionary,
        >,
    ) -> Option<Gd<Self>> {
        checked("PathGrid.from_text", || {
            Ok(Grid::from_text(&text, diagonal_mode.get()?, &legend_in(&legend.0)?)?)
        })
        .map(|grid| Self::holding(Map { grid, layout: Layout::default() }))
    }
}

fn legend_in(legend: &AnyDictionary) -> Result<HashMap<char, f64>, Misuse> {
    let entry = |(key, value): (Variant, Variant)| {
        let is_text = matches!(key.get_type(), VariantType::STRING | VariantType::STRING_NAME);
        let symbol = is_text.then(|| key.to_string().parse().ok()).flatten();
        let symbol = symbol.ok_or_else(|| wrong_value("a key of legend", &key, "one character"))?;
        let cost = number_in(&value)
            .ok_or_else(|| wrong_value(&format!("legend[\"{symbol}\"]"), &value, "a number"))?;
        Ok((symbol, cost))
    };
    legend.iter_shared().map(entry).collect()
}
