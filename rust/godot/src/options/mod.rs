//! The `PathOptions` class.

mod state;

use std::sync::Arc;

use beeline_core::search::Options;
use godot::init::is_editor_hint;
use godot::prelude::*;

use crate::arguments::int_within;
use crate::changes::Owner;
use crate::enums::Shape;
use crate::loose::Loose;
use crate::misuse::Misuse;
use crate::state::Stateful;
use state::{DEFAULTS, OptionsState};

/// The argument `options: PathOptions = null`; its default is [`OptionsArg::NONE`].
pub type OptionsArg = Loose<Option<Gd<PathOptions>>>;

impl OptionsArg {
    pub const NONE: Self = Self(None);

    /// The options as they are now, checked. Later edits do not touch the copy.
    pub fn get(self) -> Result<Arc<Options>, Misuse> {
        match self.0 {
            None => Ok(Arc::clone(&DEFAULTS)),
            Some(options) => PathOptions::state(&options).current(),
        }
    }
}

/// The rules for one kind of unit, or for one query.
///
/// One [PathGrid] serves every kind of unit, and is never copied for it. A search or a field copies its
/// options when it begins. A [PathGraph] and [PathWaypoints] use only [member max_items],
/// [member max_cost] and [member allow_partial].
///
/// Setting a property emits [signal Resource.changed] as the next frame starts. An edit in place does
/// not, and is checked by the next query. As with any container, do not edit one in place while another
/// thread may be reading it; assign a new one.
///
/// ```gdscript
/// var tank := PathOptions.new()
/// tank.agent_size = 2
/// tank.terrain_costs = {WATER: 0.0, SAND: 2.0}
/// tank.allow_partial = true
/// var route := grid.find_route(start, clicked_cell, tank)
/// ```
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct PathOptions {
    /// The most records, queue entries and route nodes that a search may hold together: at least 1, and
    /// 2,097,152 by default. A search that needs more ends as
    /// [constant PathRoute.STATUS_LIMIT_EXCEEDED], with an empty route. Fields,
    /// [method PathGrid.is_reachable] and [method PathGrid.would_block] ignore it.
    #[export]
    #[var(get, set)]
    max_items: PhantomVar<i64>,
    /// The most that a route may cost, inclusive. It is 0 or more, and `INF` by default.
    #[export]
    #[var(get, set)]
    max_cost: PhantomVar<f64>,
    /// If the goal is solid, outside or sealed off, the route ends at the reachable cell nearest to it,
    /// with [constant PathRoute.STATUS_PARTIAL]. The least squared distance wins, then the least cost,
    /// then the lower y, then the lower x. On a graph the node with the lowest estimate wins. A blocked
    /// start still has no route.
    ///
    /// With [member max_cost], the route is as much as can be afforded of the one that would be
    /// returned without it.
    #[export]
    #[var(get, set)]
    allow_partial: PhantomVar<bool>,
    /// Which of several cheapest routes is returned. The default is [constant SHAPE_STRAIGHT].
    #[export]
    #[var(get, set)]
    shape: PhantomVar<Shape>,
    /// The side of the unit's square footprint, from 1, the default, to 16 cells. A route's cells are
    /// the footprint's top-left corners, and its points are the footprint's centres.
    ///
    /// A position is closed if the footprint covers a solid cell, or both sides of a blocked step. It
    /// costs as much as the dearest cell covered. An orthogonal step is blocked if it is blocked for
    /// any covered cell. Diagonal steps, links and lines apply to positions just as they do to cells.
    #[export(range = (1.0, 16.0))]
    #[var(get, set)]
    agent_size: PhantomVar<i64>,
    /// Maps a terrain (0 to 255) to a multiplier of its cells' costs, which is 0 or more. A multiplier
    /// of 0 forbids the terrain, and other products are clamped to 0.001 to 1e9. It may be edited in
    /// place.
    #[export]
    #[var(get, set)]
    terrain_costs: PhantomVar<Loose<AnyDictionary>>,
    /// If above 0, a unit such as a sapper or a ghost can enter walls inside the region at this cost,
    /// from 0.001 to 1e9, times their terrain's multiplier. Walls then count as open, so diagonal steps
    /// pass their corners. The default of 0 keeps them closed.
    #[export]
    #[var(get, set)]
    solid_cost: PhantomVar<f64>,
    /// [Vector2i] cells that are closed for this query alone, whatever [member solid_cost] is, such as
    /// those where other units stand. It may be edited in place.
    // The hint has the inspector edit the elements as Vector2i, which is type 6.
    #[var(get, set, usage_flags = [DEFAULT], hint = TYPE_STRING, hint_string = "6:")]
    blocked_cells: PhantomVar<Loose<AnyArray>>,
    /// Opens the footprint at the start, whatever closed it, so that a unit can leave its own cell.
    /// Walls there have their remembered cost. Cells outside the region stay closed.
    #[export]
    #[var(get, set)]
    ignore_blocked_start: PhantomVar<bool>,
    /// Does for the goal what [member ignore_blocked_start] does for the start, so that a unit can walk
    /// up to an enemy.
    #[export]
    #[var(get, set)]
    ignore_blocked_goal: PhantomVar<bool>,

    state: Arc<OptionsState>,
    _owner: Option<Owner>,
}

