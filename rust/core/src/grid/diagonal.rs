use std::ops::{BitAnd, BitOr, Not};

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
        Bits: Copy + Default + BitAnd<Output = Bits> + BitOr<Output = Bits> + Not<Output = Bits>,
    {
        // Masks, not a match, so that a loop can work them out once.
        let all_if = |is_so| if is_so { !Bits::default() } else { Bits::default() };
        all_if(self == Self::Always)
            | (first | second) & all_if(self == Self::AtLeastOneWalkable)
            | first & second & all_if(self == Self::OnlyIfNoObstacles)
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
}
