//! Between Godot's values and the core's.

use beeline_core::geometry::{Cell, Point, Rect};
use godot::meta::PackedElement;
use godot::prelude::*;

/// A Godot value that has a twin in the core.
pub trait ToCore {
    /// The twin.
    type Core;
    /// This value as the core knows it.
    fn to_core(self) -> Self::Core;
}

/// A core value that has a twin in Godot.
pub trait ToEngine {
    /// The twin.
    type Engine;
    /// This value as Godot knows it.
    fn to_engine(self) -> Self::Engine;
}

impl ToCore for Vector2i {
    type Core = Cell;
    fn to_core(self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

impl ToEngine for Cell {
    type Engine = Vector2i;
    fn to_engine(self) -> Vector2i {
        Vector2i::new(self.x, self.y)
    }
}

impl ToCore for Vector2 {
    type Core = Point;
    fn to_core(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}

impl ToEngine for Point {
    type Engine = Vector2;
    fn to_engine(self) -> Vector2 {
        Vector2::new(self.x as real, self.y as real)
    }
}

impl ToCore for Rect2i {
    type Core = Rect;
    fn to_core(self) -> Rect {
        Rect::new(self.position.x, self.position.y, self.size.x, self.size.y)
    }
}

impl ToEngine for Rect {
    type Engine = Rect2i;
    fn to_engine(self) -> Rect2i {
        Rect2i::from_components(self.x, self.y, self.width, self.height)
    }
}

/// An `Array[Vector2i]`, filled in one go, which is twice as fast as pushing each cell.
pub fn cell_array(cells: impl IntoIterator<Item = Cell>) -> Array<Vector2i> {
    let cells: Vec<Vector2i> = cells.into_iter().map(ToEngine::to_engine).collect();
    Array::from(cells.as_slice())
}

/// A packed array of an iterator that knows its length, filled in place.
#[inline(always)]
pub fn packed<T: PackedElement>(items: impl Iterator<Item = T>) -> PackedArray<T> {
    packed_by(items.size_hint().0, |slots| {
        slots.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
    })
}

/// A packed array of `length` items, which `fill` writes.
#[inline(always)]
pub fn packed_by<T: PackedElement>(length: usize, fill: impl FnOnce(&mut [T])) -> PackedArray<T> {
    let mut array = PackedArray::new();
    array.resize(length);
    fill(array.as_mut_slice());
    array
}
