//! The one hidden object through which the engine calls the library, each frame and deferred.
//!
//! A Rust closure that the engine still held would crash it once the library had unloaded.

use godot::classes::Engine;
use godot::prelude::*;
use parking_lot::Mutex;

use crate::any_thread::AnyThread;
use crate::{changes, search};

static RUNTIME: Mutex<Option<AnyThread<Gd<BeelineRuntime>>>> = Mutex::new(None);

#[derive(GodotClass)]
#[class(tool, init, internal, base = Object)]
struct BeelineRuntime;

#[godot_api]
impl BeelineRuntime {
    #[func(gd_self, rename = _join_tree)]
    fn join_tree(this: Gd<Self>) {
        let main_loop = Engine::singleton().get_main_loop();
        if let Some(mut tree) = main_loop.and_then(|main| main.try_cast::<SceneTree>().ok()) {
            tree.connect("process_frame", &this.callable("_start_frame"));
        }
    }

    #[func(rename = _start_frame)]
    fn start_frame() {
        changes::emit_due();
        search::attend_due();
    }

    #[func(rename = _attend_to_searches)]
    fn attend_to_searches() {
        search::attend_due();
    }

    /// The editor's help as XML, which the engine gives a test no way to read.
    #[func(rename = _get_help)]
    fn get_help() -> PackedStringArray {
        godot::docs::__gather_xml_docs().map(|class| GString::from(&class)).collect()
    }
}

/// Makes the object. The scene tree does not exist yet.
pub fn start() {
    let mut runtime = BeelineRuntime::new_alloc();
    runtime.call_deferred("_join_tree", &[]);
    *RUNTIME.lock() = Some(AnyThread(runtime));
}

/// Has the engine call [`search::attend_due`] when it next runs its deferred calls.
pub fn defer_searches() {
    let runtime = RUNTIME.lock().as_ref().map(|runtime| runtime.0.clone());
    if let Some(mut runtime) = runtime {
        runtime.call_deferred("_attend_to_searches", &[]);
    }
}

/// Frees the object, and with it its connection.
pub fn stop() {
    let runtime = RUNTIME.lock().take();
    if let Some(AnyThread(runtime)) = runtime {
        runtime.free();
    }
}
