//! Real GDScript enums, with type hints and editor help. They need `godot`'s hidden API.

use std::borrow::Cow;

use beeline_core::{geometry, grid, search};
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::{EnumeratorShape, GodotShape};
use godot::prelude::*;
use godot::private::{__GODOT_DOCS_REGISTRY, DocsItem, DocsShard, InherentImplDocs};
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use godot::register::property::SimpleVar;

use crate::entry::Harmless;
use crate::grid::PathGrid;
use crate::line_tools::LineTools;
use crate::misuse::Misuse;
use crate::options::PathOptions;
use crate::route::PathRoute;

/// Declares, for each core enum, the `int` that stands for it in GDScript. Help is BBCode inside XML.
macro_rules! enums {
    ($($class:ident.$name:ident for $core:ty {
        $($(#[doc = $help:literal])+ $constant:ident = $value:literal => $variant:ident,)+
    })+) => {
        $(
            /// Any int that a script passed for this enum.
            #[derive(Clone, Copy, Debug)]
            pub struct $name(i64);

            #[allow(dead_code, reason = "some enums are only returned")]
            impl $name {
                $(pub const $constant: Self = Self($value);)+

                /// The core's value, if the int is one of the constants.
                pub fn get(self) -> Result<$core, Misuse> {
                    match self.0 {
                        $($value => Ok(<$core>::$variant),)+
                        other => Err(unknown(other, Self::PATH, Self::CONSTANTS)),
                    }
                }

                const PATH: &str = concat!(stringify!($class), ".", stringify!($name));
                const CONSTANTS: &[Constant] = &[$((stringify!($constant), $value)),+];
            }

            impl From<$core> for $name {
                fn from(value: $core) -> Self {
                    type Core = $core;
                    match value {
                        $(Core::$variant => Self::$constant,)+
                    }
                }
            }

            impl GodotConvert for $name {
                type Via = i64;
                fn godot_shape() -> GodotShape {
                    shape(Self::PATH, &[$((stringify!($variant), $value)),+])
                }
            }

            impl ToGodot for $name {
                type Pass = ByValue;
                fn to_godot(&self) -> i64 {
                    self.0
                }
            }

            impl FromGodot for $name {
                fn try_from_godot(value: i64) -> Result<Self, ConvertError> {
                    Ok(Self(value))
                }
            }

            // SAFETY: it is an int.
            unsafe impl GodotImmutable for $name {}
            impl Harmless for $name {
                fn harmless() -> Self {
                    Self(0)
                }
            }
            impl SimpleVar for $name {}
            impl Export for $name {}

            godot::sys::shard_add!(__GODOT_DOCS_REGISTRY; DocsShard::new::<$class>(
                DocsItem::InherentImpl(InherentImplDocs {
                    constants_xml: concat!($(
                        "<constant name=\"", stringify!($constant), "\" value=\"", $value,
                        "\" enum=\"", stringify!($name), "\">", $($help,)+ "</constant>",
                    )+),
                    ..InherentImplDocs::default()
                })
            ));
        )+

        /// Adds the enums to their classes, which must be registered already.
        pub fn register() {
            $(register_one::<$class>(stringify!($name), $name::CONSTANTS);)+
        }
    };
}

type Constant = (&'static str, i64);

fn register_one<Class: GodotClass>(name: &str, constants: &[Constant]) {
    let enumerators = constants.iter().map(|&(name, value)| IntegerConstant::new(name, value));
    let kind = ConstantKind::Enum { name: name.into(), enumerators: enumerators.collect() };
    ExportConstant::new(Class::class_id(), kind).register();
}

/// `labels` are what the inspector shows.
fn shape(path: &'static str, labels: &[Constant]) -> GodotShape {
    let enumerator = |&(label, value): &Constant| EnumeratorShape {
        name: GString::from(label).capitalize().to_string().into(),
        value: Some(value),
    };
    GodotShape::Enum {
        variant_type: VariantType::INT,
        enumerators: labels.iter().map(enumerator).collect(),
        godot_name: Some(Cow::Borrowed(path)),
        is_bitfield: false,
    }
}

#[cold]
fn unknown(value: i64, path: &str, constants: &[Constant]) -> Misuse {
    let names: Vec<&str> = constants.iter().map(|&(name, _)| name).collect();
    format!("{value} is not a {path}; use one of {}", names.join(", ")).into()
}

enums! {
    PathGrid.DiagonalMode for grid::DiagonalMode {
        /// A diagonal step is allowed even between two walls, unless blocked steps close both ways
        /// round it.
        DIAGONAL_MODE_ALWAYS = 0 => Always,
        /// Routes take only the four orthogonal steps.
        DIAGONAL_MODE_NEVER = 1 => Never,
        /// A diagonal step needs one of the two ways round it to be legal.
        DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE = 2 => AtLeastOneWalkable,
        /// A diagonal step needs both ways round it to be legal.
        DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES = 3 => OnlyIfNoObstacles,
    }
    PathGrid.CellShape for geometry::CellShape {
        /// Rectangles in rows and columns.
        CELL_SHAPE_SQUARE = 0 => Square,
        /// Diamonds, as in [constant TileSet.TILE_LAYOUT_DIAMOND_RIGHT].
        CELL_SHAPE_ISOMETRIC_RIGHT = 1 => IsometricRight,
        /// Diamonds, as in [constant TileSet.TILE_LAYOUT_DIAMOND_DOWN].
        CELL_SHAPE_ISOMETRIC_DOWN = 2 => IsometricDown,
    }
    PathGrid.Sight for grid::Sight {
        /// The cell is opaque while it is solid.
        SIGHT_AUTO = 0 => Auto,
        /// The cell never blocks sight, like water.
        SIGHT_CLEAR = 1 => Clear,
        /// The cell always blocks sight, like a bush.
        SIGHT_OPAQUE = 2 => Opaque,
    }
    PathRoute.Status for search::Status {
        /// The search has not ended yet.
        STATUS_PENDING = 0 => Pending,
        /// The route reaches the goal.
        STATUS_FOUND = 1 => Found,
        /// There is no route; [member reason] says why.
        STATUS_NO_ROUTE = 2 => NoRoute,
        /// The map changed during the search. Begin another.
        STATUS_STALE = 3 => Stale,
        /// The search needed more than [member PathOptions.max_items].
        STATUS_LIMIT_EXCEEDED = 4 => LimitExceeded,
        /// The route stops short of the goal, as [member PathOptions.allow_partial] permits.
        STATUS_PARTIAL = 5 => Partial,
        /// [method PathSearch.cancel] ended the search.
        STATUS_CANCELLED = 6 => Cancelled,
        /// The call broke a rule, and printed an error that says which.
        STATUS_FAILED = 7 => Failed,
    }
    PathRoute.Reason for search::Reason {
        /// The status is neither [constant STATUS_NO_ROUTE] nor [constant STATUS_PARTIAL].
        REASON_NONE = 0 => None,
        /// The start is closed, outside the region, or not a valid node.
        REASON_START_BLOCKED = 1 => StartBlocked,
        /// The goal is closed, outside the region, or not a valid node.
        REASON_GOAL_BLOCKED = 2 => GoalBlocked,
        /// Both ends are open, but nothing joins them.
        REASON_UNREACHABLE = 3 => Unreachable,
        /// [member PathOptions.max_cost] cut the search short, so the goal may also be unreachable.
        REASON_TOO_COSTLY = 4 => TooCostly,
    }
    PathOptions.Shape for search::Shape {
        /// Among cheapest routes, one that keeps near the line between its ends.
        SHAPE_STRAIGHT = 0 => Straight,
        /// Among cheapest routes, one with exactly the fewest changes of direction.
        SHAPE_FEWEST_TURNS = 1 => FewestTurns,
    }
    LineTools.LineMode for geometry::LineMode {
        /// Bresenham's line, in 8 directions. It has the same cells from either end.
        LINE_DIAGONAL = 0 => Diagonal,
        /// The cells that the segment crosses, in 4 directions. At an exact corner it takes the side
        /// with the smaller y, so it has the same cells from either end.
        LINE_ORTHOGONAL = 1 => Orthogonal,
        /// Every cell that the segment touches: at an exact corner both sides, the smaller y first.
        LINE_SUPERCOVER = 2 => Supercover,
        /// A line in 4 directions that steps along x as early as it can, so it leans that way by up to
        /// 1.12 cells. It differs when reversed.
        LINE_X_FIRST = 3 => XFirst,
    }
}
