//! The way through a lattice that keeps nearest to its chord.

use std::task::Poll;

use super::lattice::{BAND, Lattice};
use super::stretch::Stretch;
use crate::geometry::Direction;
use crate::grid::Spot;
use crate::search::Meter;

/// A walk from the far end of a part of a stretch back to its origin.
#[derive(Clone, Copy)]
pub(super) struct ChordWalk {
    /// How many steps of each kind the part has.
    alongs: i32,
    acrosses: i32,
    spot: Spot,
    steps_left: usize,
    /// The place of `spot` in the lattice.
    word: usize,
    bit: u64,
    /// The distance from the chord, times the chord's length.
    deviation: i32,
    /// The greatest deviation after a step that the line would not take, and the steps left there.
    corner: Option<(i32, usize)>,
}

impl ChordWalk {
    /// Makes `lattice` ready for the part whose spots these are. None if its steps are all of one kind.
    #[inline]
    pub fn new(lattice: &mut Lattice, spots: &[Spot]) -> Option<Self> {
        let (first, last, steps) = (spots[0], spots[spots.len() - 1], spots.len() - 1);
        let (origin, end) = if lattice.stretch.is_reversed { (last, first) } else { (first, last) };
        let axis = lattice.stretch.along.axis();
        let acrosses = end.along(axis).0.abs_diff(origin.along(axis).0) as usize;
        let alongs = steps - acrosses;
        if alongs == 0 || acrosses == 0 {
            return None;
        }
        // A smaller part from the same origin has the same rows.
        if lattice.origin != origin {
            lattice.restart(origin, alongs, acrosses);
        }
        Some(Self {
            alongs: alongs as i32,
            acrosses: acrosses as i32,
            spot: end,
            steps_left: steps,
            word: alongs / BAND * lattice.rows + acrosses,
            bit: 1 << (alongs % BAND),
            deviation: 0,
            corner: None,
        })
    }

    /// Rewrites `spots`, taking the step that the line would wherever the origin can be reached from there.
    /// Comes to the index of a corner, unless the spots now form the line.
    #[inline(never)]
    pub fn advance(
        &mut self,
        lattice: &Lattice,
        spots: &mut [Spot],
        meter: &mut Meter,
    ) -> Poll<Option<usize>> {
        let Stretch { along, across, is_reversed, .. } = lattice.stretch;
        // Ties break as in `Line`, which is the same from either end.
        let along_wins_ties = along != Direction::East || across != Direction::South;
        let threshold = (self.alongs - self.acrosses + i32::from(along_wins_ties) + 1) >> 1;
        let (along, across, last) = (along.opposite(), across.opposite(), spots.len() - 1);
        let index = |steps_left| if is_reversed { last - steps_left } else { steps_left };

        let mut walk = *self;
        for _ in 0..meter.take(walk.steps_left) {
            let reach = &lattice.words[walk.word];
            walk.steps_left -= 1;
            if walk.deviation < threshold {
                if reach.along & walk.bit != 0 {
                    walk.go_along(along, lattice);
                } else {
                    walk.go_across(across);
                    walk.note_corner(last);
                }
            } else if reach.across & walk.bit != 0 {
                walk.go_across(across);
            } else {
                walk.go_along(along, lattice);
                walk.note_corner(last);
            }
            spots[index(walk.steps_left)] = walk.spot;
        }
        *self = walk;
        if walk.steps_left > 0 {
            Poll::Pending
        } else {
            Poll::Ready(walk.corner.map(|(_, steps)| index(steps)))
        }
    }

    #[inline]
    fn go_along(&mut self, direction: Direction, lattice: &Lattice) {
        (self.spot, self.bit) = (self.spot.step(direction), self.bit >> 1);
        self.deviation += self.acrosses;
        if self.bit == 0 {
            (self.word, self.bit) = (self.word - lattice.rows, 1 << (BAND - 1));
        }
    }

    #[inline]
    fn go_across(&mut self, direction: Direction) {
        (self.spot, self.word) = (self.spot.step(direction), self.word - 1);
        self.deviation -= self.alongs;
    }

    /// Of equal corners, one near the middle keeps a long zigzag from taking quadratic time.
    #[inline]
    fn note_corner(&mut self, steps: usize) {
        let reach = self.deviation.abs() + i32::from(2 * self.steps_left >= steps);
        if self.corner.is_none_or(|(farthest, _)| reach > farthest) {
            self.corner = Some((self.deviation.abs(), self.steps_left));
        }
    }
}
