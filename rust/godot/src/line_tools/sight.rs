//! The rays and fields of view of `LineTools`.

use beeline_core::grid::Grid;
use beeline_core::sight::{self, Aim, Cone, Radius};
use godot::prelude::*;

use super::LineTools;
use crate::arguments::{cells_in, int_within};
use crate::convert::{ToCore, cell_array};
use crate::enums::LineMode;
use crate::grid::PathGrid;
use crate::misuse::{Misuse, checked};
use crate::state::Stateful;

#[godot_api(secondary)]
impl LineTools {
    /// Returns the cells of the line from [param from] toward [param to] that a ray reaches. It passes
    /// [param penetration] opaque cells, [param from] included, and stops before the next one, or at
    /// the edge of the grid.
    #[func]
    fn cast_ray(
        grid: Option<Gd<PathGrid>>,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = 0)] penetration: i64,
        #[opt(default = LineMode::LINE_DIAGONAL)] mode: LineMode,
    ) -> Array<Vector2i> {
        ask("LineTools.cast_ray", grid, |grid| {
            let (penetration, mode) = (penetration_in(penetration)?, mode.get()?);
            let ray = sight::cast_ray(grid, from.to_core(), to.to_core(), penetration, mode);
            Ok(ray.collect::<Vec<_>>())
        })
        .map_or_else(Array::new, cell_array)
    }

    /// Returns `true` if [param from] is in the grid and no cell of the line between the two ends is
    /// opaque. It asks about one line, as for a projectile, and may disagree with [method can_see].
    #[func]
    fn is_line_clear(
        grid: Option<Gd<PathGrid>>,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = LineMode::LINE_DIAGONAL)] mode: LineMode,
    ) -> bool {
        ask("LineTools.is_line_clear", grid, |grid| {
            Ok(sight::is_line_clear(grid, from.to_core(), to.to_core(), mode.get()?))
        })
        .unwrap_or_default()
    }

    /// Returns, each once, the cells within [param radius] that [method cast_ray] reaches along
    /// [constant LINE_DIAGONAL] when aimed at every border cell of the square round that radius,
    /// clipped to the grid. At -1 it aims at the grid's own border. With [param to_every_cell] it also
    /// aims at all inside that border, and more than 262,144 targets are an error.
    ///
    /// Rays can pass through walls, but leave gaps. For an exact view use [method get_visible_cells].
    #[func]
    fn cast_ray_fan(
        grid: Option<Gd<PathGrid>>,
        origin: Vector2i,
        #[opt(default = -1)] radius: i64,
        #[opt(default = 0)] penetration: i64,
        #[opt(default = false)] to_every_cell: bool,
    ) -> Array<Vector2i> {
        let aim = if to_every_cell { Aim::EveryCell } else { Aim::Border };
        ask("LineTools.cast_ray_fan", grid, |grid| {
            let (radius, penetration) = (Radius::new(radius)?, penetration_in(penetration)?);
            Ok(sight::cast_ray_fan(grid, origin.to_core(), radius, penetration, aim)?)
        })
        .map_or_else(Array::new, cell_array)
    }

    /// Returns the field of view from [param origin], each cell once, the origin first. It is Albert
    /// Ford's symmetric shadowcasting, in exact integer arithmetic: the walls that face the origin are
    /// visible, and between two clear cells sight is mutual. The view is cut to the grid and to
    /// [param radius].
    #[func]
    fn get_visible_cells(
        grid: Option<Gd<PathGrid>>,
        origin: Vector2i,
        #[opt(default = -1)] radius: i64,
    ) -> Array<Vector2i> {
        ask("LineTools.get_visible_cells", grid, |grid| {
            Ok(sight::visible_cells(grid, origin.to_core(), Radius::new(radius)?))
        })
        .map_or_else(Array::new, cell_array)
    }

    /// Returns [param origin] and those of [method get_visible_cells] whose centres lie within half of
    /// [param angle], plus 1e-6, of [param direction]. The angle is in radians, and 0 or more. The
    /// direction is in cells, finite and not zero.
    #[func]
    fn get_visible_cone(
        grid: Option<Gd<PathGrid>>,
        origin: Vector2i,
        radius: i64,
        direction: Vector2,
        angle: f64,
    ) -> Array<Vector2i> {
        ask("LineTools.get_visible_cone", grid, |grid| {
            let (radius, cone) = (Radius::new(radius)?, Cone::new(direction.to_core(), angle)?);
            Ok(sight::visible_cone(grid, origin.to_core(), radius, &cone))
        })
        .map_or_else(Array::new, cell_array)
    }

    /// Returns `true` exactly if [param to] is among [method get_visible_cells] from [param from]. It
    /// looks only at the cells between them.
    #[func]
    fn can_see(
        grid: Option<Gd<PathGrid>>,
        from: Vector2i,
        to: Vector2i,
        #[opt(default = -1)] radius: i64,
    ) -> bool {
        ask("LineTools.can_see", grid, |grid| {
            Ok(sight::can_see(grid, from.to_core(), to.to_core(), Radius::new(radius)?))
        })
        .unwrap_or_default()
    }

    /// Returns a byte for each cell of the grid, row by row: 255 if it is among
    /// [method get_visible_cells] from any of the cells in [param origins], else 0. For fog of war, pass
    /// it to [method Image.create_from_data] with [constant Image.FORMAT_L8].
    #[func]
    fn get_visibility_mask(
        grid: Option<Gd<PathGrid>>,
        origins: AnyArray,
        #[opt(default = -1)] radius: i64,
    ) -> PackedByteArray {
        ask("LineTools.get_visibility_mask", grid, |grid| {
            Ok(sight::visibility_mask(grid, &cells_in("origins", &origins)?, Radius::new(radius)?))
        })
        .unwrap_or_default()
        .into()
    }
}

/// Puts the question of `member` to one revision of `grid`.
fn ask<T>(
    member: &str,
    grid: Option<Gd<PathGrid>>,
    question: impl FnOnce(&Grid) -> Result<T, Misuse>,
) -> Option<T> {
    checked(member, || {
        let grid = grid.ok_or("grid is null, but must be a PathGrid")?;
        question(&PathGrid::state(&grid).read().grid)
    })
}

fn penetration_in(penetration: i64) -> Result<u64, Misuse> {
    int_within("penetration", penetration, 0..=i64::MAX)
}
