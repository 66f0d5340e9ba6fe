//! The `PathGrid` class: its constructors and properties. Each other job has a file beside this one.

mod cells;
mod crowds;
mod edges;
mod import;
mod job;
mod nodes;
mod prepare;
mod routes;
mod sight;
mod state;
mod text;

use std::mem;
use std::sync::Arc;

use beeline_core::geometry::Layout;
use beeline_core::grid::Grid;
use beeline_core::stored::{read_grid, write_grid};
use godot::init::is_editor_hint;
use godot::prelude::*;

use crate::arguments::require_finite;
use crate::changes::Owner;
use crate::convert::{ToCore, ToEngine};
use crate::enums::{CellShape, DiagonalMode};
use crate::misuse::checked;
use crate::state::Stateful;
pub use state::{GridState, Map};

/// A map of weighted cells, on which routes are the cheapest and, among those, straight.
///
/// The rules below hold for every class of Beeline.
///
/// **Cells** are absolute [Vector2i] values, so [member region] may start below zero. North is -y. All
/// that lies outside the region is solid and opaque. Reading or routing there is no error, writing
/// there is one, and fills are clipped.
///
/// **Costs.** A step costs its length, 1 or [member diagonal_cost], times the cost of the cell that it
/// enters. The first cell is free. A cost of 0 or `INF` makes a wall. Every other cost, a link's
/// included, is from 0.001 to 1e9, and one below 1 needs no special care.
///
/// **Cheapest.** A searched route costs no more than any other, to one part in a million, whatever the
/// options. Only a [method PathGraph._estimate] that guesses too high can spoil this. A route holds
/// every cell on the way, and both ends.
///
/// **Straight.** With [constant PathOptions.SHAPE_STRAIGHT], the route is exactly the line between its
/// ends whenever that line is legal and as cheap, to one part in a billion. Otherwise it is a cheapest
/// route that stays near the line and runs straight from turn to turn, so units from all sides do not
/// merge into lanes.
///
/// **Repeatable.** One map, query and set of options always give one status and one list of cells. The
/// budget, the thread, the platform and the order of past edits make no difference. Once a grid is
/// prepared, the choice among equally cheap routes may depend on the calls so far as well, but on
/// nothing else.
///
/// **Edits** take effect at once; there is nothing to update. On a grid that is not prepared, an edit
/// of one cell takes logarithmic time at most. An edit that changes nothing leaves
/// [method get_revision] as it is. After any number of edits, [signal Resource.changed] comes once, as
/// the next frame starts.
///
/// **Errors.** An outcome, such as no route, is a status and prints nothing. A call that breaks a rule
/// prints one error with the method, the value and the rule. It changes nothing, even if it is a bulk
/// call, and returns something harmless: `null` for a new grid, an empty array, zero, `false`, or a
/// route, search or field with [constant PathRoute.STATUS_FAILED]. No argument, order of calls,
/// callback or signal handler can crash or deadlock the game.
///
/// **Threads.** Any thread may create, load, query and edit these objects. Each call on a grid or on
/// waypoints sees a single revision.
///
/// **Arrays.** A parameter of type [Array] accepts typed and untyped arrays, such as those of
/// `map()` and `keys()`, and checks every element. Returned arrays are
/// typed.
///
/// **Limits.** A grid has 1 to 16,384 cells a side and 67,108,864 cells at most, with coordinates
/// within 2^30 of zero. A returned line, ring, disc or rectangle has at most 16,777,216 cells, unless
/// it is the whole grid. A call that asks for more is refused before it allocates anything.
///
/// **Saving.** A saved or duplicated grid keeps its whole map and every property, but no preparation.
///
/// ```gdscript
/// var grid := PathGrid.create(Rect2i(0, 0, 40, 30))
/// grid.cell_size = Vector2(16, 16)
/// grid.fill_solid(Rect2i(10, 0, 1, 25))
/// grid.set_cost(Vector2i(10, 25), 5.0)
/// var route := grid.find_route(Vector2i(2, 2), Vector2i(30, 4))
/// if route.is_found():
///     print(route.get_points())
/// ```
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct PathGrid {
    /// The cells that the grid holds: 1 to 16,384 a side, at most 67,108,864 in all, within 2^30 of
    /// zero. Resizing keeps the cells that remain, and new ones cost 1. A new grid has no cells, and
    /// until it has some a side may be 0.
    #[var(get, set, usage_flags = [EDITOR])]
    region: PhantomVar<Rect2i>,
    /// When a diagonal step is legal. The default is [constant DIAGONAL_MODE_NEVER].
    ///
    /// Two L-shaped ways lead round each diagonal step. Such a way is legal if the cell at its bend is
    /// open, and [method set_step_blocked] forbids neither of its steps in the direction of travel. The
    /// mode says how many must be legal.
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    diagonal_mode: PhantomVar<DiagonalMode>,
    /// The length of a diagonal step, from 1 to 2. The default is the square root of 2; roguelikes use
    /// 1.
    #[var(get, set, usage_flags = [EDITOR], hint = RANGE, hint_string = "1,2,0.0001")]
    diagonal_cost: PhantomVar<f64>,
    /// The size of one cell in the world, (1, 1) by default. Both sides must be finite and above 0.
    #[var(get, set, usage_flags = [EDITOR])]
    cell_size: PhantomVar<Vector2>,
    /// How cells tile the world. It changes positions, never routes. The default is
    /// [constant CELL_SHAPE_SQUARE].
    #[export]
    #[var(get, set, usage_flags = [EDITOR])]
    cell_shape: PhantomVar<CellShape>,
    /// Added to every world position; it must be finite. At zero, the default, [method cell_to_world]
    /// agrees with [method TileMapLayer.map_to_local].
    #[var(get, set, usage_flags = [EDITOR])]
    origin: PhantomVar<Vector2>,
    /// The whole grid as compressed bytes, which is what a resource file holds. Put them in a save
    /// game, and assign them to any grid to restore it. Damaged data prints an error and changes
    /// nothing.
    ///
    /// A grid that was never edited gives back the data that it refused, so saving a scene cannot
    /// destroy a map from a newer version. A file without this property is a grid with no cells, which
    /// is how a `.tres` file loads if it is cut off before that line.
    #[var(get, set, usage_flags = [STORAGE])]
    stored_data: PhantomVar<PackedByteArray>,

    state: Arc<GridState>,
    _owner: Option<Owner>,
}

