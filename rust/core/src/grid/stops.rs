use super::{DiagonalMode, Span};
use crate::geometry::Direction;

/// A word of cells, as a straight jump along their line sees them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stops {
    /// Where the jump ends: at a wall, on rough ground, or where a route may have to turn round a corner.
    pub all: u64,
    /// The cells that are not walls.
    pub clear: u64,
}

impl Stops {
    pub const WALLS: Self = Self { all: !0, clear: 0 };

    /// For a jump in `direction`, given the clear cells on the lines to either side.
    #[inline]
    pub fn new(
        mode: DiagonalMode,
        direction: Direction,
        clear: u64,
        rough: u64,
        sides: [Span; 2],
    ) -> Self {
        let corners = |Span { before, at, after }| {
            let (behind, ahead) =
                if direction.is_ascending() { (before, after) } else { (after, before) };
            if mode.cuts_corners() { !at & ahead } else { at & !behind }
        };
        Self { all: !clear | rough | corners(sides[0]) | corners(sides[1]), clear }
    }
}
