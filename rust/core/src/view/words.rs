//! The view, 64 positions at a time.
//!
//! A position is *rough* if anything but walls may bear on the steps between it and its neighbours:
//! another cost, a blocked step, a link, an option other than `blocked_cells`. Round an open
//! position that is not rough, every *clear* neighbour (one whose footprint covers no wall or
//! blocked cell) is open and costs the same, and no other is open. So whole words serve everywhere
//! else, and only rough positions need to be asked about one by one.

use std::ops::Range;

use super::{CLOSED, View};
use crate::geometry::{Axis, Direction, Directions};
use crate::grid::{Span, Spot, Stops, bit_positions, window};

impl View<'_> {
    /// The positions that are clear.
    #[inline(always)]
    pub(crate) fn clear_word(self, axis: Axis, line: i32, word: i32) -> u64 {
        if self.is_as_stored(axis, line, word) {
            self.grid.open.word(axis, line, word)
        } else {
            self.clear_footprints(axis, line, word)
        }
    }

    /// Whether the grid's own walls tell which positions are clear, in a word and beside it.
    #[inline(always)]
    fn is_as_stored(self, axis: Axis, line: i32, word: i32) -> bool {
        self.is_plain
            || self.size() == 1 && !self.rules.blocked[axis as usize].may_be_near(line, word)
    }

    /// Gives the 64 positions along `axis` from `first` on, and at each further call those one `step` away.
    #[inline(always)]
    pub(crate) fn clear_windows(
        self,
        axis: Axis,
        mut first: Spot,
        step: Direction,
    ) -> impl FnMut() -> u64 {
        let mut open_windows = self.grid.open.windows(axis, first, step);
        #[inline(always)]
        move || {
            if self.is_plain {
                return open_windows();
            }
            let (line, position) = first.along(axis);
            first = first.step(step);
            window(position, |word| self.clear_word(axis, line, word))
        }
    }

    /// Whether only walls bear on which steps are legal.
    #[inline]
    pub(crate) fn is_regular(self) -> bool {
        self.is_smooth() || self.is_plain && self.grid.edges.is_empty()
    }

    /// Whether the step from the open `from` to its neighbour `to` is legal, in a view that is regular.
    #[inline(always)]
    pub(crate) fn is_step_clear(self, from: Spot, to: Spot) -> bool {
        let is_clear = |x: Spot, y: Spot| self.is_clear(Spot::new(x.x(), y.y()));
        self.is_clear(to)
            && (!from.is_diagonal_to(to)
                || self.grid.diagonal_mode().allows(is_clear(to, from), is_clear(from, to)))
    }

    #[inline(always)]
    pub(crate) fn is_clear(self, spot: Spot) -> bool {
        self.clear_word(Axis::X, spot.y(), spot.x() >> 6) >> (spot.x() & 63) & 1 != 0
    }

    /// The positions along `axis` with nothing but clear ground that is not rough between them and `spot`.
    pub(crate) fn even_reach(self, spot: Spot, axis: Axis) -> Range<i32> {
        let (line, position) = spot.along(axis);
        let (home, bit) = (position >> 6, position & 63);
        let ends = |word, in_home_word: u64| {
            let rough = if self.is_smooth() { 0 } else { self.rough_word(axis, line, word) };
            (!self.clear_word(axis, line, word) | rough)
                & if word == home { in_home_word } else { !0 }
        };
        let first = (0..=home)
            .rev()
            .find_map(|word| Some(word * 64 + ends(word, !(!0 << bit)).checked_ilog2()? as i32));
        let last = (home..).find_map(|word| bit_positions(word, ends(word, !1 << bit)).next());
        first.unwrap_or(0)..last.unwrap_or(0) + 1
    }

    pub(super) fn clear_around(self, spot: Spot) -> Directions {
        spot.around(|y, word| self.clear_word(Axis::X, y, word))
    }

    #[inline(never)]
    fn clear_footprints(self, axis: Axis, line: i32, word: i32) -> u64 {
        let [on] = self.eroded(axis, line, word);
        on.at
    }

    /// The clear positions in a word of `N` lines, whose middle one is `line`.
    #[inline(always)]
    fn eroded<const N: usize>(self, axis: Axis, line: i32, word: i32) -> [Span; N] {
        let (blocked, first) = (&self.rules.blocked[axis as usize], line - N as i32 / 2);
        let open = |line, word| self.grid.open.word(axis, line, word);
        if blocked.may_be_near(line, word) {
            erode(self.size(), first, word, |line, word| {
                open(line, word) & !blocked.word(line, word)
            })
        } else if self.size() == 2 {
            // With a constant size the loops unroll.
            erode(2, first, word, open)
        } else {
            erode(self.size(), first, word, open)
        }
    }

    /// Whether no position is rough.
    #[inline]
    pub(crate) fn is_smooth(self) -> bool {
        self.rules.is_smooth
    }

    #[inline(always)]
    pub(crate) fn rough_word(self, axis: Axis, line: i32, word: i32) -> u64 {
        if self.is_plain {
            self.rough_as_stored(axis, line, word)
        } else {
            self.rough_footprints(axis, line, word)
        }
    }

    #[inline(always)]
    fn rough_as_stored(self, axis: Axis, line: i32, word: i32) -> u64 {
        self.grid.cost_seams.word(axis, line, word) | self.grid.near_edges.word(axis, line, word)
    }

    fn rough_footprints(self, axis: Axis, line: i32, word: i32) -> u64 {
        self.covering(line, word, |line, word| {
            self.rough_as_stored(axis, line, word)
                | self.rough_by_options(axis, line, word, self.rules.unit.multipliers.is_some())
        })
    }

    #[inline(always)]
    pub(crate) fn is_rough(self, spot: Spot) -> bool {
        self.rough_word(Axis::X, spot.y(), spot.x() >> 6) >> (spot.x() & 63) & 1 != 0
    }

    /// The positions of a row that are rough for some reason other than cost.
    #[inline]
    pub(crate) fn irregular_word(self, y: i32, word: i32) -> u64 {
        self.covering(y, word, |y, word| {
            self.grid.near_edges.word(Axis::X, y, word)
                | self.rough_by_options(Axis::X, y, word, self.rules.unit.forbids_terrain)
        })
    }

    /// The rough neighbours of `spot`.
    #[inline]
    pub(crate) fn rough_around(self, spot: Spot) -> Directions {
        if self.is_plain && self.grid.edges.is_empty() {
            self.grid.cost_seams.around(spot)
        } else {
            spot.around(|y, word| self.rough_word(Axis::X, y, word))
        }
    }

    /// Whether `spot` lies in a *thicket*, where no jump would get anywhere: all of 16 cells in its
    /// row are stops.
    #[inline(always)]
    pub(crate) fn is_in_thicket(self, spot: Spot) -> bool {
        if self.is_smooth() {
            return false;
        }
        let stops = self.grid.stops[Direction::East as usize].get(spot.y(), spot.x() >> 6);
        (stops.all >> (spot.x() & 0x30)) as u16 == u16::MAX
    }

    /// The positions at which a jump in an orthogonal `direction` ends.
    #[inline(always)]
    pub(crate) fn stops(self, direction: Direction, line: i32, word: i32) -> Stops {
        let axis = direction.axis();
        if !self.is_as_stored(axis, line, word) {
            return self.stops_for_footprint(direction, line, word);
        }
        let mut stops = *self.grid.stops[direction as usize % 4].get(line, word);
        if !self.is_plain && !self.is_smooth() {
            stops.all |=
                self.rough_by_options(axis, line, word, self.rules.unit.multipliers.is_some());
        }
        stops
    }

    #[inline(never)]
    fn stops_for_footprint(self, direction: Direction, line: i32, word: i32) -> Stops {
        let axis = direction.axis();
        let rough = if self.is_smooth() { 0 } else { self.rough_word(axis, line, word) };
        let [before, on, after] = self.eroded(axis, line, word);
        Stops::new(self.grid.diagonal_mode(), direction, on.at, rough, [before, after])
    }

    /// The cells that the options make rough.
    #[inline]
    fn rough_by_options(self, axis: Axis, line: i32, word: i32, with_terrain: bool) -> u64 {
        let mut rough = self.rules.near_freed[axis as usize].word(line, word);
        if with_terrain {
            rough |= self.grid.terrain_seams.word(axis, line, word);
        }
        if self.rules.unit.solid_cost != CLOSED {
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
        let size = self.size();
        if size == 1 {
            return cells(line, word);
        }
        let across = |word| (line..line + size).fold(0, |bits, line| bits | cells(line, word));
        let wide = u128::from(across(word + 1)) << 64 | u128::from(across(word));
        (1..size).fold(wide, |covering, _| covering | covering >> 1) as u64
    }
}

/// The positions at which a square of `size` has only `open` cells, in a word of `N` lines from the `first`.
#[inline(always)]
fn erode<const N: usize>(
    size: i32,
    first: i32,
    word: i32,
    open: impl Fn(i32, i32) -> u64,
) -> [Span; N] {
    let mut across = [[!0; 3]; N];
    for line in 0..size + N as i32 - 1 {
        let words =
            [open(first + line, word - 1), open(first + line, word), open(first + line, word + 1)];
        for (top, all) in (0..).zip(&mut across) {
            if (top..top + size).contains(&line) {
                *all = [all[0] & words[0], all[1] & words[1], all[2] & words[2]];
            }
        }
    }
    let mut spans = [Span::default(); N];
    for (span, [previous, at, next]) in spans.iter_mut().zip(across) {
        // Bit 0 is the position before the word.
        let wide = (u128::from(next) << 64 | u128::from(at)) << 1 | u128::from(previous >> 63);
        let clear = (1..size).fold(wide, |clear, _| clear & clear >> 1);
        *span = Span { before: clear as u64, at: (clear >> 1) as u64, after: (clear >> 2) as u64 };
    }
    spans
}
