//! Keeps searches alive until they have emitted `finished` on the main thread.
//!
//! The engine's queue of deferred calls outlives the library, so it is given ids and no references.

use std::collections::BTreeMap;

use godot::prelude::*;
use parking_lot::Mutex;

use super::PathSearch;
use crate::state::{AnyThread, Stateful};

static HELD: Mutex<BTreeMap<InstanceId, AnyThread<Gd<PathSearch>>>> = Mutex::new(BTreeMap::new());

/// Keeps `search` alive until it is released.
pub(super) fn hold(search: &Gd<PathSearch>) {
    HELD.lock().insert(search.instance_id(), AnyThread(search.clone()));
}

/// Asks the main thread to emit for a held search that has ended.
pub(super) fn announce(id: InstanceId) {
    if let Some(AnyThread(search)) = HELD.lock().get_mut(&id) {
        search.call_deferred("_emit_finished", &[]);
    }
}

/// Says whether the search was held.
pub(super) fn release(id: InstanceId) -> bool {
    let search = HELD.lock().remove(&id);
    search.is_some()
}

/// Cancels and lets go of every held search, silently.
pub fn abandon_all() {
    let held = std::mem::take(&mut *HELD.lock());
    for AnyThread(mut search) in held.into_values() {
        PathSearch::state(&search).cancel();
        // A function that awaits the search holds it, and is held by its connection.
        for connection in search.get_signal_connection_list("finished").iter_shared() {
            search.disconnect("finished", &connection.at("callable").to());
        }
    }
}
