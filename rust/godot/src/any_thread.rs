//! Lets the engine's handles cross threads.

use godot::prelude::*;

/// An engine value that a state may hold, behind a lock.
pub struct AnyThread<T: ToGodot>(pub T);

// SAFETY: Godot counts references to objects, arrays and dictionaries atomically, so a handle may be
// used and dropped on any thread. This is not `Sync`: one thread at a time uses the handle.
unsafe impl<T: ToGodot> Send for AnyThread<T> {}
