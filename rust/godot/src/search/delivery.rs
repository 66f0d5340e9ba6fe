//! Keeps searches alive until they have emitted `finished` on the main thread.
//!
//! The engine's queue of deferred calls outlives the library, so it is given ids and no references.

use std::collections::BTreeMap;

use godot::prelude::*;
use parking_lot::Mutex;

use super::{Drive, PathSearch};
use crate::state::{AnyThread, Stateful};

static HELD: Mutex<BTreeMap<InstanceId, Held>> = Mutex::new(BTreeMap::new());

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
    call_main_thread(id);
}

/// Sees to it that a search that has just ended emits.
pub(super) fn announce(search: &Gd<PathSearch>) {
    match PathSearch::state(search).drive {
        // Held from its start, it may have emitted already, and must not be held again.
        Drive::Background => call_main_thread(search.instance_id()),
        Drive::Stepped | Drive::Scripted => hold(search),
    }
}

/// Has the main thread call [`attend`] for a search, if it is held.
pub(super) fn call_main_thread(id: InstanceId) {
    if let Some(held) = HELD.lock().get_mut(&id) {
        held.search.0.call_deferred("_attend", &[]);
    }
}

/// Emits for a held search that has ended, or else holds those who wait for it.
pub(super) fn attend(search: &Gd<PathSearch>) {
    let (id, state) = (search.instance_id(), PathSearch::state(search));
    if !state.progress.has_ended() {
        let waiting = AnyThread(functions_awaiting(search, "finished").into_iter().collect());
        HELD.lock().entry(id).and_modify(|held| _ = held.waiting.get_or_insert(waiting));
    } else if release(id) {
        search.signals().finished().emit(&state.route());
    }
}

/// The paused functions that await `signal`, and those that await them in turn.
fn functions_awaiting(source: &Object, signal: &str) -> Vec<Gd<Object>> {
    let connections = source.get_signal_connection_list(signal);
    connections
        .iter_shared()
        .filter_map(|connection| connection.at("callable").to::<Callable>().object())
        .filter(|listener| listener.is_class("GDScriptFunctionState"))
        .flat_map(|function| {
            functions_awaiting(&function, "completed").into_iter().chain([function])
        })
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
    let all = std::mem::take(&mut *HELD.lock());
    for held in all.into_values() {
        PathSearch::state(&held.search.0).cancel();
    }
}
