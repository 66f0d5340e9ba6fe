//! What a `PathSearch` needs from each kind of map.

use std::task::Poll;

use beeline_core::geometry::Cell;
use beeline_core::search::Counters;

use crate::misuse::Misuse;
use crate::route::Route;

/// A search of the core together with its map, which it keeps alive.
pub trait Job: Send {
    /// Does 1 to `work` units of work. It is not called again after a route or an error.
    fn step(&mut self, work: u64) -> Result<Poll<Route>, Misuse>;

    /// What has been done so far.
    fn counters(&self) -> Counters;

    /// The revision of the map when the search began.
    fn revision(&self) -> u64;

    /// Runs to the end.
    fn run(&mut self) -> Result<Route, Misuse> {
        loop {
            if let Poll::Ready(route) = self.step(u64::MAX)? {
                return Ok(route);
            }
        }
    }

    /// Once the search has ended: if the job has cells to show, lets go of all else and asks to be kept.
    fn outlive_end(&mut self) -> bool {
        false
    }

    /// The cells reached so far.
    fn visited_cells(&self) -> Vec<Cell> {
        Vec::new()
    }
}

/// Who drives a search, and with what care.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Drive {
    /// Its owner steps it.
    #[default]
    Stepped,
    /// Its owner steps it, and each step calls a script.
    Scripted,
    /// Another thread runs it on a snapshot.
    Background,
}
