//! Spends time once to make later searches faster, and keeps the result true as the map is edited.

mod placement;
mod repair;

use std::sync::Arc;

use crate::grid::{Grid, Landmarks};
use crate::search::Options;
use crate::spaces::learn_jumps;
use crate::view::{Rules, View};

/// The most cells in a grid that can be prepared.
pub const MAX_PREPARED_CELLS: u64 = 1 << 24;

/// Why a grid was not prepared.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the grid has {0} cells, but at most {MAX_PREPARED_CELLS} can be prepared")]
pub struct TooLargeToPrepare(u64);

/// The slow half of [`Grid::prepare`], which can be made from a snapshot while the grid stays in use.
pub struct Preparation(Landmarks);

impl Preparation {
    /// # Errors
    /// If `grid` is past the limit.
    pub fn new(grid: &Grid) -> Result<Self, TooLargeToPrepare> {
        if grid.region().area() > MAX_PREPARED_CELLS {
            return Err(TooLargeToPrepare(grid.region().area()));
        }
        let rules = Rules::new(grid, &Options::default(), &[], &[]);
        let view = View::new(grid, &rules);
        let candidates = placement::candidates(view);
        let landmarks = placement::place_landmarks(view, &candidates);
        learn_jumps(view, &candidates);
        Ok(Self(landmarks))
    }
}

impl Grid {
    /// The work of [`Self::repair`] that suits an edit: a few tenths of a millisecond.
    pub const REPAIR_AFTER_EDIT: u64 = 4096;
    /// The work of [`Self::repair`] that suits a search: a fraction of what it loses by the backlog.
    pub const REPAIR_BEFORE_SEARCH: u64 = 192;

    /// Makes later searches faster, until the region changes. Routes stay the cheapest whatever is edited,
    /// but they are only faster where [`Self::repair`] has caught up.
    ///
    /// # Errors
    /// If the grid is past the limit.
    pub fn prepare(&mut self) -> Result<(), TooLargeToPrepare> {
        self.adopt(Preparation::new(self)?);
        Ok(())
    }

    /// Takes on what was made from a snapshot, unless the region has changed since.
    pub fn adopt(&mut self, Preparation(landmarks): Preparation) {
        if landmarks.region == self.region() {
            self.landmarks = Some(Arc::new(landmarks));
        }
    }

    /// Whether edits have left work for [`Self::repair`].
    #[inline]
    pub fn needs_repair(&self) -> bool {
        self.landmarks.as_ref().is_some_and(|landmarks| {
            landmarks.stamp != self.journal.stamp() || !landmarks.backlog.is_empty()
        })
    }

    /// Looks at about `work` cells, to bring what [`Self::prepare`] built up to date. Call it after
    /// each edit.
    #[inline]
    pub fn repair(&mut self, work: u64) {
        if self.needs_repair()
            && let Some(mut landmarks) = self.landmarks.take()
        {
            let rules = Rules::new(self, &Options::default(), &[], &[]);
            repair::catch_up(View::new(self, &rules), Arc::make_mut(&mut landmarks), work);
            self.landmarks = Some(landmarks);
        }
    }
}
