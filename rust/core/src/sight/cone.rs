use std::f64::consts::PI;

use super::SightError;
use crate::geometry::Point;

/// Keeps a cell that lies exactly on the cone's edge inside, however the angle was rounded.
const TOLERANCE: f64 = 1e-6;

/// The directions within some angle of one.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    axis: Point,
    half_angle: f64,
    sin: f64,
    cos: f64,
}

impl Cone {
    /// The cone round `direction` that is `angle` radians wide in all.
    ///
    /// # Errors
    /// If `direction` is zero or not finite, or `angle` is negative or NaN.
    pub fn new(direction: Point, angle: f64) -> Result<Self, SightError> {
        let scale = direction.x.abs().max(direction.y.abs());
        let axis = Point::new(direction.x / scale, direction.y / scale);
        if axis.x.is_nan() || axis.y.is_nan() {
            Err(SightError::Direction(direction))
        } else if angle >= 0.0 {
            Ok(Self::about(axis, angle / 2.0 + TOLERANCE))
        } else {
            Err(SightError::Angle(angle))
        }
    }

    fn about(axis: Point, half_angle: f64) -> Self {
        let (sin, cos) = half_angle.sin_cos();
        Self { axis, half_angle, sin, cos }
    }

    /// Whether the cone holds this offset from its tip.
    #[inline]
    pub(super) fn contains(&self, (dx, dy): (i32, i32)) -> bool {
        let (dx, dy) = (f64::from(dx), f64::from(dy));
        let (ahead, aside) =
            (self.axis.x * dx + self.axis.y * dy, self.axis.x * dy - self.axis.y * dx);
        self.half_angle >= PI || aside.abs() * self.cos <= ahead * self.sin
    }

    /// The cone with a little over `margin` radians more on each side.
    pub(super) fn widened(&self, margin: f64) -> Self {
        Self::about(self.axis, self.half_angle + margin + TOLERANCE)
    }
}
