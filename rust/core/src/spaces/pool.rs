use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

const CAPACITY: usize = 8;

/// Keeps the few things last used for the next search, on any thread.
pub(super) struct Pool<T>(Mutex<Vec<T>>);

impl<T> Pool<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// The newest thing that `fits`.
    pub fn take(&self, fits: impl Fn(&T) -> bool) -> Option<T> {
        let mut things = self.things();
        things.iter().rposition(fits).map(|index| things.remove(index))
    }

    pub fn put(&self, thing: T) {
        let mut things = self.things();
        things.push(thing);
        let oldest = (things.len() > CAPACITY).then(|| things.remove(0));
        // Freeing it need not hold up other threads.
        drop((things, oldest));
    }

    fn things(&self) -> MutexGuard<'_, Vec<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A thing that has a pool to go back to.
pub(crate) trait Returnable {
    fn give_back(self);
}

/// Gives a thing back when it is dropped.
pub(crate) struct Lent<T: Returnable>(Option<T>);

impl<T: Returnable> Lent<T> {
    pub(super) fn new(thing: T) -> Self {
        Self(Some(thing))
    }
}

impl<T: Returnable> Deref for Lent<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.as_ref().expect("taken only when dropped")
    }
}

impl<T: Returnable> DerefMut for Lent<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().expect("taken only when dropped")
    }
}

impl<T: Returnable> Drop for Lent<T> {
    fn drop(&mut self) {
        if let Some(thing) = self.0.take() {
            thing.give_back();
        }
    }
}
