//! The `PathWaypoints` class: its points and edges.

mod routes;
mod state;

use std::sync::Arc;

use beeline_core::stored::{read_waypoints, write_waypoints};
use godot::prelude::*;

use crate::arguments::require_finite;
use crate::changes::Owner;
use crate::misuse::checked;
use crate::state::Stateful;
use state::WaypointsState;

/// The cost that means "the distance between the ends".
const MEASURED: f64 = -1.0;

/// A directed graph of points in 2D or 3D, stored and searched natively.
///
/// Routes are the cheapest even when an edge costs less than its length, and do not depend on the order in
/// which the graph was built. Any thread may query or edit it. A call that breaks a rule, such as one that
/// names a missing point, prints one error and changes nothing.
///
/// Saving or duplicating it keeps every point and edge. After any number of edits,
/// [signal Resource.changed] comes once, as the next frame starts.
///
/// ```gdscript
/// var roads := PathWaypoints.new()
/// roads.add_point(0, Vector3(0, 0, 0))
/// roads.add_point(1, Vector3(10, 0, 0))
/// roads.add_point(2, Vector3(10, 0, 8))
/// roads.connect_pairs([0, 1, 1, 2])
/// var start := roads.get_closest_point(Vector3(1, 0, 1))
/// print(roads.find_route(start, 2).get_points_3d())
/// ```
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct PathWaypoints {
    /// The whole graph as compressed bytes, which is what a resource file holds. Put them in a save game,
    /// and assign them to restore it. Damaged data prints an error and changes nothing.
    #[var(get, set, usage_flags = [STORAGE])]
    stored_data: PhantomVar<PackedByteArray>,

    state: Arc<WaypointsState>,
    _owner: Option<Owner>,
}

#[godot_api]
impl IResource for PathWaypoints {
    fn init(base: Base<Resource>) -> Self {
        let state = Arc::<WaypointsState>::default();
        Self { _owner: Some(state.changes.belong_to(&base)), ..Self::sharing(state) }
    }
}

impl Stateful for PathWaypoints {
    type State = WaypointsState;
    fn shared(&self) -> &Arc<Self::State> {
        &self.state
    }
    fn sharing(state: Arc<Self::State>) -> Self {
        Self { stored_data: PhantomVar::default(), state, _owner: None }
    }
}

#[godot_api]
impl PathWaypoints {
    /// Adds a point, or moves it if [param id] is in use. An id is 0 or more, and a position is finite.
    #[func]
    fn add_point(&self, id: i64, position: Vector3) {
        self.state
            .edit("PathWaypoints.add_point", |points| points.add_point(id, position.to_array()));
    }

    /// Does [method add_point] at (x, 0, y), which [method PathRoute.get_points] gives back as (x, y).
    #[func]
    fn add_point_2d(&self, id: i64, position: Vector2) {
        self.state.edit("PathWaypoints.add_point_2d", |points| {
            points.add_point(id, [position.x, 0.0, position.y])
        });
    }

    /// Does [method add_point] for each id and its position, much faster than one by one.
    #[func]
    fn add_points(&self, ids: PackedInt64Array, positions: PackedVector3Array) {
        let positions: Vec<_> = positions.as_slice().iter().map(Vector3::to_array).collect();
        self.state.edit("PathWaypoints.add_points", |points| {
            points.add_points(ids.as_slice(), &positions)
        });
    }

    /// Removes a point and every edge to or from it.
    #[func]
    fn remove_point(&self, id: i64) {
        self.state.edit("PathWaypoints.remove_point", |points| points.remove_point(id));
    }

    /// Closes a point to routes and to [method get_closest_point], or opens it again. It keeps its edges.
    #[func]
    fn set_point_disabled(&self, id: i64, #[opt(default = true)] disabled: bool) {
        self.state
            .edit("PathWaypoints.set_point_disabled", |points| points.set_disabled(id, disabled));
    }

    /// Adds an edge, or changes its cost. [param cost] is from 0 to 1e9. At -1 it is the distance
    /// between the points, and follows them when they move. The two points must differ.
    #[func]
    fn connect_points(
        &self,
        from: i64,
        to: i64,
        #[opt(default = true)] bidirectional: bool,
        #[opt(default = MEASURED)] cost: f64,
    ) {
        self.state.edit("PathWaypoints.connect_points", |points| {
            points.connect(from, to, bidirectional, (cost != MEASURED).then_some(cost))
        });
    }

    /// Does [method connect_points] for each two ids of [param pairs]: from, to, from, to and so on.
    #[func]
    fn connect_pairs(&self, pairs: PackedInt64Array, #[opt(default = true)] bidirectional: bool) {
        self.state.edit("PathWaypoints.connect_pairs", |points| {
            points.connect_pairs(pairs.as_slice(), bidirectional)
        });
    }

    /// Removes the edge from [param from] to [param to], if there is one, and by default the one back.
    #[func]
    fn disconnect_points(&self, from: i64, to: i64, #[opt(default = true)] bidirectional: bool) {
        self.state.edit("PathWaypoints.disconnect_points", |points| {
            points.disconnect(from, to, bidirectional)
        });
    }

    /// Returns the enabled point nearest to [param position], or -1 if there is none. Of several, it is
    /// the one with the lowest id.
    #[func]
    fn get_closest_point(&self, position: Vector3) -> i64 {
        checked("PathWaypoints.get_closest_point", || {
            require_finite("position", position, position.is_finite())?;
            Ok(self.state.read().closest_point(position.to_array()))
        })
        .flatten()
        .unwrap_or(-1)
    }

    /// Returns where a point is.
    #[func]
    fn get_point_position(&self, id: i64) -> Vector3 {
        self.state.ask("PathWaypoints.get_point_position", |points| {
            points.position(id).map(Vector3::from_array)
        })
    }

    /// Returns `true` if [method set_point_disabled] has closed the point.
    #[func]
    fn is_point_disabled(&self, id: i64) -> bool {
        self.state.ask("PathWaypoints.is_point_disabled", |points| points.is_disabled(id))
    }

    /// Returns the points to which edges lead from [param id], in ascending order.
    #[func]
    fn get_point_connections(&self, id: i64) -> PackedInt64Array {
        self.state.ask("PathWaypoints.get_point_connections", |points| {
            Ok(points.edges(id)?.map(|(to, _)| to).collect())
        })
    }

    /// Returns `true` if there is a point [param id].
    #[func]
    fn has_point(&self, id: i64) -> bool {
        self.state.read().has_point(id)
    }

    /// Returns the number of points.
    #[func]
    fn get_point_count(&self) -> i64 {
        self.state.read().point_count() as i64
    }

    /// Returns every id, in ascending order.
    #[func]
    fn get_point_ids(&self) -> PackedInt64Array {
        self.state.read().ids().into()
    }

    /// Returns a number that grows with each edit that changes something.
    #[func]
    fn get_revision(&self) -> i64 {
        self.state.read().revision() as i64
    }

    #[func]
    fn get_stored_data(&self) -> PackedByteArray {
        self.state.refused.or_else(&self.state.changes, || write_waypoints(&self.state.read()))
    }

    #[func]
    fn set_stored_data(&self, data: PackedByteArray) {
        const MEMBER: &str = "PathWaypoints.set_stored_data";
        let state = &self.state;
        if let Some(stored) = state.refused.read(MEMBER, &data, &state.changes, read_waypoints) {
            state.edit(MEMBER, |points| {
                points.replace(stored);
                Ok(())
            });
        }
    }
}
