//! Where the landmarks go, and the unit of their bounds.
//!
//! Each connected area gets its share of the lanes. Within one, each landmark is far from those before it.

use std::f64::consts::GOLDEN_RATIO;

use super::repair::spread_from;
use crate::field::{Field, free_spare_memory};
use crate::geometry::Axis;
use crate::grid::{Landmarks, Spot, bit_positions, words_of};
use crate::search::Options;
use crate::view::View;

/// Landmarks are chosen from about this many open cells, evenly spaced.
const CANDIDATES: usize = 8192;

/// The candidates that reach one cell.
struct Area {
    /// In order of their spots, each with its cost to the nearest landmark; at first, to that one cell.
    candidates: Vec<(Spot, f64)>,
    lanes: Vec<usize>,
}

pub(super) fn place_landmarks(view: View, candidates: &[Spot]) -> Landmarks {
    let areas = share_lanes(view, candidates);
    // The bounds can live where the fields did, and a game may never ask for one.
    free_spare_memory();
    let diameter = areas.iter().map(Area::diameter).fold(0.0, f64::max);
    let mut landmarks = Landmarks::new(view.grid, units_per_cost(view, diameter));
    for Area { mut candidates, lanes } in areas {
        for (index, &lane) in lanes.iter().enumerate() {
            let farthest = candidates.iter().max_by(|a, b| a.1.total_cmp(&b.1));
            let Some(&(landmark, _)) = farthest else { break };
            spread_from(view, &mut landmarks, landmark, lane);
            for (spot, nearest) in &mut candidates {
                let bound = f64::from(landmarks.at(*spot).to_array()[lane]);
                *nearest = if index == 0 { bound } else { nearest.min(bound) };
            }
        }
    }
    landmarks
}

pub(super) fn candidates(view: View) -> Vec<Spot> {
    let area = view.grid.interior();
    let open = || {
        area.rows().flat_map(move |y| {
            words_of(area.columns())
                .flat_map(move |(word, _)| bit_positions(word, view.clear_word(Axis::X, y, word)))
                .map(move |x| Spot::new(x, y))
        })
    };
    open().step_by((open().count() / CANDIDATES) | 1).collect()
}

/// Gives each lane to the area of one of as many well-spread candidates.
fn share_lanes(view: View, candidates: &[Spot]) -> Vec<Area> {
    let mut areas: Vec<Area> = Vec::new();
    for lane in 0..Landmarks::COUNT {
        // Even spaces would put them all in one column.
        let index =
            (((lane as f64 + 0.5) * GOLDEN_RATIO).fract() * candidates.len() as f64) as usize;
        let Some(&sample) = candidates.get(index) else { break };
        match areas.iter_mut().find(|area| area.holds(sample)) {
            Some(area) => area.lanes.push(lane),
            None => areas.push(Area::around(view, sample, candidates, lane)),
        }
    }
    areas
}

impl Area {
    fn around(view: View, sample: Spot, candidates: &[Spot], lane: usize) -> Self {
        let (grid, region) = (view.grid, view.grid.region());
        let mut field = Field::to_goals(grid, &[sample.cell(region)], &[], &Options::default())
            .expect("there are no starting costs to refuse");
        let costs = candidates.iter().map(|&spot| (spot, field.cost(grid, spot.cell(region))));
        Self { candidates: costs.filter(|(_, cost)| cost.is_finite()).collect(), lanes: vec![lane] }
    }

    fn holds(&self, spot: Spot) -> bool {
        self.candidates.binary_search_by_key(&spot, |candidate| candidate.0).is_ok()
    }

    /// About the dearest route in it. The farthest few cells are left out, since one patch
    /// of very dear ground would make the unit too coarse for all the rest.
    fn diameter(&self) -> f64 {
        let mut costs: Vec<f64> = self.candidates.iter().map(|candidate| candidate.1).collect();
        let rank = costs.len() * 19 / 20;
        2.0 * *costs.select_nth_unstable_by(rank, f64::total_cmp).1
    }
}

/// A fine unit in which `diameter` fits a lane, the cheapest step is whole, and its diagonal nearly so.
fn units_per_cost(view: View, diameter: f64) -> f64 {
    let cheapest = view.rules.cheapest;
    let most = (f64::from(u16::MAX) * cheapest / diameter).min(4096.0);
    let loss = |units: f64| (units * view.grid.diagonal_cost()).fract() / units;
    let choices = ((most * 0.6).ceil() as u32..=most as u32).rev().map(f64::from);
    choices.min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(most) / cheapest
}
