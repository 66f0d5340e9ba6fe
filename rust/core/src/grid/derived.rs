//! Keeps all that follows from the cells up to date. One cell and a whole map take the same path.

use super::seams::{SHORT_RUN, seams};
use super::{Bounds, CostRange, Grid, Spot, Stops, words_of};
use crate::geometry::{Axis, Direction, Rect};

impl Grid {
    /// After the walls, costs or terrains of `area` changed.
    pub(super) fn cells_changed(&mut self, area: Rect) {
        self.refresh_costs(area);
        self.refresh_all_but_costs(area);
    }

    /// The first half of [`Self::cells_changed`]: the range of costs, and their seams.
    pub(super) fn refresh_costs(&mut self, area: Rect) {
        let had_seams = !self.cost_range().is_even();
        self.refresh_cost_tree(area);
        let near = self.near(area);
        if had_seams || !self.cost_range().is_even() {
            self.cost_seams.update(near, |y, word, mask| {
                // A short run is compared faster than the tree is asked.
                let is_even =
                    near.width > SHORT_RUN as i32 && self.cost_tree.near(y, word).is_even();
                if is_even { 0 } else { seams(&self.costs, &self.open, y, word, mask) }
            });
        }
    }

    /// Its second half.
    pub(super) fn refresh_all_but_costs(&mut self, area: Rect) {
        let near = self.near(area);
        self.refresh_transparent(area);
        if u64::from(self.terrain_counts[0]) != self.region.area() {
            self.refresh_terrain_seams(near);
        }
        self.refresh_stops(near);
        self.journal.note(Bounds::of(near));
    }

    /// After a blocked step or a link that ends at `spot` came or went.
    pub(super) fn edges_changed(&mut self, spot: Spot) {
        let near = self.near(spot.square(1));
        self.near_edges.update_each(near, |spot| {
            Spot::all_in(spot.square(1).grown(1)).any(|spot| self.edges.ends_at(spot))
        });
        self.refresh_stops(near);
        self.journal.note(Bounds::of(near));
    }

    /// `area` and its neighbours inside the region.
    pub(super) fn near(&self, area: Rect) -> Rect {
        area.grown(1).intersection(self.interior()).unwrap_or_default()
    }

    fn refresh_cost_tree(&mut self, area: Rect) {
        for (word, _) in words_of(area.columns()) {
            for y in area.rows() {
                let (costs, open) = (self.costs.get(y, word), self.open.word(Axis::X, y, word));
                self.cost_tree.set(y, word, CostRange::among(costs, open));
            }
        }
    }

    pub(super) fn refresh_terrain_seams(&mut self, area: Rect) {
        self.terrain_seams
            .update(area, |y, word, mask| seams(&self.terrains, &self.open, y, word, mask));
    }

    pub(super) fn refresh_stops(&mut self, area: Rect) {
        for directions in [[Direction::East, Direction::West], [Direction::South, Direction::North]]
        {
            let axis = directions[0].axis();
            let (lines, positions) = area.along(axis);
            for (word, _) in words_of(positions) {
                let span = |grid: &Self, line| grid.open.span(axis, line, word);
                let (mut before, mut on) = (span(self, lines.start - 1), span(self, lines.start));
                for line in lines.clone() {
                    let (open, sides) = (on.at, [before, span(self, line + 1)]);
                    (before, on) = (on, sides[1]);
                    let rough = self.cost_seams.word(axis, line, word)
                        | self.near_edges.word(axis, line, word);
                    for direction in directions {
                        let stops = Stops::new(self.diagonal_mode, direction, open, rough, sides);
                        self.stops[direction as usize].set(line, word, stops);
                    }
                }
            }
        }
    }
}
