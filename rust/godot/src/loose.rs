//! Objects and containers as optional arguments and as properties.

use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::meta::{GodotImmutable, GodotType};
use godot::prelude::*;
use godot::register::property::SimpleVar;

use crate::entry::Harmless;

/// Lets an object or a container have a default value, or be a property that takes any element type.
#[derive(Clone, Debug)]
pub struct Loose<T>(pub T);

impl<T: GodotType> GodotConvert for Loose<T> {
    type Via = T;
    fn godot_shape() -> GodotShape {
        T::godot_shape()
    }
}

impl<T: GodotType + Clone> ToGodot for Loose<T> {
    type Pass = ByValue;
    fn to_godot(&self) -> T {
        self.0.clone()
    }
}

impl<T: GodotType> FromGodot for Loose<T> {
    fn try_from_godot(value: T) -> Result<Self, ConvertError> {
        Ok(Self(value))
    }
}

// SAFETY: the only defaults are null and empty containers, and no method changes its arguments.
unsafe impl<T: GodotType> GodotImmutable for Loose<T> {}
impl<T: GodotType + Clone> SimpleVar for Loose<T> {}
impl<T: GodotType + Clone> Export for Loose<T> {}

impl Harmless for Loose<AnyArray> {
    fn harmless() -> Self {
        Self(VarArray::new().upcast_any_array())
    }
}

impl Harmless for Loose<AnyDictionary> {
    fn harmless() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }
}