#[godot_api]
impl IResource for PathOptions {
    fn init(base: Base<Resource>) -> Self {
        let state = Arc::<OptionsState>::default();
        Self { _owner: Some(state.changes.belong_to(&base)), ..Self::sharing(state) }
    }
}

impl Stateful for PathOptions {
    type State = OptionsState;
    fn shared(&self) -> &Arc<Self::State> {
        &self.state
    }
    fn sharing(state: Arc<Self::State>) -> Self {
        Self {
            max_items: PhantomVar::default(),
            max_cost: PhantomVar::default(),
            allow_partial: PhantomVar::default(),
            shape: PhantomVar::default(),
            agent_size: PhantomVar::default(),
            terrain_costs: PhantomVar::default(),
            solid_cost: PhantomVar::default(),
            blocked_cells: PhantomVar::default(),
            ignore_blocked_start: PhantomVar::default(),
            ignore_blocked_goal: PhantomVar::default(),
            state,
            _owner: None,
        }
    }
}

#[godot_api]
impl PathOptions {
    #[func]
    fn get_max_items(&self) -> i64 {
        self.state.last().max_items as i64
    }

    #[func]
    fn set_max_items(&self, count: i64) {
        self.state.edit("PathOptions.set_max_items", |old| {
            Ok(Options { max_items: int_within("max_items", count, 1..=i64::MAX)?, ..old })
        });
    }

    #[func]
    fn get_max_cost(&self) -> f64 {
        self.state.last().max_cost
    }

    #[func]
    fn set_max_cost(&self, cost: f64) {
        self.state.edit("PathOptions.set_max_cost", |old| Ok(Options { max_cost: cost, ..old }));
    }

    #[func]
    fn get_allow_partial(&self) -> bool {
        self.state.last().allow_partial
    }

    #[func]
    fn set_allow_partial(&self, allow: bool) {
        self.state.edit("PathOptions.set_allow_partial", |old| {
            Ok(Options { allow_partial: allow, ..old })
        });
    }

    #[func]
    fn get_shape(&self) -> Shape {
        self.state.last().shape.into()
    }

    #[func]
    fn set_shape(&self, shape: Shape) {
        self.state.edit("PathOptions.set_shape", |old| Ok(Options { shape: shape.get()?, ..old }));
    }

    #[func]
    fn get_agent_size(&self) -> i64 {
        self.state.last().agent_size.into()
    }

    #[func]
    fn set_agent_size(&self, size: i64) {
        self.state.edit("PathOptions.set_agent_size", |old| {
            Ok(Options { agent_size: int_within("agent_size", size, 1..=16)?, ..old })
        });
    }

    #[func]
    fn get_terrain_costs(&self) -> Loose<AnyDictionary> {
        Loose(self.state.terrain_costs())
    }

    #[func]
    fn set_terrain_costs(&self, costs: Loose<AnyDictionary>) {
        self.state.set_terrain_costs(costs.0);
    }

    #[func]
    fn get_solid_cost(&self) -> f64 {
        self.state.last().solid_cost
    }

    #[func]
    fn set_solid_cost(&self, cost: f64) {
        self.state
            .edit("PathOptions.set_solid_cost", |old| Ok(Options { solid_cost: cost, ..old }));
    }

    #[func]
    fn get_blocked_cells(&self) -> Loose<AnyArray> {
        Loose(self.state.blocked_cells())
    }

    #[func]
    fn set_blocked_cells(&self, cells: Loose<AnyArray>) {
        self.state.set_blocked_cells(with_new_elements_filled(cells.0));
    }

    #[func]
    fn get_ignore_blocked_start(&self) -> bool {
        self.state.last().ignore_blocked_start
    }

    #[func]
    fn set_ignore_blocked_start(&self, ignore: bool) {
        self.state.edit("PathOptions.set_ignore_blocked_start", |old| {
            Ok(Options { ignore_blocked_start: ignore, ..old })
        });
    }

    #[func]
    fn get_ignore_blocked_goal(&self) -> bool {
        self.state.last().ignore_blocked_goal
    }

    #[func]
    fn set_ignore_blocked_goal(&self, ignore: bool) {
        self.state.edit("PathOptions.set_ignore_blocked_goal", |old| {
            Ok(Options { ignore_blocked_goal: ignore, ..old })
        });
    }
}

/// The inspector grows an untyped array with nulls, which would be refused.
fn with_new_elements_filled(cells: AnyArray) -> AnyArray {
    if !is_editor_hint() || !cells.iter_shared().any(|cell| cell.is_nil()) {
        return cells;
    }
    let filled = |cell: Variant| if cell.is_nil() { Vector2i::ZERO.to_variant() } else { cell };
    cells.iter_shared().map(filled).collect::<VarArray>().upcast_any_array()
}
