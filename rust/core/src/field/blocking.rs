//! Whether new walls would cut a start off from the goals.

use rustc_hash::FxHashSet;

use super::Field;
use crate::geometry::{Cell, Direction, Rect};
use crate::grid::{Flow, Grid, Spot, is_wall};
use crate::search::{Meter, Options};
use crate::spaces::Flood;
use crate::view::{Rules, View};

/// Whether, if `cells` were solid, a start that reaches some goal within `max_cost` would reach none.
pub fn would_block(
    grid: &Grid,
    cells: &[Cell],
    starts: &[Cell],
    goals: &[Cell],
    options: &Options,
) -> bool {
    let mut walled = options.clone();
    walled.blocked_cells.extend(cells);
    // To a unit that can enter walls, a new one is a change of cost, which no option can express.
    let mut snapshot = None;
    let after = if is_wall(options.solid_cost) {
        (grid, &walled)
    } else if options.max_cost.is_finite() {
        let edited = snapshot.insert(grid.clone());
        // A cell outside the region is refused, and solid already.
        for &cell in cells {
            drop(edited.set_solid(cell, true));
        }
        (&*edited, options)
    } else {
        return false;
    };
    let is_cut_off = |starts: &[Cell], freed: &[Cell]| {
        let rules =
            [(grid, options), after].map(|(grid, options)| Rules::new(grid, options, freed, goals));
        let (before, after) = (View::new(grid, &rules[0]), View::new(after.0, &rules[1]));
        if options.max_cost.is_infinite() && has_way_round(before, after, cells, starts, goals) {
            return false;
        }
        let lost = stranded(after, starts, goals, options);
        !lost.is_empty() && stranded(before, &lost, goals, options).len() < lost.len()
    };
    if !options.ignore_blocked_start {
        return is_cut_off(starts, &[]);
    }
    // A start is opened for its own unit alone.
    let strict = Rules::new(grid, &Options { solid_cost: 0.0, ..walled.clone() }, &[], &[]);
    let (open, closed): (Vec<Cell>, Vec<Cell>) =
        starts.iter().partition(|&&start| View::new(grid, &strict).is_cell_open(start));
    is_cut_off(&open, &[]) || closed.iter().any(|&start| is_cut_off(&[start], &[start]))
}

/// Whether `cells` cover no start or goal, and all round them stays joined both ways, so that any route
/// can go round. Most walls pass this test within a few cells.
fn has_way_round(
    before: View,
    after: View,
    cells: &[Cell],
    starts: &[Cell],
    goals: &[Cell],
) -> bool {
    let (grid, size) = (before.grid, before.rules.unit.size);
    let covering = cells.iter().filter_map(|&cell| grid.spot_of(cell)).flat_map(|spot| {
        let area = Rect::new(spot.x() - size + 1, spot.y() - size + 1, size, size);
        area.intersection(grid.interior()).into_iter().flat_map(Spot::all_in)
    });
    let closed: FxHashSet<Spot> =
        covering.filter(|&spot| before.is_open(spot) && !after.is_open(spot)).collect();
    let mut ends = starts.iter().chain(goals).filter_map(|&cell| grid.spot_of(cell));
    if ends.any(|end| closed.contains(&end)) {
        return false;
    }
    let around = closed.iter().flat_map(|&spot| {
        let links = [Flow::Forward, Flow::Backward]
            .into_iter()
            .flat_map(move |flow| grid.edges.links_at(spot, flow, Spot::default()));
        Direction::ALL.map(|step| spot.step(step)).into_iter().chain(links.map(|link| link.0))
    });
    let rim: Vec<Spot> = around.filter(|&spot| after.is_open(spot)).collect();
    let Some(&pivot) = rim.first() else { return true };
    let is_joined = |flow| {
        let mut flood = Flood::from_all([pivot], flow, pivot);
        rim.iter().all(|&spot| spreads_to(&mut flood, after, spot))
    };
    is_joined(Flow::Forward) && (grid.edges.is_empty() || is_joined(Flow::Backward))
}

/// Those of `starts` that reach no goal within `max_cost`.
fn stranded(view: View, starts: &[Cell], goals: &[Cell], options: &Options) -> Vec<Cell> {
    let starts = starts.iter().copied();
    if options.max_cost.is_finite() {
        let rules = view.rules.clone();
        let field = Field::new(view.grid, rules, goals, &[], Flow::Backward, options.clone());
        return starts.filter(|&start| field.spot_in_reach(start).is_none()).collect();
    }
    let toward = starts.clone().find_map(|start| view.open_spot(start)).unwrap_or_default();
    let mut flood = Flood::from_all(
        goals.iter().filter_map(|&goal| view.open_spot(goal)),
        Flow::Backward,
        toward,
    );
    let mut reaches =
        |start| view.open_spot(start).is_some_and(|spot| spreads_to(&mut flood, view, spot));
    starts.filter(|&start| !reaches(start)).collect()
}

/// Spreads `flood` until it has reached `spot` or run dry, and says which.
fn spreads_to(flood: &mut Flood, view: View, spot: Spot) -> bool {
    while !flood.has_reached(spot) && !flood.is_exhausted() {
        flood.spread(view, &mut Meter::unlimited());
    }
    flood.has_reached(spot)
}
