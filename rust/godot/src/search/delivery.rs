//! Keeps searches alive until they have emitted `finished` on the main thread.
//!
//! They wait in a list here, and one deferred call serves them all. The engine's queue of such calls
//! outlives the library, overflows in a long loop, and is run by a loader's thread for that thread's calls.

use std::collections::BTreeMap;
use std::mem;

use godot::init::is_main_thread;
use godot::prelude::*;
use parking_lot::Mutex;

use super::{Drive, PathSearch};
use crate::any_thread::AnyThread;
use crate::runtime;
use crate::state::Stateful;

static HELD: Mutex<BTreeMap<InstanceId, Held>> = Mutex::new(BTreeMap::new());
/// The searches that [`attend`] is yet to see, in order.
static DUE: Mutex<Vec<InstanceId>> = Mutex::new(Vec::new());

struct Held {
    search: AnyThread<Gd<PathSearch>>,
    /// When a node is freed in the middle of an `await`, the engine leaks all that the function holds,
    /// unless something else still refers to the function. This does.
    waiting: Option<AnyThread<Array<Gd<Object>>>>,
}

/// Keeps `search` alive until it is released, and has the main thread call [`attend`] for it.
pub(super) fn hold(search: &Gd<PathSearch>) {
    let id = search.instance_id();
    HELD.lock().entry(id).or_insert(Held { search: AnyThread(search.clone()), waiting: None });
    make_due(id);
}

/// Sees to it that a search that has just ended emits.
pub(super) fn announce(search: &Gd<PathSearch>) {
    match PathSearch::state(search).drive {
        // Held from its start, it may have emitted already, and must not be held again.
        Drive::Background => make_due(search.instance_id()),
        Drive::Stepped | Drive::Scripted => hold(search),
    }
}

/// Has the main thread call [`attend`] for a search, if it is held by then.
pub(super) fn make_due(id: InstanceId) {
    let mut due = DUE.lock();
    due.push(id);
    let is_first = due.len() == 1;
    drop(due);
    if is_first {
        runtime::defer_searches();
    }
}

/// Attends to the searches that are due. On a loader's thread it leaves them to the next frame.
pub fn attend_due() {
    if !is_main_thread() {
        return;
    }
    let due = mem::take(&mut *DUE.lock());
    for id in due {
        let search = HELD.lock().get(&id).map(|held| held.search.0.clone());
        if let Some(search) = search {
            attend(search);
        }
    }
}

/// Emits for a held search that has ended, or else holds those who wait for it.
fn attend(mut search: Gd<PathSearch>) {
    let (id, state) = (search.instance_id(), PathSearch::state(&search));
    if !state.progress.has_ended() {
        let waiting = AnyThread(all_awaiting(&search).into_iter().rev().collect());
        HELD.lock().entry(id).and_modify(|held| _ = held.waiting.get_or_insert(waiting));
    } else if release(id) {
        search.emit_signal("finished", &[state.route().to_variant()]);
    }
}

/// The paused functions that await `search`, and those that await them in turn. A function that awaits
/// itself makes that chain as long as it likes, so this does not recurse.
fn all_awaiting(search: &Object) -> Vec<Gd<Object>> {
    let mut functions = functions_awaiting(search, "finished");
    let mut next = 0;
    while let Some(function) = functions.get(next) {
        functions.extend(functions_awaiting(function, "completed"));
        next += 1;
    }
    functions
}

fn functions_awaiting(source: &Object, signal: &str) -> Vec<Gd<Object>> {
    let connections = source.get_signal_connection_list(signal);
    connections
        .iter_shared()
        .filter_map(|connection| connection.at("callable").to::<Callable>().object())
        .filter(|listener| listener.is_class("GDScriptFunctionState"))
        .collect()
}

/// Says whether the search was held.
pub(super) fn release(id: InstanceId) -> bool {
    // Freeing an object can run a script, so the lock is gone by then.
    let held = HELD.lock().remove(&id);
    held.is_some()
}

/// Cancels and lets go of every held search, silently.
pub fn abandon_all() {
    let all = mem::take(&mut *HELD.lock());
    for held in all.into_values() {
        PathSearch::state(&held.search.0).cancel();
    }
}
