use std::num::NonZeroU8;
use std::ops::{BitAnd, BitOr, Not};

/// The way that a line of cells runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Along a row.
    X,
    /// Along a column.
    Y,
}

/// One of the eight steps to a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "compass points")]
pub enum Direction {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};

impl Direction {
    /// Every direction, in the order in which a grid lists neighbours.
    pub const ALL: [Self; 8] =
        [North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest];

    /// Unlike a look-up in [`Self::ALL`], this compiles to nothing.
    #[inline]
    pub(crate) const fn from_number(number: u8) -> Self {
        match number % 8 {
            0 => North,
            1 => East,
            2 => South,
            3 => West,
            4 => NorthEast,
            5 => SouthEast,
            6 => SouthWest,
            _ => NorthWest,
        }
    }

    /// The change in x and y.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        const OFFSETS: &[(i32, i32); 8] =
            &[(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        OFFSETS[self as usize]
    }

    /// The direction whose offset this is, if any.
    #[inline]
    pub const fn from_offset(dx: i32, dy: i32) -> Option<Self> {
        const BY_OFFSET: &[[Option<Direction>; 3]; 3] = &[
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        if dx.unsigned_abs() > 1 || dy.unsigned_abs() > 1 {
            return None;
        }
        BY_OFFSET[(dy + 1) as usize][(dx + 1) as usize]
    }

    /// Whether both x and y change.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    /// The axis of an orthogonal direction.
    #[inline]
    pub const fn axis(self) -> Axis {
        if self as u8 & 1 == 1 { Axis::X } else { Axis::Y }
    }

    /// Whether an orthogonal direction leads to higher coordinates.
    #[inline]
    pub const fn is_ascending(self) -> bool {
        matches!(self, East | South)
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::from_number(self as u8 ^ 2)
    }

    /// The horizontal and the vertical leg of a diagonal.
    #[inline]
    pub const fn legs(self) -> Option<(Self, Self)> {
        match self {
            NorthEast => Some((East, North)),
            SouthEast => Some((East, South)),
            SouthWest => Some((West, South)),
            NorthWest => Some((West, North)),
            North | East | South | West => None,
        }
    }
}

/// A set of directions, a bit each. It iterates in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions(pub u8);

impl Directions {
    /// No direction.
    pub const NONE: Self = Self(0);

    /// The set that holds `direction` alone.
    #[inline]
    pub const fn only(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    /// The directions that pass `test`.
    #[inline(always)]
    pub fn matching(mut test: impl FnMut(Direction) -> bool) -> Self {
        Self(Direction::ALL.iter().fold(0, |bits, &d| bits | u8::from(test(d)) << d as u8))
    }

    /// The directions set in a 3 by 3 block, whose `row(dy)` has the bits for dx = -1, 0 and 1 lowest.
    #[inline(always)]
    pub(crate) fn around(row: impl Fn(i32) -> u64) -> Self {
        const BY_PATTERN: &[Directions; 512] = &{
            let mut table = [Directions::NONE; 512];
            let mut index = 0;
            while index < 512 * 8 {
                let (pattern, direction) = (index / 8, Direction::ALL[index % 8]);
                let (dx, dy) = direction.offset();
                table[pattern].0 |= ((pattern >> (dy * 3 + dx + 4) & 1) as u8) << direction as u8;
                index += 1;
            }
            table
        };
        BY_PATTERN[(row(-1) & 7 | (row(0) & 7) << 3 | (row(1) & 7) << 6) as usize]
    }

    /// Whether the set holds `direction`.
    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 & Self::only(direction).0 != 0
    }

    /// The number of directions.
    #[inline]
    pub const fn len(self) -> u64 {
        self.0.count_ones() as u64
    }

    /// Whether the set holds nothing.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Takes out the first direction.
    #[inline]
    pub fn pop(&mut self) -> Option<Direction> {
        let direction = Direction::from_number(NonZeroU8::new(self.0)?.trailing_zeros() as u8);
        self.0 &= self.0 - 1;
        Some(direction)
    }

    /// Each direction in the set.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || self.pop())
    }
}

impl BitAnd for Directions {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Directions {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Directions {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
