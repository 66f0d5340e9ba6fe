//! Rings and discs: the cells whose distance from a centre rounds to a radius, or to no more.

use thiserror::Error;

use super::{Cell, MAX_RETURNED_CELLS};

/// Why a ring or a disc was refused.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum RingError {
    /// The radius is below 0.
    #[error("radius is {0}, but must be 0 or more")]
    NegativeRadius(i64),
    /// The result would be too large.
    #[error("radius {0} gives more than {MAX_RETURNED_CELLS} cells, the most that can be returned")]
    TooManyCells(i64),
    /// Some cells would have no coordinates.
    #[error("radius {1} round {0} reaches past the 32-bit range of a cell's coordinates")]
    OutOfRange(Cell, i64),
}

/// The greatest squared distance that rounds to `radius` or less.
#[inline]
pub const fn disc_squared_reach(radius: i64) -> i64 {
    radius * (radius + 1)
}

/// The cells whose distance from `center` rounds to `radius`, by angle from +x toward +y.
///
/// # Errors
/// If the radius is negative, or the ring too large or out of range.
pub fn ring_cells(center: Cell, radius: i64) -> Result<Vec<Cell>, RingError> {
    // A ring has about 2πr cells.
    check_radius(center, radius, radius.saturating_mul(6))?;
    if radius == 0 {
        return Ok(vec![center]);
    }
    // A ring is so thin that a quarter of it, read row by row from the outside in, is in order of angle.
    let quarter_rows = (0..=radius)
        .map(|y| (y, half_width(radius - 1, y).unwrap_or(0), half_width(radius, y).unwrap_or(0)));
    let quarter: usize =
        quarter_rows.clone().map(|(_, inner, outer)| (outer - inner) as usize).sum();
    let mut cells = allocate(4 * quarter, radius)?;
    cells.extend(quarter_rows.flat_map(|(y, inner, outer)| {
        (inner + 1..=outer).rev().map(move |x| Cell::new(center.x + x, center.y + y as i32))
    }));
    for index in 0..3 * quarter {
        let Cell { x, y } = cells[index];
        cells.push(Cell::new(center.x - (y - center.y), center.y + (x - center.x)));
    }
    Ok(cells)
}

/// The cells whose distance from `center` rounds to `radius` or less, row by row.
///
/// # Errors
/// If the radius is negative, or the disc too large or out of range.
pub fn disc_cells(center: Cell, radius: i64) -> Result<Vec<Cell>, RingError> {
    // A disc has about πr² cells.
    check_radius(center, radius, radius.saturating_pow(2).saturating_mul(3))?;
    let rows = (-radius..=radius).filter_map(|y| Some((y as i32, half_width(radius, y)?)));
    let mut cells = allocate(rows.clone().map(|(_, half)| 2 * half as usize + 1).sum(), radius)?;
    for (y, half) in rows {
        cells.extend((-half..=half).map(|x| Cell::new(center.x + x, center.y + y)));
    }
    Ok(cells)
}

/// How far a disc reaches to each side in the row `y` from its centre, if it has that row.
fn half_width(radius: i64, y: i64) -> Option<i32> {
    (disc_squared_reach(radius) - y * y).checked_isqrt().map(|half| half as i32)
}

/// `least_cells` refuses a huge radius before its rows are counted.
fn check_radius(center: Cell, radius: i64, least_cells: i64) -> Result<(), RingError> {
    let fits = |at: i32| at.checked_add(radius as i32).and(at.checked_sub(radius as i32)).is_some();
    if radius < 0 {
        Err(RingError::NegativeRadius(radius))
    } else if least_cells as u64 > MAX_RETURNED_CELLS {
        Err(RingError::TooManyCells(radius))
    } else if fits(center.x) && fits(center.y) {
        Ok(())
    } else {
        Err(RingError::OutOfRange(center, radius))
    }
}

fn allocate(count: usize, radius: i64) -> Result<Vec<Cell>, RingError> {
    if count as u64 > MAX_RETURNED_CELLS {
        return Err(RingError::TooManyCells(radius));
    }
    Ok(Vec::with_capacity(count))
}
