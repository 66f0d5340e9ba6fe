use std::ops::{BitAnd, BitOr, Not};

use super::Span;
use crate::geometry::Directions;

/// When a diagonal step is legal. It has two L-shaped ways round, each through a side cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DiagonalMode {
    /// Even between two walls.
    Always,
    /// Not at all.
    #[default]
    Never,
    /// If one way round is open.
    AtLeastOneWalkable,
    /// If both ways round are open.
    OnlyIfNoObstacles,
}

impl DiagonalMode {
    /// Every mode, in the order of their numbers in GDScript.
    pub const ALL: [Self; 4] =
        [Self::Always, Self::Never, Self::AtLeastOneWalkable, Self::OnlyIfNoObstacles];

    /// Which diagonals are legal, a bit each, given which have their first and their second way round open.
    #[inline]
    pub(crate) fn allows<Bits>(self, first: Bits, second: Bits) -> Bits
    where
        Bits: Default + BitAnd<Output = Bits> + BitOr<Output = Bits> + Not<Output = Bits>,
    {
        match self {
            Self::Always => !Bits::default(),
            Self::Never => Bits::default(),
            Self::AtLeastOneWalkable => first | second,
            Self::OnlyIfNoObstacles => first & second,
        }
    }

    /// The legal steps out of a cell whose `open` neighbours are these, where no step is blocked.
    #[inline]
    pub(crate) fn moves(self, open: Directions) -> Directions {
        // Diagonal `i` lies between the orthogonal directions `i` and `i + 1`.
        let sides = open.0 & 0xf;
        let diagonals = self.allows(sides, sides >> 1 | sides << 3);
        open & Directions(diagonals << 4 | 0xf)
    }

    /// Whether a diagonal step may brush past a wall.
    #[inline]
    pub(crate) fn cuts_corners(self) -> bool {
        matches!(self, Self::Always | Self::AtLeastOneWalkable)
    }

    /// The cells of a line at which a route that runs along it may have to turn round a wall on this `side`.
    #[inline]
    pub(crate) fn corners(self, side: Span, is_ascending: bool) -> u64 {
        let (behind, ahead) =
            if is_ascending { (side.before, side.after) } else { (side.after, side.before) };
        if self.cuts_corners() { !side.at & ahead } else { side.at & !behind }
    }
}
