//! The error and the result of a call whose arguments do not fit the method's parameters.

use std::ops::RangeInclusive;

use godot::classes::ClassDb;
use godot::global::type_string;
use godot::meta::{Element, PackedElement};
use godot::prelude::*;
use godot::private::CallContext;

use crate::arguments::wrong_value;
use crate::misuse::report;

/// A type that a method returns.
pub trait Harmless {
    /// What a refused call gives.
    fn harmless() -> Self;
}

macro_rules! harmless_by_default {
    ($($(<$generic:ident $(: $bound:path)?>)? for $type:ty),+ $(,)?) => {$(
        impl$(<$generic $(: $bound)?>)? Harmless for $type {
            fn harmless() -> Self {
                Self::default()
            }
        }
    )+};
}

harmless_by_default! {
    for (), for bool, for i64, for f64, for Vector2, for Vector2i, for Vector3, for Rect2i,
    <T> for Option<T>, <T: Element> for Array<T>, <T: PackedElement> for PackedArray<T>,
}

#[cold]
pub fn report_count(call: &CallContext, count: usize, allowed: RangeInclusive<usize>) {
    let rule = match allowed.into_inner() {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("from {least} to {most}"),
    };
    report(&member(call), format!("the number of arguments is {count}, but must be {rule}"));
}

#[cold]
pub fn report_type(call: &CallContext, index: usize, argument: &Variant) {
    let member = member(call);
    let (name, expected) = parameter(&member, index)
        .unwrap_or_else(|| (format!("argument {}", index + 1), "of another type".into()));
    report(&member, wrong_value(&name, argument, &expected));
}

fn member(call: &CallContext) -> String {
    call.to_string().replace("::", ".")
}

/// The name of a parameter of `member`, and what it takes.
fn parameter(member: &str, index: usize) -> Option<(String, String)> {
    let (class, method) = member.split_once('.')?;
    // In a release build of the engine, only an object's own list has the parameters.
    let sample = ClassDb::singleton().instantiate(class).try_to::<Gd<Object>>().ok()?;
    let methods = sample.get_method_list();
    if let Err(uncounted) = sample.try_cast::<RefCounted>() {
        uncounted.free();
    }
    let method = methods.iter_shared().find(|info| info.at("name").to_string() == method)?;
    let parameter = method.at("args").to::<AnyArray>().get(index)?.to::<VarDictionary>();
    let kind = match parameter.at("class_name").to_string() {
        class if class.is_empty() => type_string(parameter.at("type").to()).to_string(),
        class => class,
    };
    Some((parameter.at("name").to_string(), format!("of type {kind}")))
}
