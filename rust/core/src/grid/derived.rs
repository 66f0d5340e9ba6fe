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
                let open = self.open.word(Axis::X, y, word);
                let range = match self.costs.even_value(y, word) {
                    _ if open == 0 => CostRange::EMPTY,
                    Some(cost) => CostRange { cheapest: cost, dearest: cost },
                    None => CostRange::among(self.costs.get(y, word), open),
                };
                self.cost_tree.set(y, word, range);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Cell;
    use crate::grid::strip::Value;
    use crate::grid::{Bitmap, DiagonalMode, Table};

    fn assert_seams<T: Value, const ROWS: usize>(
        grid: &Grid,
        values: &Table<T, ROWS>,
        seams: &Bitmap,
    ) {
        for spot in Spot::all_in(grid.interior()) {
            let differs = |other| grid.open.at(other) && values.at(other) != values.at(spot);
            let is_seam =
                grid.open.at(spot) && Direction::ALL.iter().any(|&step| differs(spot.step(step)));
            assert_eq!(seams.at(spot), is_seam, "{spot:?} of {}", grid.region());
        }
    }

    fn assert_costs(grid: &Grid) {
        assert_seams(grid, &grid.costs, &grid.cost_seams);
        let open = Spot::all_in(grid.interior()).filter(|&spot| grid.open.at(spot));
        let costs = open.map(|spot| grid.costs.at(spot));
        let ranges = costs.map(|cost| CostRange { cheapest: cost, dearest: cost });
        assert!(grid.cost_range() == ranges.fold(CostRange::EMPTY, CostRange::merge));
    }

    /// Edits of every kind meet the ends of words, of bands and of the table.
    #[test]
    fn seams_and_the_range_follow_every_edit() {
        for width in [1, 62, 63, 126, 131] {
            let region = Rect::new(0, 0, width, 130);
            let mut grid = Grid::new(region, DiagonalMode::Always).unwrap();
            for round in 1..4 {
                let pick = |index: u64| (index * index * round + index / 7) % 61;
                let cost = |index| [0.0, 0.0, 2.0, 3.0].get(pick(index) as usize).unwrap_or(&1.0);
                let costs: Vec<f64> = (0..region.area()).map(cost).copied().collect();
                grid.set_costs(region, &costs).unwrap();
                assert_costs(&grid);
                grid.fill_cost(Rect::new(0, 20, 100, 70), 5.0).unwrap();
                assert_costs(&grid);
                grid.set_cost(Cell::new(0, 50), 0.5).unwrap();
                assert_costs(&grid);
                for (index, cell) in (5..).zip(region.cells()) {
                    match pick(index) {
                        0..4 => grid.set_cost(cell, *cost(index / 3)).unwrap(),
                        4..7 => grid.set_solid(cell, index % 2 == 0).unwrap(),
                        7..10 => grid.set_terrain(cell, index as u8 % 3).unwrap(),
                        _ => {}
                    }
                }
                assert_costs(&grid);
                assert_seams(&grid, &grid.terrains, &grid.terrain_seams);
            }
        }
    }
}
