//! The cheap way from a Godot object to its Rust state.
//!
//! Releasing a `bind()` costs a system call, and an object that dies while bound crashes the game.
//! So a class keeps its state in an `Arc` behind locks of its own, and is never bound mutably. A method's
//! `&self` is a stand-in that shares the state, and so may outlive the object.

use std::any::Any;
use std::cell::RefCell;
use std::ops::Deref;
use std::sync::{Arc, Weak};

use gdext::private::Storage;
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
    type State: Any + Default + Send + Sync;

    /// The field that holds the state.
    fn shared(&self) -> &Arc<Self::State>;

    /// A value of the class round `state`.
    fn sharing(state: Arc<Self::State>) -> Self;

    /// The state of `object`, with no borrow left open.
    fn state(object: &Gd<Self>) -> Arc<Self::State> {
        state_of(object.instance_id_unchecked(), || Arc::clone(object.bind().shared()))
    }

    /// Makes an object round `state`, ready for a first call that is as cheap as any other.
    fn object_with(state: Arc<Self::State>) -> Gd<Self> {
        let memo = Arc::downgrade(&state);
        let object = Gd::from_object(Self::sharing(state));
        remember(object.instance_id_unchecked(), memo);
        object
    }
}

/// What a method with `&self` is called on.
pub struct StandIn<T>(T);

impl<T: Stateful> StandIn<T> {
    /// For the object that `storage` belongs to.
    ///
    /// Dropping a state can run a script, which may call the object again. It then finds a blank one.
    pub fn of(storage: &impl Storage<Instance = T>) -> Self {
        // The enum is not exported.
        const ALIVE: u8 = 0;
        let bind = || match storage.get_lifecycle() as u8 {
            ALIVE => Arc::clone(storage.get().shared()),
            _ => Arc::default(),
        };
        Self(T::sharing(state_of(id_of(storage.base()), bind)))
    }
}

impl<T> Deref for StandIn<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

/// The id of the object that `base` belongs to, which may be in the middle of its birth or its death.
pub fn id_of<T: GodotClass>(base: &Base<T>) -> InstanceId {
    // SAFETY: a `Base` lives no longer than its object's memory.
    let id = unsafe { godot::sys::interface_fn!(object_get_instance_id)(base.obj_sys()) };
    InstanceId::from_i64(id.cast_signed())
}

fn state_of<T: Any + Send + Sync>(id: InstanceId, bind: impl FnOnce() -> Arc<T>) -> Arc<T> {
    recall(id).unwrap_or_else(|| {
        let state = bind();
        remember(id, Arc::downgrade(&state));
        state
    })
}

fn recall<T: Any + Send + Sync>(id: InstanceId) -> Option<Arc<T>> {
    MEMOS.with_borrow(|memos| {
        let (_, state) = memos[slot(id)].as_ref().filter(|(known, _)| *known == id)?;
        state.upgrade()?.downcast().ok()
    })
}

fn remember<T: Any + Send + Sync>(id: InstanceId, state: Weak<T>) {
    MEMOS.with_borrow_mut(|memos| memos[slot(id)] = Some((id, state)));
}

/// An id's low bits are its place in Godot's object table, so live objects seldom collide.
fn slot(id: InstanceId) -> usize {
    id.to_i64() as usize % MEMO_SLOTS
}
