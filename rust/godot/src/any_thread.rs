//! Lets the engine's handles cross threads.

use godot::prelude::*;

/// A value that is made of the engine's handles and of plain data.
///
/// # Safety
///
/// Nothing else in it is tied to a thread.
pub unsafe trait Handles {}

// SAFETY: each is one handle.
unsafe impl<T: GodotClass> Handles for Gd<T> {}
unsafe impl Handles for Array<Gd<Object>> {}
unsafe impl Handles for AnyArray {}
unsafe impl Handles for AnyDictionary {}

/// Handles that a state may hold, behind a lock.
#[derive(Default)]
pub struct AnyThread<T: Handles>(pub T);

// SAFETY: Godot counts references to objects, arrays and dictionaries atomically, so a handle may be
// used and dropped on any thread. This is not `Sync`: one thread at a time uses the handle.
unsafe impl<T: Handles> Send for AnyThread<T> {}
