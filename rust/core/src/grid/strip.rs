//! The values of the 64 cells in a row's word, compared all at once.

use wide::{f64x2, u8x16};

pub(crate) type Strip<T> = [T; 64];

/// What a cell can hold.
pub(crate) trait Value: Copy + PartialEq {
    /// A bit for each place at which the strips differ.
    fn differing(a: &Strip<Self>, b: &Strip<Self>) -> u64;
}

impl Value for f64 {
    #[inline]
    fn differing(a: &Strip<Self>, b: &Strip<Self>) -> u64 {
        by_lanes(a, b, |a, b| f64x2::from(a).simd_ne(f64x2::from(b)).to_bitmask())
    }
}

impl Value for u8 {
    #[inline]
    fn differing(a: &Strip<Self>, b: &Strip<Self>) -> u64 {
        !by_lanes(a, b, |a, b| u8x16::from(a).simd_eq(u8x16::from(b)).to_bitmask())
    }
}

#[inline(always)]
fn by_lanes<T: Copy, const LANES: usize>(
    a: &Strip<T>,
    b: &Strip<T>,
    compare: impl Fn([T; LANES], [T; LANES]) -> u32,
) -> u64 {
    let (a, b) = (a.as_chunks::<LANES>().0, b.as_chunks::<LANES>().0);
    (0..64 / LANES).fold(0, |bits, at| bits | u64::from(compare(a[at], b[at])) << (at * LANES))
}