#[godot_api]
impl IResource for PathGrid {
    fn init(base: Base<Resource>) -> Self {
        let state = Arc::<GridState>::default();
        Self { _owner: Some(state.changes.belong_to(&base)), ..Self::sharing(state) }
    }
}

impl Stateful for PathGrid {
    type State = GridState;
    fn shared(&self) -> &Arc<Self::State> {
        &self.state
    }
    fn sharing(state: Arc<Self::State>) -> Self {
        Self {
            region: PhantomVar::default(),
            diagonal_mode: PhantomVar::default(),
            diagonal_cost: PhantomVar::default(),
            cell_size: PhantomVar::default(),
            cell_shape: PhantomVar::default(),
            origin: PhantomVar::default(),
            stored_data: PhantomVar::default(),
            state,
            _owner: None,
        }
    }
}

impl PathGrid {
    /// A new object that holds `map`.
    pub fn holding(map: Map) -> Gd<Self> {
        let grid = Self::new_gd();
        Self::state(&grid).replace(map);
        grid
    }
}

#[godot_api]
impl PathGrid {
    /// Returns a grid on which every cell of [param region] costs 1, or `null` if the region is empty
    /// or too large.
    #[func]
    fn create(
        region: Rect2i,
        #[opt(default = DiagonalMode::DIAGONAL_MODE_NEVER)] diagonal_mode: DiagonalMode,
    ) -> Option<Gd<Self>> {
        checked("PathGrid.create", || Ok(Grid::new(region.to_core(), diagonal_mode.get()?)?))
            .map(|grid| Self::holding(Map { grid, layout: Layout::default() }))
    }

    /// Returns a number that grows with each edit that can change a route.
    #[func]
    fn get_revision(&self) -> i64 {
        self.state.read().grid.revision() as i64
    }

