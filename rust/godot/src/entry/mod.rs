//! How a call from a script enters a `#[func]`.
//!
//! `godot`'s macros expand to paths under `::godot::private`. The crate root puts this module there, and
//! it is the original but for two items. [`Storage`] lends `&self` without a system call and without
//! a borrow that the object could die under. [`Signature`] refuses an argument of the wrong type as any
//! other misuse is refused. This is hidden API, so the version of `godot` is pinned.

mod refusal;
mod signature;

use std::ops::DerefMut;

use gdext::obj::Inherits;
use gdext::prelude::*;
use gdext::private::Storage as Original;
pub use gdext::private::*;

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

    pub fn get_gd<T: Inherits<<T as GodotClass>::Base>>(
        storage: &impl Original<Instance = T>,
    ) -> Gd<T> {
        storage.get_gd()
    }
}
