//! The values of the 64 cells in a row's word, compared all at once.

use wide::{f64x2, u8x16};

pub(crate) type Strip<T> = [T; 64];

/// What a cell can hold.
pub(crate) trait Value: Copy + PartialEq {
    /// A bit for each place at which two runs of at most 64 values differ.
    fn differing<const N: usize>(a: &[Self; N], b: &[Self; N]) -> u64;
}

impl Value for f64 {
    #[inline]
    fn differing<const N: usize>(a: &[Self; N], b: &[Self; N]) -> u64 {
        by_lanes(a, b, |a, b| f64x2::from(a).simd_ne(f64x2::from(b)).to_bitmask())
    }
}

impl Value for u8 {
    #[inline]
    fn differing<const N: usize>(a: &[Self; N], b: &[Self; N]) -> u64 {
        by_lanes(a, b, |a, b| u8x16::from(a).simd_eq(u8x16::from(b)).to_bitmask() ^ 0xffff)
    }
}

#[inline(always)]
fn by_lanes<T: Copy + PartialEq, const N: usize, const LANES: usize>(
    a: &[T; N],
    b: &[T; N],
    compare: impl Fn([T; LANES], [T; LANES]) -> u32,
) -> u64 {
    let rest = (N / LANES * LANES..N).fold(0, |bits, at| bits | u64::from(a[at] != b[at]) << at);
    let (a, b) = (a.as_chunks::<LANES>().0, b.as_chunks::<LANES>().0);
    (0..N / LANES).fold(rest, |bits, at| bits | u64::from(compare(a[at], b[at])) << (at * LANES))
}
