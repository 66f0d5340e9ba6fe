//! Sight along single lines, and fans of them.

use super::{Radius, SightError};
use crate::geometry::{Cell, Line, LineMode, Rect};
use crate::grid::{Grid, Spot};

/// The most cells that a fan with [`Aim::EveryCell`] aims at.
pub const MAX_FAN_TARGETS: u64 = 1 << 18;

/// Which cells a fan's rays are aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The border of the radius's square, clipped to the region.
    Border,
    /// That border and all inside it, which is slower and leaves fewer gaps.
    EveryCell,
}

/// The cells of a line, up to the region's edge or until `penetration` opaque cells have been
/// passed and another comes. `from` counts as one if it is opaque.
#[inline]
pub fn cast_ray(
    grid: &Grid,
    from: Cell,
    to: Cell,
    mut penetration: u64,
    mode: LineMode,
) -> impl Iterator<Item = Cell> {
    let (region, transparent) = (grid.region(), grid.transparent());
    Line::new(from, to, mode).map_while(move |cell| {
        if !transparent.at(Spot::of(cell, region)?) {
            penetration = penetration.checked_sub(1)?;
        }
        Some(cell)
    })
}

/// Whether `from` is in the region and no cell between the two ends is opaque.
pub fn is_line_clear(grid: &Grid, from: Cell, to: Cell, mode: LineMode) -> bool {
    let mut between = Line::new(from, to, mode).skip(1).take_while(|&cell| cell != to);
    grid.region().contains(from) && between.all(|cell| !grid.is_opaque(cell))
}

/// The cells within `radius` that some diagonal-mode ray from `origin` reaches, each once.
///
/// # Errors
/// If [`Aim::EveryCell`] gives more than [`MAX_FAN_TARGETS`] targets.
pub fn cast_ray_fan(
    grid: &Grid,
    origin: Cell,
    radius: Radius,
    penetration: u64,
    aim: Aim,
) -> Result<Vec<Cell>, SightError> {
    let Some(window) = radius.window(origin, grid.region()) else { return Ok(Vec::new()) };
    if aim == Aim::EveryCell && window.area() > MAX_FAN_TARGETS {
        return Err(SightError::TooManyTargets(window.area()));
    }
    let mut reached = vec![0_u64; window.area().div_ceil(64) as usize];
    let mut cells = Vec::new();
    for target in targets(window, aim) {
        let ray = cast_ray(grid, origin, target, penetration, LineMode::Diagonal);
        for cell in ray.take_while(|&cell| radius.reaches(origin, cell)) {
            let index = window.index_of(cell);
            let (word, bit) = (&mut reached[index / 64], 1 << (index % 64));
            if *word & bit == 0 {
                *word |= bit;
                cells.push(cell);
            }
        }
    }
    Ok(cells)
}

fn targets(window: Rect, aim: Aim) -> impl Iterator<Item = Cell> {
    window.rows().flat_map(move |y| {
        let is_whole = aim == Aim::EveryCell || y == window.y || y == window.rows().end - 1;
        let stride = if is_whole { 1 } else { (window.width - 1).max(1) };
        window.columns().step_by(stride as usize).map(move |x| Cell::new(x, y))
    })
}
