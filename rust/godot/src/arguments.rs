//! Arguments that Godot's own conversions cannot check, or cannot give a default.
//!
//! A failed conversion makes a typed call go on with a stale result, so methods take the widest type
//! (`i64`, `AnyArray`, `Option<Gd<T>>`) and check it here.

use std::fmt::Display;
use std::ops::RangeInclusive;

use beeline_core::geometry::Cell;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::meta::{GodotImmutable, GodotType};
use godot::prelude::*;
use godot::register::property::SimpleVar;

use crate::convert::ToCore;
use crate::entry::Harmless;
use crate::misuse::Misuse;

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

/// The cells in the typed or untyped array that is called `name`.
pub fn cells_in(name: &str, array: &AnyArray) -> Result<Vec<Cell>, Misuse> {
    let cell = |(index, element): (usize, Variant)| match element.try_to::<Vector2i>() {
        Ok(cell) => Ok(cell.to_core()),
        Err(_) => Err(wrong_value(&format!("{name}[{index}]"), &element, "a Vector2i")),
    };
    array.iter_shared().enumerate().map(cell).collect()
}

/// An int or a float, as a float.
pub fn number_in(value: &Variant) -> Option<f64> {
    match value.get_type() {
        VariantType::FLOAT => Some(value.to()),
        VariantType::INT => Some(value.to::<i64>() as f64),
        _ => None,
    }
}

/// The int that is called `name`, in a narrower type.
pub fn int_within<T: TryFrom<i64>>(
    name: &str,
    value: i64,
    range: RangeInclusive<i64>,
) -> Result<T, Misuse> {
    T::try_from(value).ok().filter(|_| range.contains(&value)).ok_or_else(|| {
        let rule = match range.into_inner() {
            (least, i64::MAX) => format!("{least} or more"),
            (least, most) => format!("from {least} to {most}"),
        };
        format!("{name} is {value}, but must be {rule}").into()
    })
}

/// Refuses the position that is called `name` unless it `is_finite`.
pub fn require_finite(
    name: impl Display,
    position: impl Display,
    is_finite: bool,
) -> Result<(), Misuse> {
    if is_finite { Ok(()) } else { Err(format!("{name} is {position}, but must be finite").into()) }
}

/// A terrain's number.
pub fn terrain_in(name: &str, terrain: i64) -> Result<u8, Misuse> {
    int_within(name, terrain, 0..=u8::MAX.into())
}

/// The complaint that `name` holds `value` where it should hold what `expected` describes.
///
/// It runs no script, so a lock may be held: objects and containers are not turned into text.
#[cold]
pub fn wrong_value(name: &str, value: &Variant, expected: &str) -> Misuse {
    let kind = godot::global::type_string(value.get_type().ord().into());
    let found = match value.get_type() {
        VariantType::OBJECT => match value.try_to::<Gd<Object>>() {
            Ok(object) => format!("an object of class {}", object.get_class()),
            Err(_) => "a null or freed object".into(),
        },
        VariantType::ARRAY | VariantType::DICTIONARY => format!("a container ({kind})"),
        VariantType::STRING | VariantType::STRING_NAME => format!("\"{value}\" ({kind})"),
        _ => format!("{value} ({kind})"),
    };
    format!("{name} is {found}, but must be {expected}").into()
}
