//! How a call from a script enters a `#[func]`.
//!
//! `godot`'s macros expand to paths under `::godot::private`. The crate root puts this module there, and
//! it is the original but for two items. [`Storage`] lends `&self` without a system call and without
//! a borrow that the object could die under. [`Signature`] refuses an argument of the wrong type as any
//! other misuse is refused. This is hidden API, so the version of `godot` is pinned.

mod refusal;
mod signature;

use std::ops::DerefMut;

use gdext::classes::ClassDb;
use gdext::prelude::*;
use gdext::private::Storage as Original;
pub use gdext::private::*;
use gdext::sys::builtin_fn;

use crate::state::{StandIn, Stateful};
pub use refusal::Harmless;
pub use signature::Signature;

/// Gives a method its first argument.
pub enum Storage {}

impl Storage {
    pub fn get<T: Stateful>(storage: &impl Original<Instance = T>) -> StandIn<T> {
        StandIn::of(storage)
    }

    /// Only for what `godot` itself does as a node gets ready. No method takes `&mut self`.
    pub fn get_mut<T: GodotClass>(
        storage: &impl Original<Instance = T>,
    ) -> impl DerefMut<Target = T> {
        storage.get_mut()
    }

    /// A script can still call a counted object as it dies, when it can no longer be held. The original
    /// panics then. This gives a blank object in its place.
    pub fn get_gd<T: GodotClass>(storage: &impl Original<Instance = T>) -> Gd<T> {
        let (mut object, mut held) = (storage.base().obj_sys(), Variant::nil());
        // SAFETY: a `Base` lives no longer than its object's memory. The engine writes a new value, null
        // for a dying object, over `held`, which is nil and so owns nothing.
        unsafe { builtin_fn!(object_to_variant)((&raw mut held).cast(), (&raw mut object).cast()) };
        let blank = |_| ClassDb::singleton().instantiate(&T::class_id().to_string_name()).to();
        held.try_to().unwrap_or_else(blank)
    }
}
