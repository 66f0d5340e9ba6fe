//! The view, 64 positions at a time.
//!
//! A position is *rough* if anything but walls may bear on the steps between it and its neighbours:
//! another cost, a blocked step, a link, an option. Round an open position that is not rough, every
//! *clear* neighbour (one whose footprint covers no wall) is open and costs the same, and no other is open.
//! So whole words serve everywhere else, and only rough positions need to be asked about one by one.

use super::{CLOSED, View};
use crate::geometry::{Axis, Direction, Directions};
use crate::grid::{Span, Spot};

impl View<'_> {
    /// The positions whose footprint covers no wall.
    #[inline]
    pub(crate) fn clear_word(self, axis: Axis, line: i32, word: i32) -> u64 {
        if self.rules.size == 1 {
            self.grid.open.word(axis, line, word)
        } else {
            self.eroded(axis, line, word).at
        }
    }

    #[inline]
    pub(crate) fn clear_span(self, axis: Axis, line: i32, word: i32) -> Span {
        if self.rules.size == 1 {
            self.grid.open.span(axis, line, word)
        } else {
            self.eroded(axis, line, word)
        }
    }

    #[inline]
    pub(crate) fn is_clear(self, spot: Spot) -> bool {
        self.clear_word(Axis::X, spot.y(), spot.x() >> 6) >> (spot.x() & 63) & 1 != 0
    }

    pub(super) fn clear_around(self, spot: Spot) -> Directions {
        Directions::around(|dy| {
            let span = self.clear_span(Axis::X, spot.y() + dy, spot.x() >> 6);
            let bit = |bits: u64| bits >> (spot.x() & 63) & 1;
            bit(span.before) | bit(span.at) << 1 | bit(span.after) << 2
        })
    }

    fn eroded(self, axis: Axis, line: i32, word: i32) -> Span {
        let size = self.rules.size;
        let across = |word| {
            (line..line + size).fold(!0, |bits, line| bits & self.grid.open.word(axis, line, word))
        };
        // Bit 0 is the position before the word.
        let wide = (u128::from(across(word + 1)) << 64 | u128::from(across(word))) << 1
            | u128::from(across(word - 1) >> 63);
        let clear = (1..size).fold(wide, |clear, _| clear & clear >> 1);
        Span { before: clear as u64, at: (clear >> 1) as u64, after: (clear >> 2) as u64 }
    }

    /// Whether no position is rough.
    #[inline]
    pub(crate) fn is_smooth(self) -> bool {
        self.rules.multipliers.is_none()
            && self.rules.solid_cost == CLOSED
            && self.rules.patches[0].is_empty()
            && self.grid.edges.is_empty()
            && self.grid.cost_range().is_even()
    }

    #[inline]
    pub(crate) fn rough_word(self, axis: Axis, line: i32, word: i32) -> u64 {
        if self.rules.is_plain {
            self.grid.cost_seams.word(axis, line, word)
                | self.grid.near_edges.word(axis, line, word)
        } else {
            self.covering(line, word, |line, word| {
                self.grid.cost_seams.word(axis, line, word)
                    | self.grid.near_edges.word(axis, line, word)
                    | self.rough_by_options(axis, line, word, self.rules.multipliers.is_some())
            })
        }
    }

    #[inline]
    pub(crate) fn is_rough(self, spot: Spot) -> bool {
        self.rough_word(Axis::X, spot.y(), spot.x() >> 6) >> (spot.x() & 63) & 1 != 0
    }

    /// The positions of a row that are rough for some reason other than cost.
    #[inline]
    pub(crate) fn irregular_word(self, y: i32, word: i32) -> u64 {
        self.covering(y, word, |y, word| {
            self.grid.near_edges.word(Axis::X, y, word)
                | self.rough_by_options(Axis::X, y, word, self.rules.forbids_terrain)
        })
    }

    /// The positions at which a jump in an orthogonal `direction` ends: walls, corners and rough ground.
    #[inline]
    pub(crate) fn stops(self, direction: Direction, line: i32, word: i32) -> u64 {
        if self.rules.is_plain {
            self.grid.stops[direction as usize % 4].word(line, word)
        } else {
            self.stops_under_options(direction, line, word)
        }
    }

    fn stops_under_options(self, direction: Direction, line: i32, word: i32) -> u64 {
        let axis = direction.axis();
        if self.rules.size == 1 {
            return self.grid.stops[direction as usize % 4].word(line, word)
                | self.rough_by_options(axis, line, word, self.rules.multipliers.is_some());
        }
        let corners = |line| {
            self.grid
                .diagonal_mode()
                .corners(self.eroded(axis, line, word), direction.is_ascending())
        };
        let rough = if self.is_smooth() { 0 } else { self.rough_word(axis, line, word) };
        !self.clear_word(axis, line, word) | corners(line - 1) | corners(line + 1) | rough
    }

    /// The cells that the options make rough.
    #[inline]
    fn rough_by_options(self, axis: Axis, line: i32, word: i32, with_terrain: bool) -> u64 {
        let mut rough = self.rules.patches[axis as usize].word(line, word);
        if with_terrain {
            rough |= self.grid.terrain_seams.word(axis, line, word);
        }
        if self.rules.solid_cost != CLOSED {
            for line in line - 1..=line + 1 {
                let open = self.grid.open.span(axis, line, word);
                rough |= !(open.before & open.at & open.after);
            }
        }
        rough
    }

    /// The positions whose footprint covers one of `cells`.
    #[inline]
    fn covering(self, line: i32, word: i32, cells: impl Fn(i32, i32) -> u64) -> u64 {
        let size = self.rules.size;
        if size == 1 {
            return cells(line, word);
        }
        let across = |word| (line..line + size).fold(0, |bits, line| bits | cells(line, word));
        let wide = u128::from(across(word + 1)) << 64 | u128::from(across(word));
        (1..size).fold(wide, |covering, _| covering | covering >> 1) as u64
    }
}
