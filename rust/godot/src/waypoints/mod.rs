//! The `PathWaypoints` class: its points and edges.

mod routes;
mod state;

use std::sync::Arc;

use beeline_core::stored::{read_waypoints, write_waypoints};
use godot::prelude::*;

use crate::misuse::checked;
use crate::state::Stateful;
use crate::stored::Refused;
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
#[derive(GodotClass, Default)]
#[class(tool, base = Resource)]
pub struct PathWaypoints {
    /// The whole graph as compressed bytes, which is what a resource file holds. Put them in a save game,
    /// and assign them to restore it. Damaged data prints an error and changes nothing.
    #[var(get, set, usage_flags = [STORAGE])]
    stored_data: PhantomVar<PackedByteArray>,

    state: Arc<WaypointsState>,
    refused: Refused,
}

#[godot_api]
impl IResource for PathWaypoints {
    fn init(base: Base<Resource>) -> Self {
        let resource = Self::default();
        resource.state.changes.belong_to(&base);
        resource
    }
}

impl Drop for PathWaypoints {
    fn drop(&mut self) {
        self.state.changes.forget();
    }
}

impl Stateful for PathWaypoints {
    type State = WaypointsState;
    fn field(&self) -> &Arc<WaypointsState> {
        &self.state
    }
}

#[godot_api]
impl PathWaypoints {
    /// Adds a point, or moves it if [param id] is in use. An id is 0 or more, and a position is finite.
    #[func(gd_self)]
    fn add_point(this: Gd<Self>, id: i64, position: Vector3) {
        Self::state(&this)
            .edit("PathWaypoints.add_point", |points| points.add_point(id, position.to_array()));
    }

    /// Does [method add_point] at (x, 0, y), which [method PathRoute.get_points] gives back as (x, y).
    #[func(gd_self)]
    fn add_point_2d(this: Gd<Self>, id: i64, position: Vector2) {
        Self::state(&this).edit("PathWaypoints.add_point_2d", |points| {
            points.add_point(id, [position.x, 0.0, position.y])
        });
    }

    /// Does [method add_point] for each id and its position, much faster than one by one.
    #[func(gd_self)]
    fn add_points(this: Gd<Self>, ids: PackedInt64Array, positions: PackedVector3Array) {
        let positions: Vec<_> = positions.as_slice().iter().map(Vector3::to_array).collect();
        Self::state(&this).edit("PathWaypoints.add_points", |points| {
            points.add_points(ids.as_slice(), &positions)
        });
    }

    /// Removes a point and every edge to or from it.
    #[func(gd_self)]
    fn remove_point(this: Gd<Self>, id: i64) {
        Self::state(&this).edit("PathWaypoints.remove_point", |points| points.remove_point(id));
    }

    /// Closes a point to routes and to [method get_closest_point], or opens it again. It keeps its edges.
    #[func(gd_self)]
    fn set_point_disabled(this: Gd<Self>, id: i64, #[opt(default = true)] disabled: bool) {
        Self::state(&this)
            .edit("PathWaypoints.set_point_disabled", |points| points.set_disabled(id, disabled));
    }

    /// Adds an edge, or changes its cost. [param cost] is from 0 to 1e9. At -1 it is the distance
    /// between the points, and follows them when they move. The two points must differ.
    #[func(gd_self)]
    fn connect_points(
        this: Gd<Self>,
        from: i64,
        to: i64,
        #[opt(default = true)] bidirectional: bool,
        #[opt(default = MEASURED)] cost: f64,
    ) {
        Self::state(&this).edit("PathWaypoints.connect_points", |points| {
            points.connect(from, to, bidirectional, (cost != MEASURED).then_some(cost))
        });
    }

    /// Does [method connect_points] for each two ids of [param pairs]: from, to, from, to and so on.
    #[func(gd_self)]
    fn connect_pairs(
        this: Gd<Self>,
        pairs: PackedInt64Array,
        #[opt(default = true)] bidirectional: bool,
    ) {
        Self::state(&this).edit("PathWaypoints.connect_pairs", |points| {
            points.connect_pairs(pairs.as_slice(), bidirectional)
        });
    }

    /// Removes the edge from [param from] to [param to], if there is one, and by default the one back.
    #[func(gd_self)]
    fn disconnect_points(
        this: Gd<Self>,
        from: i64,
        to: i64,
        #[opt(default = true)] bidirectional: bool,
    ) {
        Self::state(&this).edit("PathWaypoints.disconnect_points", |points| {
            points.disconnect(from, to, bidirectional)
        });
    }

    /// Returns the enabled point nearest to [param position], or -1 if there is none. Of several, it is
    /// the one with the lowest id.
    #[func(gd_self)]
    fn get_closest_point(this: Gd<Self>, position: Vector3) -> i64 {
        checked("PathWaypoints.get_closest_point", || {
            if !position.is_finite() {
                return Err(format!("position is {position}, but must be finite").into());
            }
            Ok(Self::state(&this).read().closest_point(position.to_array()))
        })
        .flatten()
        .unwrap_or(-1)
    }

    /// Returns where a point is.
    #[func(gd_self)]
    fn get_point_position(this: Gd<Self>, id: i64) -> Vector3 {
        Self::state(&this).ask("PathWaypoints.get_point_position", |points| {
            points.position(id).map(Vector3::from_array)
        })
    }

    /// Returns `true` if [method set_point_disabled] has closed the point.
    #[func(gd_self)]
    fn is_point_disabled(this: Gd<Self>, id: i64) -> bool {
        Self::state(&this).ask("PathWaypoints.is_point_disabled", |points| points.is_disabled(id))
    }

    /// Returns the points to which edges lead from [param id], in ascending order.
    #[func(gd_self)]
    fn get_point_connections(this: Gd<Self>, id: i64) -> PackedInt64Array {
        Self::state(&this).ask("PathWaypoints.get_point_connections", |points| {
            Ok(points.edges(id)?.map(|(to, _)| to).collect())
        })
    }

    /// Returns `true` if there is a point [param id].
    #[func(gd_self)]
    fn has_point(this: Gd<Self>, id: i64) -> bool {
        Self::state(&this).read().has_point(id)
    }

    /// Returns the number of points.
    #[func(gd_self)]
    fn get_point_count(this: Gd<Self>) -> i64 {
        Self::state(&this).read().point_count() as i64
    }

    /// Returns every id, in ascending order.
    #[func(gd_self)]
    fn get_point_ids(this: Gd<Self>) -> PackedInt64Array {
        Self::state(&this).read().ids().into()
    }

    /// Returns a number that grows with each edit that changes something.
    #[func(gd_self)]
    fn get_revision(this: Gd<Self>) -> i64 {
        Self::state(&this).read().revision() as i64
    }

    #[func]
    fn get_stored_data(&self) -> PackedByteArray {
        self.refused.or_else(&self.state.changes, || write_waypoints(&self.state.read()))
    }

    #[func]
    fn set_stored_data(&self, data: PackedByteArray) {
        const MEMBER: &str = "PathWaypoints.set_stored_data";
        match read_waypoints(data.as_slice()) {
            Ok(stored) => self.state.edit(MEMBER, |points| {
                points.replace(stored);
                Ok(())
            }),
            Err(error) => self.refused.keep(MEMBER, &error, &data, &self.state.changes),
        }
    }
}
