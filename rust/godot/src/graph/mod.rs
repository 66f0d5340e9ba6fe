//! The `PathGraph` class.

mod script;

use std::sync::Arc;
use std::task::Poll;

use beeline_core::graph::GraphSearch;
use beeline_core::search::Counters;
use godot::prelude::*;

use crate::misuse::Misuse;
use crate::options::OptionsArg;
use crate::route::{PathRoute, Route};
use crate::search::{Drive, Job, PathSearch, Progress};
use script::ScriptGraph;
pub use script::refuse_inside_callback;

/// A directed graph that you write in a script.
///
/// Extend it, and write [method _is_valid_node], [method _get_neighbor_count], [method _get_neighbor]
/// and [method _get_step_cost]. Nodes are any 64-bit ints. A missing method, an answer that breaks its
/// rule, or a total cost that overflows prints an error with the node, and the search ends as
/// [constant PathRoute.STATUS_FAILED].
///
/// The search takes the node with the lowest estimated total first, then the one with the highest cost
/// so far, then the one queued first. A cheaper way reopens a node, so an estimate need not be
/// consistent. [method PathSearch.step] asks for no more neighbours than its amount of work, however
/// many a node has.
///
/// These methods may read or cancel their search, edit the graph, which makes the search stale, drop
/// their references and use any [PathGrid]. Starting or stepping a search of any PathGraph from them is
/// an error, which leaves the outer search unharmed. For points with positions, [PathWaypoints] is much
/// faster.
///
/// ```gdscript
/// # From any number, add 1 or double it.
/// class Numbers extends PathGraph:
///     func _is_valid_node(node: int) -> bool:
///         return node >= 0
///     func _get_neighbor_count(_node: int) -> int:
///         return 2
///     func _get_neighbor(node: int, index: int) -> int:
///         return node + 1 if index == 0 else node * 2
///     func _get_step_cost(_from_node: int, _to_node: int) -> float:
///         return 1.0
///
/// func _ready() -> void:
///     print(Numbers.new().find_route(1, 100).get_nodes())
/// ```
#[derive(GodotClass)]
#[class(tool, init)]
pub struct PathGraph;

// The virtual methods are declared for the editor. `script` calls them, and checks their answers.
#[godot_api]
#[expect(unused_variables, reason = "the names are for the editor's help")]
impl PathGraph {
    /// Required. Returns whether a route may use [param node].
    #[func(virtual, gd_self)]
    fn is_valid_node(this: Gd<Self>, node: i64) -> bool {
        false
    }

    /// Required. Returns how many edges leave [param node]: 0 or more.
    #[func(virtual, gd_self)]
    fn get_neighbor_count(this: Gd<Self>, node: i64) -> i64 {
        0
    }

    /// Required. Returns the node to which edge [param index] of [param node] leads. It must be valid.
    #[func(virtual, gd_self)]
    fn get_neighbor(this: Gd<Self>, node: i64, index: i64) -> i64 {
        0
    }

    /// Required. Returns the cost of an edge: finite, and 0 or more.
    #[func(virtual, gd_self)]
    fn get_step_cost(this: Gd<Self>, from_node: i64, to_node: i64) -> f64 {
        0.0
    }

    /// Returns a guess at the cost of reaching [param goal_node]: finite, and 0 at the goal. The default is
    /// 0. Routes are the cheapest if it is never too high, and the closer it is, the faster they are found.
    #[func(virtual, gd_self)]
    fn estimate(this: Gd<Self>, from_node: i64, goal_node: i64) -> f64 {
        0.0
    }

    /// Returns a number that changes whenever the graph does, so that searches under way end as
    /// [constant PathRoute.STATUS_STALE]. The default is 0.
    #[func(virtual, gd_self)]
    fn get_revision(this: Gd<Self>) -> i64 {
        0
    }

    /// Returns the cheapest route from [param from] to [param to]. Read it with [method PathRoute.get_nodes].
    #[func(gd_self)]
    fn find_route(
        this: Gd<Self>,
        from: i64,
        to: i64,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Gd<PathRoute> {
        PathRoute::from_checked("PathGraph.find_route", || {
            ScriptJob::new(this, from, to, options, &Arc::default())?.run()
        })
    }

    /// Returns a search for the route of [method find_route], to be done a step at a time.
    #[func(gd_self)]
    fn begin_search(
        this: Gd<Self>,
        from: i64,
        to: i64,
        #[opt(default = OptionsArg::NONE)] options: OptionsArg,
    ) -> Gd<PathSearch> {
        PathSearch::begin("PathGraph.begin_search", Drive::Scripted, |progress| {
            ScriptJob::new(this, from, to, options, progress)
        })
    }
}

struct ScriptJob {
    graph: ScriptGraph,
    search: GraphSearch,
}

impl ScriptJob {
    fn new(
        graph: Gd<PathGraph>,
        from: i64,
        to: i64,
        options: OptionsArg,
        progress: &Arc<Progress>,
    ) -> Result<Self, Misuse> {
        refuse_inside_callback()?;
        let options = options.get()?;
        let mut graph = ScriptGraph::new(graph, Arc::clone(progress));
        let search = GraphSearch::new(&mut graph, from, to, &options)?;
        Ok(Self { graph, search })
    }
}

impl Job for ScriptJob {
    fn step(&mut self, work: u64) -> Result<Poll<Route>, Misuse> {
        Ok(self.search.step(&mut self.graph, work)?.map(Route::Graph))
    }

    fn counters(&self) -> Counters {
        self.search.counters()
    }

    fn revision(&self) -> u64 {
        self.search.revision()
    }
}
