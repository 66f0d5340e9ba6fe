//! The `PathField` class.

use std::sync::Arc;

use beeline_core::field::Field;
use beeline_core::geometry::Point;
use beeline_core::search::Status;
use godot::prelude::*;
use parking_lot::Mutex;

use crate::arguments::require_finite;
use crate::convert::{ToCore, ToEngine, cell_array, packed};
use crate::entry::Harmless;
use crate::enums;
use crate::grid::{GridState, Map};
use crate::misuse::{Misuse, checked};
use crate::route::{PathRoute, Route};
use crate::state::Stateful;

/// A field, and the grid that it follows.
pub struct FieldState {
    pub grid: Arc<GridState>,
    pub field: Mutex<Field>,
}

impl FieldState {
    pub fn new(grid: &Arc<GridState>, field: Field) -> Self {
        Self { grid: Arc::clone(grid), field: Mutex::new(field) }
    }
}

/// The way from every cell to the best goal, or from one cell to all within a range.
///
/// One field leads any number of units. It follows its grid: the first query after an edit or a resize
/// brings it up to date. Make one with [method PathGrid.create_field] or [method PathGrid.find_range].
///
/// ```gdscript
/// var field := grid.create_field([beacon_cell])
///
/// func _physics_process(delta: float) -> void:
///     var directions := field.get_directions(positions)
///     for index in positions.size():
///         positions[index] += directions[index] * speed * delta
/// ```
#[derive(GodotClass)]
#[class(tool, init)]
pub struct PathField {
    /// [constant PathRoute.STATUS_FOUND], or [constant PathRoute.STATUS_FAILED] if the call that made it
    /// broke a rule. Nothing is within reach of a failed field. Read-only.
    #[var(get, no_set)]
    status: PhantomVar<enums::Status>,

    state: Arc<Option<FieldState>>,
}

impl Stateful for PathField {
    type State = Option<FieldState>;
    fn shared(&self) -> &Arc<Self::State> {
        &self.state
    }
    fn sharing(state: Arc<Self::State>) -> Self {
        Self { status: PhantomVar::default(), state }
    }
}

impl Harmless for Gd<PathField> {
    fn harmless() -> Self {
        Self::default()
    }
}

impl PathField {
    /// The field that `member` returns: that of `make`, or a failed one.
    pub fn from_checked(
        member: &str,
        make: impl FnOnce() -> Result<FieldState, Misuse>,
    ) -> Gd<Self> {
        Self::object_with(Arc::new(checked(member, make)))
    }

    /// Asks a field that has not failed, on one revision of its map.
    fn ask<T>(&self, question: impl FnOnce(&mut Field, &Map) -> T) -> Option<T> {
        let FieldState { grid, field } = (*self.state).as_ref()?;
        Some(question(&mut field.lock(), &grid.read()))
    }
}

#[godot_api]
impl PathField {
    /// Returns the cost from [param cell] to its best goal, with that goal's starting cost, or from a
    /// range's origin to [param cell]. It is `INF` when out of reach.
    #[func]
    fn get_cost(&self, cell: Vector2i) -> f64 {
        self.ask(|field, map| field.cost(&map.grid, cell.to_core())).unwrap_or(f64::INFINITY)
    }

    /// Returns every cell within reach, row by row.
    #[func]
    fn get_cells(&self) -> Array<Vector2i> {
        self.ask(|field, map| cell_array(field.cells(&map.grid))).unwrap_or_default()
    }

    /// Returns the route from [param cell] to its best goal, or from a range's origin to [param cell]:
    /// the cheapest, and among those the straight one. Out of reach, it is empty and says why.
    #[func]
    fn get_route(&self, cell: Vector2i) -> Gd<PathRoute> {
        let route =
            self.ask(|field, map| Route::Grid(field.route(&map.grid, cell.to_core()), map.layout));
        PathRoute::holding(route.unwrap_or_default())
    }

    /// Returns the next cell of a cheapest route toward the goal, or back toward a range's origin. At a
    /// link to be taken it is the link's other end. At the goal, or out of reach, it is [param cell].
    #[func]
    fn get_next_cell(&self, cell: Vector2i) -> Vector2i {
        self.ask(|field, map| field.next_cell(&map.grid, cell.to_core()).to_engine())
            .unwrap_or(cell)
    }

    /// Returns the unit vector for a unit whose centre is at the world [param position], which must be
    /// finite. For a large agent that is the centre of its footprint. It can have any angle, so a crowd
    /// forms no lanes: on open ground of one cost it aims at the centre of the best goal.
    ///
    /// Followed a quarter of a cell at a time or less, it leads to a goal's cell or to a link's
    /// entrance, and is zero there. On the way it enters no closed cell and crosses no blocked step,
    /// except that [constant PathGrid.DIAGONAL_MODE_ALWAYS] squeezes between two walls.
    ///
    /// In a closed cell it points to the cheapest neighbour that is within reach. Anywhere else out of
    /// reach it is zero.
    #[func]
    fn get_direction(&self, position: Vector2) -> Vector2 {
        checked("PathField.get_direction", || {
            require_finite("position", position, position.is_finite())?;
            Ok(self.ask(|field, map| {
                let mut point = [position.to_core()];
                field.steer(&map.grid, map.layout, &mut point);
                point[0].to_engine()
            }))
        })
        .flatten()
        .unwrap_or_default()
    }

    /// Returns [method get_direction] for each of [param positions], far faster than a call for each.
    #[func]
    fn get_directions(&self, positions: PackedVector2Array) -> PackedVector2Array {
        checked("PathField.get_directions", || {
            let positions = positions.as_slice();
            for (index, position) in positions.iter().enumerate() {
                require_finite(format_args!("positions[{index}]"), position, position.is_finite())?;
            }
            let mut points: Vec<_> = positions.iter().map(|position| position.to_core()).collect();
            self.ask(|field, map| field.steer(&map.grid, map.layout, &mut points))
                .unwrap_or_else(|| points.fill(Point::default()));
            Ok(packed(points.into_iter().map(ToEngine::to_engine)))
        })
        .unwrap_or_default()
    }

    #[func]
    fn get_status(&self) -> enums::Status {
        if self.state.is_some() { Status::Found } else { Status::Failed }.into()
    }
}
