//! How a call that breaks the rules is refused.

use std::error::Error;
use std::fmt::Display;

use godot::prelude::*;

/// Any broken rule. `?` turns a core error or a `String` into one.
pub type Misuse = Box<dyn Error + Send + Sync>;

/// Prints the one Godot error for a misuse of `member`, such as `"PathGrid.set_cost"`.
///
/// A game's logger runs inside it and may call anything, so no lock may be held.
#[cold]
pub fn report(member: &str, error: impl Display) {
    godot_error!("{member}: {error}");
}

/// Runs the body of `member`, and reports its error once the body has let go of its locks.
pub fn checked<T>(member: &str, body: impl FnOnce() -> Result<T, Misuse>) -> Option<T> {
    body().map_err(|error| report(member, error)).ok()
}
