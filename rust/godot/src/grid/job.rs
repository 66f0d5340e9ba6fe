//! A search of a grid, as a `PathSearch` drives it.

use std::sync::Arc;
use std::task::Poll;

use beeline_core::geometry::{Cell, Layout};
use beeline_core::grid::Grid;
use beeline_core::routing::GridSearch;
use beeline_core::search::{Counters, Options, Status};

use super::GridState;
use crate::misuse::Misuse;
use crate::route::Route;
use crate::search::Job;

pub struct GridJob {
    source: Source,
    layout: Layout,
    search: GridSearch,
}

enum Source {
    Live(Arc<GridState>),
    Snapshot(Box<Grid>),
    Released,
}

impl GridJob {
    /// A search that goes stale when the grid is edited.
    pub fn live(state: &Arc<GridState>, from: Cell, to: Cell, options: &Arc<Options>) -> Self {
        let map = state.read_for(1);
        let search = GridSearch::new(&map.grid, from, to, options);
        Self { source: Source::Live(Arc::clone(state)), layout: map.layout, search }
    }

    /// A search of the grid as it is now.
    pub fn on_snapshot(state: &GridState, from: Cell, to: Cell, options: &Arc<Options>) -> Self {
        let map = state.read_for(1).clone();
        let search = GridSearch::new(&map.grid, from, to, options);
        Self { source: Source::Snapshot(Box::new(map.grid)), layout: map.layout, search }
    }
}

impl Job for GridJob {
    fn step(&mut self, work: u64) -> Result<Poll<Route>, Misuse> {
        let status = match &self.source {
            Source::Live(state) => self.search.step(&state.read().grid, work),
            Source::Snapshot(grid) => self.search.step(grid, work),
            Source::Released => self.search.status(),
        };
        Ok(match status {
            Status::Pending => Poll::Pending,
            _ => Poll::Ready(Route::Grid(self.search.route().clone(), self.layout)),
        })
    }

    fn counters(&self) -> Counters {
        self.search.counters()
    }

    fn revision(&self) -> u64 {
        self.search.route().revision()
    }

    fn outlive_end(&mut self) -> bool {
        self.search.cancel();
        self.source = Source::Released;
        true
    }

    fn visited_cells(&self) -> Vec<Cell> {
        self.search.visited_cells().collect()
    }
}
