//! Whether one cell can be reached from another, and where a unit can stand.

use std::sync::{Arc, Mutex, PoisonError};

use super::areas::Areas;
use crate::geometry::Cell;
use crate::grid::{Flow, Grid, Spot};
use crate::routing::{Nearby, Target, find_route};
use crate::search::{Meter, Options, Shape, Status};
use crate::spaces::Flood;
use crate::view::{Rules, View};

/// Finding a map's areas takes about as long as one unit of a flood's work for this many cells.
const CELLS_PER_UNIT: u64 = 64;

/// Answers for one grid and its snapshots, from any thread. An edit costs it nothing.
///
/// It floods, until the floods on one revision have taken as long as finding its areas would. Then it
/// finds them. So a few questions between edits never pay for the whole map, and many take constant time.
#[derive(Default)]
pub struct Reachability(Mutex<Known>);

#[derive(Default)]
struct Known {
    revision: u64,
    flood_work: u64,
    areas: Option<Areas>,
}

impl Reachability {
    /// Whether a route within `max_cost` leads from one cell to the other.
    pub fn is_reachable(&self, grid: &Grid, from: Cell, to: Cell, options: &Options) -> bool {
        let rules = Rules::new(grid, options, &[from], &[to]);
        let view = View::new(grid, &rules);
        let Some((start, goal)) = view.open_spot(from).zip(view.open_spot(to)) else {
            return false;
        };
        if options.max_cost.is_finite() {
            let options = Options {
                max_items: u64::MAX,
                allow_partial: false,
                shape: Shape::Straight,
                ..options.clone()
            };
            return find_route(grid, from, to, &Arc::new(options)).status() == Status::Found;
        }
        let mut meter = Meter::unlimited();
        if !rules.is_plain() {
            return are_joined(view, &[start], &[goal], &mut meter);
        }
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.revision != grid.revision() {
            *known = Known { revision: grid.revision(), ..Known::default() };
        }
        if known.flood_work > grid.region().area() / CELLS_PER_UNIT {
            return known.areas.get_or_insert_with(|| Areas::new(view)).leads(start, goal);
        }
        let answer = are_joined(view, &[start], &[goal], &mut meter);
        known.flood_work += meter.spent();
        answer
    }
}

/// Whether some start reaches some goal. All are open, and there is at least one of each.
/// A flood from each side takes turns, so the work follows the smaller side.
pub(super) fn are_joined(view: View, starts: &[Spot], goals: &[Spot], meter: &mut Meter) -> bool {
    let mut outward = Flood::from_all(starts.iter().copied(), Flow::Forward, goals[0]);
    let mut inward = Flood::from_all(goals.iter().copied(), Flow::Backward, starts[0]);
    let mut floods = [&mut outward, &mut inward];
    while !floods[0].is_exhausted() {
        let cells = floods[0].spread(view, meter);
        if cells.is_some_and(|cells| cells.bits & floods[1].reached_in(cells.y, cells.word) != 0) {
            return true;
        }
        floods.reverse();
    }
    false
}

/// The open cell nearest to `cell`, by distance, then y, then x; none if no cell is open.
pub fn find_nearest_open(grid: &Grid, cell: Cell, options: &Options) -> Option<Cell> {
    let rules = Rules::new(grid, options, &[], &[]);
    let view = View::new(grid, &rules);
    if view.is_cell_open(cell) {
        return Some(cell);
    }
    let mut nearby = Nearby::new(Target::new(grid, cell));
    while nearby.squared_distance().is_some() {
        if let Some(spot) = nearby.advance(view, |_, _| 0) {
            return Some(spot.cell(grid.region()));
        }
    }
    None
}
