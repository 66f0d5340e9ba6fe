//! What can be seen on a grid: rays along lines, and fields of view by shadowcasting.

mod cone;
mod error;
mod radius;
mod rays;
mod shadowcast;
mod visible;

pub use cone::Cone;
pub use error::SightError;
pub use radius::Radius;
pub use rays::{Aim, MAX_FAN_TARGETS, cast_ray, cast_ray_fan, is_line_clear};
pub use visible::{can_see, visibility_mask, visible_cells, visible_cone};
