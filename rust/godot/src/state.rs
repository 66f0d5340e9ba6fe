//! The cheap way from a Godot object to its Rust state.
//!
//! Releasing a `bind()` costs a system call, and an object that dies while bound crashes the game.
//! So a class keeps its state in an `Arc` behind locks of its own and is never bound mutably, and its
//! methods are `#[func(gd_self)]` and reach that state with [`Stateful::state`].

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, Weak};

use godot::obj::{Bounds, bounds::DeclUser};
use godot::prelude::*;

const MEMO_SLOTS: usize = 1024;

type Memo = Option<(InstanceId, Weak<dyn Any + Send + Sync>)>;

thread_local! {
    /// The states that this thread used last. Godot never reuses an instance id.
    static MEMOS: RefCell<Vec<Memo>> = RefCell::new(vec![None; MEMO_SLOTS]);
}

/// A class whose objects each keep one shared state for life.
pub trait Stateful: GodotClass + Bounds<Declarer = DeclUser> {
    /// All that an object knows.
    type State: Any + Send + Sync;

    /// The field that holds the state.
    fn field(&self) -> &Arc<Self::State>;

    /// The state of `object`, with no borrow left open.
    fn state(object: &Gd<Self>) -> Arc<Self::State> {
        recall(object.instance_id_unchecked()).unwrap_or_else(|| {
            let state = Arc::clone(object.bind().field());
            remember(object.instance_id_unchecked(), &state);
            state
        })
    }

    /// Makes an object round `state`, ready for a first call that is as cheap as any other.
    fn object_with(
        state: Arc<Self::State>,
        make: impl FnOnce(Arc<Self::State>, Base<Self::Base>) -> Self,
    ) -> Gd<Self> {
        let object = Gd::from_init_fn(|base| make(Arc::clone(&state), base));
        remember(object.instance_id_unchecked(), &state);
        object
    }
}

fn recall<T: Any + Send + Sync>(id: InstanceId) -> Option<Arc<T>> {
    MEMOS.with_borrow(|memos| {
        let (_, state) = memos[slot(id)].as_ref().filter(|(known, _)| *known == id)?;
        state.upgrade()?.downcast().ok()
    })
}

fn remember<T: Any + Send + Sync>(id: InstanceId, state: &Arc<T>) {
    let state = Arc::downgrade(state);
    MEMOS.with_borrow_mut(|memos| memos[slot(id)] = Some((id, state)));
}

/// An id's low bits are its place in Godot's object table, so live objects seldom collide.
fn slot(id: InstanceId) -> usize {
    id.to_i64() as usize % MEMO_SLOTS
}

/// An engine value that a state may hold, behind a lock.
pub struct AnyThread<T: ToGodot>(pub T);

// SAFETY: Godot counts references to objects, arrays and dictionaries atomically, so a handle may be
// used and dropped on any thread. This is not `Sync`: one thread at a time uses the handle.
unsafe impl<T: ToGodot> Send for AnyThread<T> {}
