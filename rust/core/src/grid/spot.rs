use bytemuck::{Pod, Zeroable};

use crate::geometry::{Axis, Cell, Direction, Directions, Rect};

/// A cell's place in a grid's storage. The region starts at (1, 1), inside a border of walls,
/// so a neighbour can be read without a bounds test. Spots sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Spot(u32);

impl Spot {
    pub const LAST: Self = Self(u32::MAX);
    /// A shift along x by this much is a step along y.
    pub const ROW: i32 = 1 << 16;

    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self((y << 16 | x) as u32)
    }

    /// The spot at `position` on the row or column `line`.
    #[inline]
    pub const fn on(axis: Axis, line: i32, position: i32) -> Self {
        match axis {
            Axis::X => Self::new(position, line),
            Axis::Y => Self::new(line, position),
        }
    }

    #[inline]
    pub fn of(cell: Cell, region: Rect) -> Option<Self> {
        region.contains(cell).then(|| Self::new(cell.x - region.x + 1, cell.y - region.y + 1))
    }

    #[inline]
    pub const fn cell(self, region: Rect) -> Cell {
        Cell::new(self.x() - 1 + region.x, self.y() - 1 + region.y)
    }

    #[inline]
    pub const fn x(self) -> i32 {
        (self.0 & 0xffff) as i32
    }

    #[inline]
    pub const fn y(self) -> i32 {
        (self.0 >> 16) as i32
    }

    /// The line that the spot is on, and its position along it.
    #[inline]
    pub const fn along(self, axis: Axis) -> (i32, i32) {
        match axis {
            Axis::X => (self.y(), self.x()),
            Axis::Y => (self.x(), self.y()),
        }
    }

    #[inline]
    pub const fn shifted(self, dx: i32, dy: i32) -> Self {
        Self(self.0.wrapping_add_signed((dy << 16) + dx))
    }

    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        const OFFSETS: [u32; 8] = {
            let (mut offsets, mut index) = ([0; 8], 0);
            while index < 8 {
                let (dx, dy) = Direction::ALL[index].offset();
                offsets[index] = Spot(0).shifted(dx, dy).0;
                index += 1;
            }
            offsets
        };
        Self(self.0.wrapping_add(OFFSETS[direction as usize]))
    }

    #[inline]
    pub const fn steps(self, direction: Direction, count: i32) -> Self {
        Self(self.0.wrapping_add(Self(0).step(direction).0.wrapping_mul(count as u32)))
    }

    #[inline]
    pub const fn offset_to(self, other: Self) -> (i32, i32) {
        (other.x() - self.x(), other.y() - self.y())
    }

    /// Whether neither x nor y is greater than `other`'s.
    #[inline]
    pub const fn is_up_and_left_of(self, other: Self) -> bool {
        // Each half borrows from a top bit of its own, which no coordinate reaches.
        const TOPS: u32 = 0x8000_8000;
        ((other.0 | TOPS) - self.0) & TOPS == TOPS
    }

    /// Whether the step to a `neighbour` is diagonal.
    #[inline]
    pub const fn is_diagonal_to(self, neighbour: Self) -> bool {
        (self.0 ^ neighbour.0) & 0x1_0001 == 0x1_0001
    }

    /// The step that leads to `other`, if it is a neighbour.
    #[inline]
    pub const fn direction_to(self, other: Self) -> Option<Direction> {
        let (dx, dy) = self.offset_to(other);
        Direction::from_offset(dx, dy)
    }

    /// The neighbours that are set in a plane of rows, whose words `bits(y, word)` gives.
    #[inline(always)]
    pub fn around(self, bits: impl Fn(i32, i32) -> u64) -> Directions {
        let (word, shift) = ((self.x() - 1) >> 6, (self.x() - 1) & 63);
        let row = |dy| bits(self.y() + dy, word) >> shift;
        if shift < 62 {
            Directions::around(row)
        } else {
            Directions::around(|dy| row(dy) | bits(self.y() + dy, word + 1) << (64 - shift))
        }
    }

    /// What `read` makes of each neighbour's value, in the order of [`Direction::ALL`], where `strip` gives
    /// the `N` values of a row that include a spot's.
    #[inline(always)]
    pub fn block<'a, T: 'a, U: Copy, const N: usize>(
        self,
        strip: impl Fn(Self) -> &'a [T; N],
        read: impl Fn(&'a T) -> U,
    ) -> [U; 8] {
        let index = self.x() as usize % N;
        if index == 0 || index == N - 1 {
            return Direction::ALL
                .map(|direction| self.step(direction))
                .map(|spot| read(&strip(spot)[spot.x() as usize % N]));
        }
        let rows = [strip(self.shifted(0, -1)), strip(self), strip(self.shifted(0, 1))];
        std::array::from_fn(|direction| {
            let (dx, dy) = Direction::ALL[direction].offset();
            read(&rows[(dy + 1) as usize][index.wrapping_add_signed(dx as isize)])
        })
    }

    /// The square that has this spot as its top-left corner.
    #[inline]
    pub const fn square(self, side: i32) -> Rect {
        Rect::new(self.x(), self.y(), side, side)
    }

    #[inline]
    pub fn is_in(self, area: Rect) -> bool {
        (((self.x() - area.x) as u32) < area.width as u32)
            & (((self.y() - area.y) as u32) < area.height as u32)
    }

    #[inline]
    pub fn index_in(self, area: Rect) -> usize {
        area.index_of(Cell::new(self.x(), self.y()))
    }

    /// Every spot of `area`, row by row.
    pub fn all_in(area: Rect) -> impl Iterator<Item = Self> {
        area.cells().map(|cell| Self::new(cell.x, cell.y))
    }
}

/// The 64-cell words that hold `positions`, each with the mask of those cells.
#[inline]
pub(crate) fn words_of(positions: std::ops::Range<i32>) -> impl Iterator<Item = (i32, u64)> {
    let (first, last) = (positions.start, positions.end - 1);
    let (first_word, end_word) = (first >> 6, (last >> 6) + 1);
    (first_word..end_word).map(move |word| {
        let from_first = !0 << (first - word * 64).max(0);
        let to_last = !0 >> (word * 64 + 63 - last).max(0);
        (word, from_first & to_last)
    })
}

/// The position on its line of each cell that is set in word number `word`.
#[inline]
pub(crate) fn bit_positions(word: i32, mut bits: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| word * 64 + bits.trailing_zeros() as i32);
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// `seeds`, and all bits above each for as long as `passable` is unbroken. A carry does the walking.
#[inline]
pub(crate) fn run_upward(seeds: u64, passable: u64) -> u64 {
    let runs = passable | seeds;
    (runs.wrapping_add(seeds) ^ runs) & runs | seeds
}

/// The 64 cells of a line from `position` on, given its words.
#[inline(always)]
pub(crate) fn window(position: i32, words: impl Fn(i32) -> u64) -> u64 {
    let pair = u128::from(words((position >> 6) + 1)) << 64 | u128::from(words(position >> 6));
    (pair >> (position & 63)) as u64
}
