//! Beeline's GDExtension classes. Each validates, converts, calls the core and reports.

use godot::prelude::*;

struct Beeline;

#[gdextension]
unsafe impl ExtensionLibrary for Beeline {}
