//! The `PathSearch` class.

mod delivery;
mod job;
mod state;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use godot::prelude::*;

use crate::arguments::int_within;
use crate::convert::cell_array;
use crate::entry::Harmless;
use crate::enums::Status;
use crate::graph::refuse_inside_callback;
use crate::misuse::{Misuse, checked};
use crate::route::PathRoute;
use crate::state::Stateful;
use crate::workers;
pub use delivery::{abandon_all, attend_due};
pub use job::{Drive, Job};
pub use state::Progress;
use state::SearchState;

/// The work between two looks at the clock.
const TIMED_WORK: u64 = 64;

/// A search that is spread over frames, or runs on another thread.
///
/// `begin_search` returns one that does nothing until you step it, and is cancelled silently when you
/// drop it. `find_route_async` returns one that runs by itself. Either gives the route that
/// `find_route` would. A search keeps its map alive, and never changes once it has ended. Any number
/// may be under way on one map.
///
/// A unit of work is one small operation of bounded length: an edge, a change to the queue, a word of
/// cells scanned, or a cell of the route rebuilt or straightened. Apart from allocating and freeing
/// memory, all work that grows with the map, a node's edges or the route is counted, and a search never
/// builds an index of the whole map. On open ground of any one cost it expands about as many cells as
/// its route has, or fewer.
///
/// A search that you step compares the map's revision before each step and after each call to a script.
/// If it differs, the search ends as [constant PathRoute.STATUS_STALE], with an empty route.
///
/// ```gdscript
/// var search := grid.begin_search(start, goal)
/// while search.step_for(500) == PathRoute.STATUS_PENDING:
///     await get_tree().process_frame
/// if search.status == PathRoute.STATUS_FOUND:
///     print(search.get_route().get_cells())
/// ```
#[derive(GodotClass)]
#[class(tool, init)]
pub struct PathSearch {
    /// How the search stands. Read-only.
    #[var(get, no_set)]
    status: PhantomVar<Status>,
    /// The units of work done so far. Read-only.
    #[var(get, no_set)]
    work_done: PhantomVar<i64>,
    /// The edges looked at so far. A jump across open ground counts as one at most. Read-only.
    #[var(get, no_set)]
    edges_examined: PhantomVar<i64>,
    /// The nodes whose edges have been looked at. Read-only.
    #[var(get, no_set)]
    nodes_expanded: PhantomVar<i64>,
    /// The most records, queue entries and route nodes held at once. With this as
    /// [member PathOptions.max_items] the search gives the same result, and with one less
    /// [constant PathRoute.STATUS_LIMIT_EXCEEDED]. Read-only.
    #[var(get, no_set)]
    peak_items: PhantomVar<i64>,

    state: Arc<SearchState>,
}

impl Stateful for PathSearch {
    type State = SearchState;
    fn shared(&self) -> &Arc<Self::State> {
        &self.state
    }
    fn sharing(state: Arc<Self::State>) -> Self {
        Self {
            status: PhantomVar::default(),
            work_done: PhantomVar::default(),
            edges_examined: PhantomVar::default(),
            nodes_expanded: PhantomVar::default(),
            peak_items: PhantomVar::default(),
            state,
        }
    }
}

impl Harmless for Gd<PathSearch> {
    fn harmless() -> Self {
        let failed = Self::default();
        delivery::announce(&failed);
        failed
    }
}

