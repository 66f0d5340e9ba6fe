use bytemuck::{Pod, Zeroable};

use crate::geometry::Direction;
use crate::grid::Spot;

/// How a spot was reached.
#[derive(Clone, Copy, Default)]
pub(crate) struct Arrival {
    /// The node before, or the spot itself at a start.
    pub parent: Spot,
    pub via: Via,
}

/// The last step of a way, which a start or a link does not have. Its spare bits hold a hint for the memo.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Via(u32);

impl Via {
    pub const NO_STEP: Self = Self(0);
    const HAS_STEP: u32 = 8;
    const HINT_SHIFT: u32 = 4;

    #[inline]
    pub const fn of(step: Direction) -> Self {
        Self(Self::HAS_STEP | step as u32)
    }

    #[inline]
    pub fn step(self) -> Option<Direction> {
        (self.0 & Self::HAS_STEP != 0).then(|| Direction::from_number(self.0 as u8))
    }

    #[inline]
    pub(super) const fn hint(self) -> u32 {
        self.0 >> Self::HINT_SHIFT
    }

    #[inline]
    pub(super) const fn with_hint(self, hint: u32) -> Self {
        Self(hint << Self::HINT_SHIFT | self.0 & !(!0 << Self::HINT_SHIFT))
    }
}
