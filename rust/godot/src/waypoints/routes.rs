//! Routes through a `PathWaypoints`.

use std::sync::Arc;
use std::task::Poll;

use beeline_core::search::Counters;
use beeline_core::waypoints::{Network, WaypointSearch};
use godot::prelude::*;

use super::{PathWaypoints, WaypointsState};
use crate::misuse::Misuse;
use crate::options::OptionsArg;
use crate::route::{PathRoute, Route};
use crate::search::{Drive, Job, PathSearch};

#[godot_api(secondary)]
impl PathWaypoints {
    /// Returns the cheapest route from [param from] to [param to]. A missing or disabled end is no error:
    /// it gives [constant PathRoute.STATUS_NO_ROUTE], with the reason.
    #[func]
    fn find_route(
        &self,
        from: i64,
        to: i64,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Gd<PathRoute> {
        PathRoute::from_checked("PathWaypoints.find_route", || {
            let options = options.get()?;
            Ok(Route::Graph(self.state.read().find_route(from, to, &options)))
        })
    }

    /// Returns a search for the route of [method find_route], to be done a step at a time. An edit
    /// makes it [constant PathRoute.STATUS_STALE].
    #[func]
    fn begin_search(
        &self,
        from: i64,
        to: i64,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Gd<PathSearch> {
        PathSearch::begin("PathWaypoints.begin_search", Drive::Stepped, |_| {
            let options = options.get()?;
            let search = WaypointSearch::new(&self.state.read(), from, to, &options);
            Ok(WaypointJob { source: Source::Live(Arc::clone(&self.state)), search })
        })
    }

    /// Does [method find_route] on another thread, on the waypoints as they are now, under the rules of
    /// [method PathGrid.find_route_async].
    #[func]
    fn find_route_async(
        &self,
        from: i64,
        to: i64,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Gd<PathSearch> {
        PathSearch::begin("PathWaypoints.find_route_async", Drive::Background, |_| {
            let options = options.get()?;
            let waypoints = self.state.read();
            let search = WaypointSearch::new(&waypoints, from, to, &options);
            Ok(WaypointJob { source: Source::Snapshot(waypoints.network().clone()), search })
        })
    }
}

enum Source {
    Live(Arc<WaypointsState>),
    Snapshot(Network),
}

struct WaypointJob {
    source: Source,
    search: WaypointSearch,
}

impl Job for WaypointJob {
    fn step(&mut self, work: u64) -> Result<Poll<Route>, Misuse> {
        let poll = match &self.source {
            Source::Live(state) => self.search.step(state.read().network(), work),
            Source::Snapshot(network) => self.search.step(network, work),
        };
        Ok(poll.map(Route::Graph))
    }

    fn counters(&self) -> Counters {
        self.search.counters()
    }

    fn revision(&self) -> u64 {
        self.search.revision()
    }
}
