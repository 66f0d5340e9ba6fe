//! What a field keeps of each cell besides its cost, so that its search seldom has to ask the view.

use wide::u8x32;

use super::tiles::SIDE;
use crate::geometry::{Axis, Direction, Directions};
use crate::grid::{Span, Spot, bit_positions};
use crate::view::View;

/// Among more corners of walls than these in a tile, runs are too short to repay their branches.
const MAX_OPEN_CORNERS: u32 = 64;

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Marks {
    /// The neighbours that cover no wall.
    pub clear: Directions,
    pub ground: Ground,
    pub is_expanded: bool,
    pub arrival: Arrival,
}

/// How the search came to a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Arrival {
    Step(Direction),
    Link,
    #[default]
    Source,
}

/// What bears on the steps between a cell and its neighbours.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ground {
    /// Walls alone.
    #[default]
    Even,
    /// Walls alone, in a tile that has few.
    Open,
    /// Walls and costs.
    Rough,
    /// More, so that the view has to be asked.
    Irregular,
}

impl Ground {
    #[inline]
    pub fn is_even(self) -> bool {
        matches!(self, Self::Even | Self::Open)
    }
}

/// Reads what bears on a tile's steps from the view's words.
pub(super) fn mark_tile(view: View, corner: Spot, marks: &mut [Marks]) {
    let (word, shift) = (corner.x() >> 6, corner.x() & 63);
    // With a cell more on each side.
    let clear: [u64; SIDE + 2] = std::array::from_fn(|row| {
        let bits = |word| view.clear_word(Axis::X, corner.y() + row as i32 - 1, word);
        let Span { before, at, after } = Span::new(bits(word - 1), bits(word), bits(word + 1));
        before >> shift & 1 | at >> shift << 1 | after >> shift << 2
    });
    let corners = clear
        .windows(2)
        .map(|rows| rows[0] ^ rows[1])
        .map(|edges| ((edges ^ edges >> 1) as u32).count_ones());
    let ground = if corners.sum::<u32>() <= MAX_OPEN_CORNERS { Ground::Open } else { Ground::Even };
    let bytes = clear.map(|bits| [0, 1, 2].map(|dx| bytes_of((bits >> dx) as u32)));
    for (dy, row) in marks.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
        let clear = Direction::ALL.iter().fold(u8x32::ZERO, |all, &step| {
            let (x, y) = step.offset();
            all | bytes[dy + (y + 1) as usize][(x + 1) as usize]
                & u8x32::splat(Directions::only(step).0)
        });
        for (marks, clear) in row.iter_mut().zip(clear.to_array()) {
            (marks.clear, marks.ground) = (Directions(clear), ground);
        }
        if !view.is_smooth() {
            let y = corner.y() + dy as i32;
            let (rough, irregular) =
                (view.rough_word(Axis::X, y, word), view.irregular_word(y, word));
            for (ground, bits) in [(Ground::Rough, rough), (Ground::Irregular, irregular)] {
                for x in bit_positions(0, (bits >> shift) % (1 << SIDE)) {
                    row[x as usize].ground = ground;
                }
            }
        }
    }
}

/// Each bit as a byte of eight such bits.
#[inline]
fn bytes_of(bits: u32) -> u8x32 {
    let copies = u8x32::from(std::array::from_fn(|index| bits.to_le_bytes()[index / 8]));
    let own_bits = u8x32::from(std::array::from_fn(|index| 1 << (index % 8)));
    (copies & own_bits).simd_eq(own_bits)
}
