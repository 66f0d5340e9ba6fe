//! Arguments that Godot's own conversions cannot check.
//!
//! A failed conversion makes a typed call go on with a stale result, so methods take the widest type
//! (`i64`, `AnyArray`, `Option<Gd<T>>`) and check it here.

use std::fmt::Display;
use std::ops::RangeInclusive;

use beeline_core::geometry::Cell;
use godot::prelude::*;
use godot::sys::{GodotFfi, interface_fn};

use crate::convert::ToCore;
use crate::misuse::Misuse;

/// The cells in the typed or untyped array that is called `name`.
pub fn cells_in(name: &str, array: &AnyArray) -> Result<Vec<Cell>, Misuse> {
    let mut cells = Vec::with_capacity(array.len());
    for index in 0..array.len() {
        // SAFETY: the engine gives a live element, or null. No script runs that could change the array.
        // Borrowing it is three times as fast as the copy that `iter_shared` makes.
        let element = unsafe {
            interface_fn!(array_operator_index_const)(array.sys(), index as i64)
                .cast::<Variant>()
                .as_ref()
        };
        let Some(element) = element else { break };
        let complaint = |_| wrong_value(&format!("{name}[{index}]"), element, "a Vector2i");
        cells.push(element.try_to::<Vector2i>().map_err(complaint)?.to_core());
    }
    Ok(cells)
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
