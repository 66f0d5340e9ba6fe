//! The stored forms of grids and waypoints, as docs/saving.md lays them out.
//!
//! A reader builds a new map through the checked edits, so it gives a whole, valid map or an error.
//! It streams. A grid's region is allocated once it has passed the limits; a list grows only as it is read.

mod band;
mod frame;
mod grid;
mod waypoints;

use std::io;

use crate::geometry::LayoutError;
use crate::grid::GridError;
use crate::waypoints::WaypointError;
use frame::Tag;
pub use grid::{read_grid, write_grid};
pub use waypoints::{read_waypoints, write_waypoints};

/// The version that is written, and the newest that is read.
pub const VERSION: u32 = 1;

/// Why stored data was refused.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum StoredError {
    #[error("the data has {0} bytes, so it is cut short")]
    TooShort(usize),
    #[error("the data is damaged or of another kind: it must begin with \"{}\"", .0.escape_ascii())]
    WrongTag(Tag),
    #[error("the data has format version {0}, but this Beeline reads up to {VERSION}; update it")]
    Newer(u32),
    #[error("the data is damaged or cut short: its checksum does not match")]
    Checksum,
    #[error("the data is damaged: {0}")]
    Malformed(&'static str),
    #[error("the data is damaged: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the data is damaged: {0}")]
    Grid(#[from] GridError),
    #[error("the data is damaged: {0}")]
    Layout(#[from] LayoutError),
    #[error("the data is damaged: {0}")]
    Waypoints(#[from] WaypointError),
}
