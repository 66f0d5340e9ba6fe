//! What the readers must do with any input. Each module has a `check` that panics if one does not,
//! and `seeds`, the valid inputs that a hunt starts from.

#![expect(clippy::missing_panics_doc, reason = "a panic is how a check fails")]

pub mod grid;
pub mod text;
pub mod waypoints;

use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Buffers, and the first chunk of each layer of a grid.
const FIXED_BYTES: usize = 1 << 19;
/// Larger maps add no new paths through a reader, and would starve the hunt.
const MOST_CELLS: u64 = 1 << 16;

/// Runs `read`, which may hold `bytes` and [`FIXED_BYTES`] at its peak.
fn within_memory<T>(bytes: usize, read: impl FnOnce() -> T) -> T {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let result = read();
    let (peak, limit) = (HEAP.peak_usage() - before, FIXED_BYTES + bytes);
    assert!(peak <= limit, "reading took {peak} bytes, where {limit} should do");
    result
}

/// What a grid of that size may take. Its layers have a border, and lines of whole words.
fn grid_bytes(width: u64, height: u64) -> usize {
    (64 * (width + 64) * (height + 64)) as usize
}
