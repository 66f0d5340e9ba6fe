//! Cutting a route's corners, for units that move at any angle.

use super::GridRoute;
use crate::geometry::{Cell, Line, LineMode};
use crate::grid::{Grid, Spot};
use crate::view::View;

/// A route was found on another revision of the grid, or on another grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the route is of revision {found_on} and the grid at revision {revision}, but a route must be of this grid as it is now; find it again"
)]
pub struct OutdatedRoute {
    found_on: u64,
    revision: u64,
}

/// The indices of the cells of `route` to head for in turn. They include its ends and its links' ends.
/// A shortcut touches no closed cell and no blocked step, nor a cell dearer than any that it replaces.
///
/// # Errors
/// If `route` is not of `grid` as it is now.
pub fn smooth_route(grid: &Grid, route: &GridRoute) -> Result<Vec<usize>, OutdatedRoute> {
    if route.revision != grid.revision() || route.region != grid.region() {
        return Err(OutdatedRoute { found_on: route.revision, revision: grid.revision() });
    }
    let rules = route.rules(grid);
    let view = View::new(grid, &rules);
    let is_even_step = |&from: &Spot, &to: &Spot| {
        view.link_cost(from, to).is_none() && view.cost(from) == view.cost(to)
    };
    let mut kept = Vec::new();
    let mut first = 0;
    for run in route.spots.chunk_by(is_even_step) {
        kept.extend(smooth_run(view, run).into_iter().map(|index| first + index));
        first += run.len();
    }
    Ok(kept)
}

/// The same for a run of steps over cells of one cost.
fn smooth_run(view: View, run: &[Spot]) -> Vec<usize> {
    let is_shortcut = |from: usize, to: usize| can_cut(view, run[from], run[to]);
    let last = run.len() - 1;
    let (mut kept, mut from) = (vec![0], 0);
    while from < last {
        // Double the reach until it fails, then halve the gap: trying each cell would take quadratic time.
        let (mut good, mut bad) = (from + 1, last + 1);
        let mut trial = last;
        while good + 1 < bad {
            if is_shortcut(from, trial) {
                good = trial;
            } else {
                bad = trial;
            }
            trial = (2 * good - from).min(good.midpoint(bad));
        }
        if kept.len() > 1 && is_shortcut(kept[kept.len() - 2], good) {
            kept.pop();
        }
        kept.push(good);
        from = good;
    }
    kept
}

/// Whether the segment between two centres touches only cells that it may, none dearer than the first.
fn can_cut(view: View, from: Spot, to: Spot) -> bool {
    let cell = |spot: Spot| Cell::new(spot.x(), spot.y());
    let limit = view.cost(from);
    // At an exact corner, a cell is entered from the one before last too.
    let mut behind = [from; 2];
    Line::new(cell(from), cell(to), LineMode::Supercover).skip(1).all(|cell| {
        let spot = Spot::new(cell.x, cell.y);
        let is_barred = |before: Spot| {
            before
                .direction_to(spot)
                .is_some_and(|step| !step.is_diagonal() && !view.can_step(before, step))
        };
        let is_fine = !behind.into_iter().any(is_barred) && view.cost(spot) <= limit;
        behind = [behind[1], spot];
        is_fine
    })
}