    /// Returns the world position of the centre of [param cell].
    #[func]
    fn cell_to_world(&self, cell: Vector2i) -> Vector2 {
        self.state.read().layout.cell_to_world(cell.to_core()).to_engine()
    }

    /// Returns the cell at the world [param position], whether or not it lies in [member region]. The
    /// position must be finite.
    #[func]
    fn world_to_cell(&self, position: Vector2) -> Vector2i {
        checked("PathGrid.world_to_cell", || {
            require_finite("position", position, position.is_finite())?;
            Ok(self.state.read().layout.world_to_cell(position.to_core()).to_engine())
        })
        .unwrap_or_default()
    }

    #[func]
    fn get_region(&self) -> Rect2i {
        self.state.read().grid.region().to_engine()
    }

    #[func]
    fn set_region(&self, region: Rect2i) {
        let region = region.to_core();
        self.state.edit("PathGrid.set_region", |Map { grid, .. }| {
            // The inspector sets one field at a time, and undoes each.
            let may_be_empty = grid.region().area() == 0 || is_editor_hint();
            if may_be_empty && region.width.min(region.height) == 0 {
                Ok(grid.set_empty_region(region)?)
            } else {
                Ok(grid.set_region(region)?)
            }
        });
    }

    #[func]
    fn get_diagonal_mode(&self) -> DiagonalMode {
        self.state.read().grid.diagonal_mode().into()
    }

    #[func]
    fn set_diagonal_mode(&self, mode: DiagonalMode) {
        self.state.edit("PathGrid.set_diagonal_mode", |map| {
            mode.get().map(|mode| map.grid.set_diagonal_mode(mode))
        });
    }

    #[func]
    fn get_diagonal_cost(&self) -> f64 {
        self.state.read().grid.diagonal_cost()
    }

    #[func]
    fn set_diagonal_cost(&self, cost: f64) {
        self.state
            .edit("PathGrid.set_diagonal_cost", |map| Ok(map.grid.set_diagonal_cost(cost)?));
    }

    #[func]
    fn get_cell_size(&self) -> Vector2 {
        self.state.read().layout.cell_size.to_engine()
    }

    #[func]
    fn set_cell_size(&self, size: Vector2) {
        self.state.edit_layout("PathGrid.set_cell_size", |layout| {
            Ok(Layout { cell_size: size.to_core(), ..layout })
        });
    }

    #[func]
    fn get_cell_shape(&self) -> CellShape {
        self.state.read().layout.shape.into()
    }

    #[func]
    fn set_cell_shape(&self, shape: CellShape) {
        self.state.edit_layout("PathGrid.set_cell_shape", |layout| {
            Ok(Layout { shape: shape.get()?, ..layout })
        });
    }

    #[func]
    fn get_origin(&self) -> Vector2 {
        self.state.read().layout.origin.to_engine()
    }

    #[func]
    fn set_origin(&self, origin: Vector2) {
        self.state.edit_layout("PathGrid.set_origin", |layout| {
            Ok(Layout { origin: origin.to_core(), ..layout })
        });
    }

    #[func]
    fn get_stored_data(&self) -> PackedByteArray {
        self.state.refused.or_else(&self.state.changes, || {
            let Map { grid, layout } = self.state.read().clone();
            write_grid(&grid, &layout)
        })
    }

    #[func]
    fn set_stored_data(&self, data: PackedByteArray) {
        const MEMBER: &str = "PathGrid.set_stored_data";
        let state = &self.state;
        if let Some((grid, layout)) = state.refused.read(MEMBER, &data, &state.changes, read_grid) {
            state.change(MEMBER, |map| {
                let before = (map.grid.revision(), mem::replace(&mut map.layout, layout));
                map.grid.replace(grid);
                Ok(before != (map.grid.revision(), layout))
            });
        }
    }

    // The inspector asks this, so that undoing a smaller region brings back the cells that it cut off.
    #[func(rename = _get_linked_undo_properties)]
    fn get_linked_undo_properties(property: GString, _value: Variant) -> PackedStringArray {
        (property == "region").then(|| GString::from("stored_data")).into_iter().collect()
    }
}
