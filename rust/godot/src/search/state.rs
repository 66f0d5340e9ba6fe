//! What a `PathSearch` holds, and how it comes to its one end.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::task::Poll;

use beeline_core::geometry::Cell;
use beeline_core::search::{Counters, Status};
use godot::prelude::*;
use parking_lot::Mutex;

use super::{Drive, Job};
use crate::any_thread::AnyThread;
use crate::misuse::report;
use crate::route::{PathRoute, Route};

/// The work between two looks at whether another thread has cancelled the search.
const UNINTERRUPTED_WORK: u64 = 4096;

/// What a callback or another thread can read, and end, in the middle of a step.
#[derive(Default)]
pub struct Progress {
    counters: Mutex<Counters>,
    ending: OnceLock<Arc<Route>>,
}

impl Progress {
    pub fn has_ended(&self) -> bool {
        self.ending.get().is_some()
    }

    pub fn counters(&self) -> Counters {
        *self.counters.lock()
    }

    /// Shows `counters`, unless the search has ended.
    pub fn publish(&self, counters: Counters) {
        let mut published = self.counters.lock();
        if !self.has_ended() {
            *published = counters;
        }
    }

    /// Says whether this was the first end.
    fn end(&self, route: Route) -> bool {
        let _no_counter_changes_later = self.counters.lock();
        self.ending.set(Arc::new(route)).is_ok()
    }
}

pub struct SearchState {
    pub(super) drive: Drive,
    pub progress: Arc<Progress>,
    revision: u64,
    /// Locked for a step, so a script's callback must never wait for it.
    job: Mutex<Option<Box<dyn Job>>>,
    route: Mutex<Option<AnyThread<Gd<PathRoute>>>>,
}

/// A search that has failed.
impl Default for SearchState {
    fn default() -> Self {
        let progress = Progress { ending: OnceLock::from(Arc::default()), ..Progress::default() };
        Self {
            drive: Drive::default(),
            progress: Arc::new(progress),
            revision: 0,
            job: Mutex::default(),
            route: Mutex::default(),
        }
    }
}

impl SearchState {
    pub(super) fn new(job: Box<dyn Job>, drive: Drive, progress: Arc<Progress>) -> Self {
        let revision = job.revision();
        Self { drive, progress, revision, job: Mutex::new(Some(job)), route: Mutex::default() }
    }

    pub(super) fn status(&self) -> Status {
        self.progress.ending.get().map_or(Status::Pending, |route| route.status())
    }

    /// The same object each time, once the search has ended.
    pub(super) fn route(&self) -> Gd<PathRoute> {
        let Some(route) = self.progress.ending.get() else {
            return PathRoute::holding(Route::empty(Status::Pending, self.revision));
        };
        let make = || AnyThread(PathRoute::holding(Arc::clone(route)));
        self.route.lock().get_or_insert_with(make).0.clone()
    }

    pub fn visited_cells(&self) -> Vec<Cell> {
        if self.drive == Drive::Scripted {
            return Vec::new();
        }
        self.job.lock().as_ref().map(|job| job.visited_cells()).unwrap_or_default()
    }

    /// Does up to `work` units for `member`. It breaks once the search has ended, with whether this call ended it.
    pub(super) fn step(&self, member: &str, work: u64) -> ControlFlow<bool> {
        let mut slot = self.job.lock();
        let Some(job) = slot.as_mut().filter(|_| !self.progress.has_ended()) else {
            return ControlFlow::Break(false);
        };
        let (route, error) = match job.step(work) {
            Ok(Poll::Pending) => (None, None),
            Ok(Poll::Ready(route)) => (Some(route), None),
            Err(error) => (Some(Route::empty(Status::Failed, self.revision)), Some(error)),
        };
        self.progress.publish(job.counters());
        let has_ended_it = route.is_some_and(|route| self.progress.end(route));
        drop(slot);
        if !self.progress.has_ended() {
            return ControlFlow::Continue(());
        }
        self.release_job();
        if let Some(error) = error.filter(|_| has_ended_it) {
            report(member, error);
        }
        ControlFlow::Break(has_ended_it)
    }

    /// Steps to the end, and says whether this call ended the search.
    pub(super) fn finish(&self, member: &str) -> bool {
        loop {
            if let ControlFlow::Break(has_ended_it) = self.step(member, UNINTERRUPTED_WORK) {
                return has_ended_it;
            }
        }
    }

    /// Says whether this call ended the search.
    pub(super) fn cancel(&self) -> bool {
        let has_ended_it = self.progress.end(Route::empty(Status::Cancelled, self.revision));
        self.release_job();
        has_ended_it
    }

    /// Lets go of the map, so that a script graph that holds its own search is freed. A step that is
    /// under way does this when it returns.
    fn release_job(&self) {
        let job = self.job.try_lock().and_then(|mut job| job.take_if(|job| !job.outlive_end()));
        // Freeing a graph runs its script, so the lock is gone by now.
        drop(job);
    }
}
