//! Routes across a `PathGrid`.

use std::sync::Arc;

use beeline_core::geometry::{Cell, Layout};
use beeline_core::grid::Grid;
use beeline_core::routing::{self, GridRoute};
use beeline_core::search::Options;
use godot::prelude::*;

use super::PathGrid;
use super::job::GridJob;
use crate::arguments::{cells_in, int_within};
use crate::convert::ToCore;
use crate::misuse::{Misuse, checked};
use crate::options::OptionsArg;
use crate::route::{PathRoute, Route, world_position};
use crate::search::{Drive, PathSearch};
use crate::state::Stateful;
use crate::workers;

impl PathGrid {
    fn route_by(
        &self,
        find: impl FnOnce(&Grid, Cell, Cell, &Arc<Options>) -> GridRoute,
        [from, to]: [Vector2i; 2],
        options: OptionsArg,
    ) -> Result<Route, Misuse> {
        let options = options.get()?;
        let map = self.state.read_for(1);
        Ok(Route::Grid(find(&map.grid, from.to_core(), to.to_core(), &options), map.layout))
    }

    /// Asks about a route that must be from a grid. The answer for an empty one is the default.
    fn ask_about<T: Default>(
        &self,
        route: Option<Gd<PathRoute>>,
        question: impl FnOnce(&Grid, &GridRoute, Layout) -> Result<T, Misuse>,
    ) -> Result<T, Misuse> {
        match &*PathRoute::state(&route.ok_or("route is null, but must be a PathRoute")?) {
            Route::Grid(route, layout) => question(&self.state.read().grid, route, *layout),
            Route::Graph(route) if route.nodes.is_empty() => Ok(T::default()),
            Route::Graph(_) => Err("route is from a graph, but must be from a PathGrid".into()),
        }
    }
}

#[godot_api(secondary)]
impl PathGrid {
    /// Returns the cheapest route from [param from] to [param to], and among equally cheap ones the
    /// straight one. If there is none, the route is empty and says why. From an open cell to itself, it
    /// is that one cell at cost 0; from a closed one there is no route.
    ///
    /// A goal that is solid, or sealed in a small pocket, takes time in proportion to the pocket rather
    /// than the map. [member PathOptions.allow_partial] adds the search for the nearest cell.
    #[func]
    fn find_route(
        &self,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Gd<PathRoute> {
        PathRoute::from_checked("PathGrid.find_route", || {
            self.route_by(routing::find_route, [from, to], options)
        })
    }

    /// Returns the route along [method LineTools.get_line_cells], however dear it is. The line is
    /// [constant LineTools.LINE_ORTHOGONAL] under [constant DIAGONAL_MODE_NEVER], and otherwise
    /// [constant LineTools.LINE_DIAGONAL].
    ///
    /// If a step on it is illegal, the status is [constant PathRoute.STATUS_NO_ROUTE]. With
    /// [member PathOptions.allow_partial] it is [constant PathRoute.STATUS_PARTIAL], and the route ends
    /// before that step.
    #[func]
    fn find_line_route(
        &self,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Gd<PathRoute> {
        PathRoute::from_checked("PathGrid.find_line_route", || {
            self.route_by(routing::find_line_route, [from, to], options)
        })
    }

    /// Returns a search for the route of [method find_route], to be done a step at a time. An edit to the
    /// grid makes it [constant PathRoute.STATUS_STALE].
    #[func]
    fn begin_search(
        &self,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Gd<PathSearch> {
        PathSearch::begin("PathGrid.begin_search", Drive::Stepped, |_| {
            Ok(GridJob::live(&self.state, from.to_core(), to.to_core(), &options.get()?))
        })
    }

    /// Does [method find_route] on another thread, on the grid as it is now. Later edits neither wait
    /// for it nor make it stale.
    ///
    /// The search lives until it has emitted, so `await grid.find_route_async(from, to).finished` needs
    /// no variable. [method PathSearch.finish] waits for it, stepping it is an error, and quitting the
    /// game cancels it.
    #[func]
    fn find_route_async(
        &self,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Gd<PathSearch> {
        PathSearch::begin("PathGrid.find_route_async", Drive::Background, |_| {
            Ok(GridJob::on_snapshot(&self.state, from.to_core(), to.to_core(), &options.get()?))
        })
    }

    /// Does [method find_route] from each cell of [param starts] to the cell of [param goals] at the
    /// same index, on all cores, and waits for them all. The two arrays must be equally long.
    #[func]
    fn find_routes(
        &self,
        starts: AnyArray,
        goals: AnyArray,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Array<Gd<PathRoute>> {
        checked("PathGrid.find_routes", || {
            let (starts, goals) = (cells_in("starts", &starts)?, cells_in("goals", &goals)?);
            if starts.len() != goals.len() {
                let (starts, goals) = (starts.len(), goals.len());
                Err(format!(
                    "there are {starts} starts and {goals} goals, but each start needs one goal"
                ))?;
            }
            let options = options.get()?;
            let map = self.state.read_for(starts.len());
            let find = |index: usize| {
                let route = routing::find_route(&map.grid, starts[index], goals[index], &options);
                Arc::new(Route::Grid(route, map.layout))
            };
            let mut routes = Array::new();
            let collect = |route: &Arc<Route>| routes.push(&PathRoute::holding(Arc::clone(route)));
            workers::on_all_cores(starts.len(), find, collect)?;
            Ok(routes)
        })
        .unwrap_or_default()
    }

    /// Returns `true` if [param route] has a cell at [param from_index], and can still be walked from there
    /// on under the options that it was found with. It may no longer be the cheapest.
    #[func]
    fn is_route_clear(
        &self,
        route: Option<Gd<PathRoute>>,
        #[opt(default = 0)] from_index: i64,
    ) -> bool {
        checked("PathGrid.is_route_clear", || {
            let from_index = int_within("from_index", from_index, 0..=i64::MAX)?;
            self.ask_about(route, |grid, route, _| {
                Ok(routing::is_route_clear(grid, route, from_index))
            })
        })
        .unwrap_or(false)
    }

    /// Returns the points of [param route] to head for in turn, for a unit that moves at any angle.
    /// They are some of [method PathRoute.get_points], in order, and always include its ends and the
    /// ends of its links.
    ///
    /// Under the route's options, a shortcut crosses no blocked step, and each cell that it touches is
    /// open and costs no more than the cheapest cell that it replaces. A route from another revision of
    /// the grid is an error.
    #[func]
    fn smooth_route(&self, route: Option<Gd<PathRoute>>) -> PackedVector2Array {
        checked("PathGrid.smooth_route", || {
            self.ask_about(route, |grid, route, layout| {
                let kept = routing::smooth_route(grid, route)?;
                let cells = kept.into_iter().filter_map(|index| route.cell(index));
                Ok(cells.map(world_position(route, layout)).collect())
            })
        })
        .unwrap_or_default()
    }
}