impl PathSearch {
    /// The search that `member` returns: that of `make_job`, or a failed one.
    pub fn begin<J: Job + 'static>(
        member: &'static str,
        drive: Drive,
        make_job: impl FnOnce(&Arc<Progress>) -> Result<J, Misuse>,
    ) -> Gd<Self> {
        checked(member, || {
            let progress = Arc::default();
            let job = Box::new(make_job(&progress)?);
            let state = Arc::new(SearchState::new(job, drive, progress));
            let search = Self::object_with(Arc::clone(&state));
            if drive == Drive::Background {
                Self::run_in_background(member, &search, state)?;
            }
            Ok(search)
        })
        .unwrap_or_else(Gd::harmless)
    }

    /// The thread gets no reference to the object, so it is never the one that frees it.
    fn run_in_background(
        member: &'static str,
        search: &Gd<Self>,
        state: Arc<SearchState>,
    ) -> Result<(), Misuse> {
        let id = search.instance_id();
        delivery::hold(search);
        let run = move || {
            if state.finish(member) {
                delivery::make_due(id);
            }
        };
        workers::in_background(run).inspect_err(|_| _ = delivery::release(id))
    }

    /// Lets `steps` spend an amount of at least 1, if the search may be stepped now.
    fn spend(
        this: &Gd<Self>,
        member: &str,
        (name, amount): (&str, i64),
        steps: impl FnOnce(&SearchState, u64) -> ControlFlow<bool>,
    ) -> Status {
        let state = Self::state(this);
        let amount = checked(member, || {
            match state.drive {
                Drive::Stepped => {}
                Drive::Scripted => refuse_inside_callback()?,
                Drive::Background => Err(
                    "the search is from find_route_async and runs by itself; await finished, or call finish()",
                )?,
            }
            int_within(name, amount, 0..=i64::MAX)
        });
        if let Some(amount @ 1..) = amount
            && steps(&state, amount) == ControlFlow::Break(true)
        {
            delivery::announce(this);
        }
        state.status().into()
    }
}

#[godot_api(no_typed_signals)]
impl PathSearch {
    /// Emitted once when the search ends, however it ends. It is deferred and comes on the main thread,
    /// so code there that connects or awaits before it yields never misses it.
    #[signal]
    fn finished(route: Gd<PathRoute>);

    /// Returns `true` until the search ends.
    #[func]
    fn is_pending(&self) -> bool {
        !self.state.progress.has_ended()
    }

    /// Raises [member work_done] by 1 to [param work] if the search is pending, and returns
    /// [member status]. With 0 it does nothing. A negative amount is an error, as is stepping a search
    /// from `find_route_async`.
    #[func(gd_self)]
    fn step(this: Gd<Self>, #[opt(default = 256)] work: i64) -> Status {
        const MEMBER: &str = "PathSearch.step";
        Self::spend(&this, MEMBER, ("work", work), |state, work| state.step(MEMBER, work))
    }

    /// Works until [param usec] microseconds have passed or the search ends, and returns
    /// [member status]. Its rules are otherwise those of [method step].
    #[func(gd_self)]
    fn step_for(this: Gd<Self>, usec: i64) -> Status {
        const MEMBER: &str = "PathSearch.step_for";
        let started = Instant::now();
        Self::spend(&this, MEMBER, ("usec", usec), |state, usec| {
            loop {
                state.step(MEMBER, TIMED_WORK)?;
                if started.elapsed() >= Duration::from_micros(usec) {
                    return ControlFlow::Continue(());
                }
            }
        })
    }

    /// Runs the search to its end, or waits for one on another thread, and returns its route.
    #[func(gd_self)]
    fn finish(this: Gd<Self>) -> Gd<PathRoute> {
        const MEMBER: &str = "PathSearch.finish";
        let state = Self::state(&this);
        if !state.progress.has_ended() {
            if state.drive == Drive::Scripted && checked(MEMBER, refuse_inside_callback).is_none() {
                return PathRoute::new_gd();
            }
            if state.finish(MEMBER) {
                delivery::announce(&this);
            }
        }
        state.route()
    }

    /// Ends a pending search as [constant PathRoute.STATUS_CANCELLED]. [signal finished] is still emitted.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>) {
        if Self::state(&this).cancel() {
            delivery::announce(&this);
        }
    }

    /// Returns the route. Until the search ends, it is empty, with [constant PathRoute.STATUS_PENDING].
    #[func]
    fn get_route(&self) -> Gd<PathRoute> {
        self.state.route()
    }

    /// Returns the cells that a search of a [PathGrid] has reached, for drawing it. Cells that it jumped
    /// over are not among them.
    #[func]
    fn get_visited_cells(&self) -> Array<Vector2i> {
        cell_array(self.state.visited_cells())
    }

    #[func]
    fn get_status(&self) -> Status {
        self.state.status().into()
    }

    #[func]
    fn get_work_done(&self) -> i64 {
        self.state.progress.counters().work_done as i64
    }

    #[func]
    fn get_edges_examined(&self) -> i64 {
        self.state.progress.counters().edges_examined as i64
    }

    #[func]
    fn get_nodes_expanded(&self) -> i64 {
        self.state.progress.counters().nodes_expanded as i64
    }

    #[func]
    fn get_peak_items(&self) -> i64 {
        self.state.progress.counters().peak_items as i64
    }
}
