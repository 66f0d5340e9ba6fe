//! The `changed` signal of resources: on the main thread, and at most once a frame.
//!
//! An edit only notes its resource. The engine's deferred calls would not do: they run several times a
//! frame, on a loader's thread too, and their queue overflows in a long loop that makes resources.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, OnceLock};

use godot::classes::Expression;
use godot::prelude::*;
use parking_lot::Mutex;

use crate::state::id_of;

/// The resources that are to emit, by instance id. None can finish dying while this is locked.
static DUE: Mutex<BTreeMap<InstanceId, Arc<AtomicBool>>> = Mutex::new(BTreeMap::new());

/// One resource's record of its changes.
#[derive(Default)]
pub struct Changes {
    owner: OnceLock<InstanceId>,
    count: AtomicU64,
    is_due: Arc<AtomicBool>,
}

/// Held by the resource itself, whose state may outlive it. It takes back what was noted.
pub struct Owner {
    id: InstanceId,
    is_due: Arc<AtomicBool>,
}

impl Drop for Owner {
    fn drop(&mut self) {
        if self.is_due.load(SeqCst) {
            DUE.lock().remove(&self.id);
        }
    }
}

impl Changes {
    /// Names the resource, as it is made.
    pub fn belong_to(&self, base: &Base<Resource>) -> Owner {
        Owner { id: *self.owner.get_or_init(|| id_of(base)), is_due: Arc::clone(&self.is_due) }
    }

    /// Has the resource emit as the next frame starts.
    #[inline]
    pub fn note(&self) {
        self.note_silently();
        if !self.is_due.load(SeqCst)
            && let Some(&owner) = self.owner.get()
        {
            let mut due = DUE.lock();
            self.is_due.store(true, SeqCst);
            due.insert(owner, Arc::clone(&self.is_due));
        }
    }

    /// Counts a change that nobody can be listening for yet.
    #[inline]
    pub fn note_silently(&self) {
        self.count.fetch_add(1, Relaxed);
    }

    /// How many changes there have been.
    pub fn count(&self) -> u64 {
        self.count.load(Relaxed)
    }
}

/// Emits for each resource that has changed. What the handlers change is due the next time.
pub fn emit_due() {
    for resource in take_due() {
        if let Ok(mut resource) = resource.try_to::<Gd<Resource>>() {
            resource.emit_changed();
        }
    }
}

fn take_due() -> Vec<Variant> {
    let mut due = DUE.lock();
    if due.is_empty() {
        return Vec::new();
    }
    // Another thread may have just let go of a resource. The engine's own look-up then gives null,
    // where `Gd::try_from_instance_id` panics.
    let mut look_up = Expression::new_gd();
    look_up.parse_ex("instance_from_id(id)").input_names(&["id".into()].into()).done();
    let take = |(id, is_due): (InstanceId, Arc<AtomicBool>)| {
        let resource = look_up.execute_ex().inputs(&varray![id.to_i64()]).done();
        is_due.store(false, SeqCst);
        resource
    };
    std::mem::take(&mut *due).into_iter().map(take).collect()
}
