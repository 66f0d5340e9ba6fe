//! Beeline's GDExtension classes. Each validates, converts, calls the core and reports.
//!
//! Doc comments on classes and their members are the editor's help, in Godot's own link syntax.

#![expect(clippy::doc_markdown, reason = "links in the editor's help take no backticks")]
#![expect(clippy::needless_pass_by_value, reason = "Godot's methods take their arguments by value")]

// `godot`'s macros must find `entry` as `::godot::private`, so this crate takes the name and passes
// the other modules on.
extern crate godot as gdext;
extern crate self as godot;

mod any_thread;
mod arguments;
mod changes;
mod convert;
mod entry;
mod enums;
mod field;
mod graph;
mod grid;
mod import;
mod line_tools;
mod loose;
mod misuse;
mod options;
mod route;
mod runtime;
mod search;
mod state;
mod stored;
mod view;
mod waypoints;
mod workers;

use entry as private;
use gdext::{builtin, classes, docs, global, init, meta, obj, prelude, register, sys};
use godot::init::InitStage;
use godot::prelude::*;

struct Beeline;

#[gdextension]
unsafe impl ExtensionLibrary for Beeline {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            enums::register();
            runtime::start();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            search::abandon_all();
            workers::stop();
            runtime::stop();
        }
    }
}
