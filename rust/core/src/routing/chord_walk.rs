//! The way through a lattice that keeps nearest to its chord.

use std::task::{Poll, ready};

use super::lattice::{BAND, Lattice, Place};
use super::stretch::Stretch;
use crate::geometry::Direction;
use crate::grid::Spot;
use crate::search::Meter;

/// A walk from the far end of a part of a stretch back to its origin.
#[derive(Clone, Copy)]
pub(super) struct ChordWalk {
    source: Place,
    end: Place,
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
    /// For the part whose spots these are. None if its steps are all of one kind.
    #[inline]
    pub fn new(lattice: &Lattice, spots: &[Spot]) -> Option<Self> {
        let (first, last) = (spots[0], spots[spots.len() - 1]);
        let (near, far) = if lattice.stretch.is_reversed { (last, first) } else { (first, last) };
        let (source, end) = (lattice.place(near), lattice.place(far));
        (end.column > source.column && end.row > source.row).then_some(Self {
            source,
            end,
            alongs: (end.column - source.column) as i32,
            acrosses: (end.row - source.row) as i32,
            spot: far,
            steps_left: spots.len() - 1,
            word: end.column / BAND * lattice.rows + end.row,
            bit: 1 << (end.column % BAND),
            deviation: 0,
            corner: None,
        })
    }

    /// Rewrites `spots`, taking the step that the line would wherever the origin can be reached from there.
    /// Comes to the index of a corner, unless the spots now form the line.
    pub fn advance(
        &mut self,
        lattice: &mut Lattice,
        spots: &mut [Spot],
        meter: &mut Meter,
    ) -> Poll<Option<usize>> {
        ready!(lattice.narrow(self.source, self.end, meter));
        let (last, left, steps) = (spots.len() - 1, self.steps_left, meter.take(self.steps_left));
        let is_reversed = lattice.stretch.is_reversed;
        if is_reversed {
            self.walk(lattice, spots[last + 1 - left..][..steps].iter_mut());
        } else {
            self.walk(lattice, spots[left - steps..left].iter_mut().rev());
        }
        if self.steps_left > 0 {
            return Poll::Pending;
        }
        Poll::Ready(self.corner.map(|(_, steps)| if is_reversed { last - steps } else { steps }))
    }

    #[inline(never)]
    fn walk<'a>(&mut self, lattice: &Lattice, spots: impl Iterator<Item = &'a mut Spot>) {
        let Stretch { along, across, .. } = lattice.stretch;
        // Ties break as in `Line`, which is the same from either end.
        let along_wins_ties = along != Direction::East || across != Direction::South;
        let threshold = (self.alongs - self.acrosses + i32::from(along_wins_ties) + 1) >> 1;
        let (along, across) = (along.opposite(), across.opposite());
        let mut walk = *self;
        for spot in spots {
            let reach = &lattice.words[walk.word];
            walk.steps_left -= 1;
            if walk.deviation < threshold {
                if reach.along & walk.bit != 0 {
                    walk.go_along(along, lattice);
                } else {
                    walk.go_across(across);
                    self.note_corner(walk.deviation, walk.steps_left);
                }
            } else if reach.across & walk.bit != 0 {
                walk.go_across(across);
            } else {
                walk.go_along(along, lattice);
                self.note_corner(walk.deviation, walk.steps_left);
            }
            *spot = walk.spot;
        }
        *self = Self { corner: self.corner, ..walk };
    }

    #[inline]
    fn go_along(&mut self, direction: Direction, lattice: &Lattice) {
        (self.spot, self.bit) = (self.spot.step(direction), self.bit >> 1);
        self.deviation += self.acrosses;
        if self.bit == 0 {
            rarely();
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
    fn note_corner(&mut self, deviation: i32, steps_left: usize) {
        let is_before_middle = 2 * steps_left as i32 >= self.alongs + self.acrosses;
        if self
            .corner
            .is_none_or(|(farthest, _)| deviation.abs() + i32::from(is_before_middle) > farthest)
        {
            self.corner = Some((deviation.abs(), steps_left));
        }
    }
}

#[cold]
fn rarely() {}
