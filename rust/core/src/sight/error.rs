use super::MAX_FAN_TARGETS;
use crate::geometry::Point;

/// Why a question about sight was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum SightError {
    #[error("radius is {0}, but must be 0 or more, or -1 for no limit")]
    Radius(i64),
    #[error("direction is ({:?}, {:?}), but must be finite and not zero", .0.x, .0.y)]
    Direction(Point),
    #[error("angle is {0:?}, but must be 0 or more, in radians")]
    Angle(f64),
    #[error(
        "to_every_cell would aim at {0} cells, but at most {MAX_FAN_TARGETS} are allowed; give a smaller radius, or use get_visible_cells"
    )]
    TooManyTargets(u64),
}
