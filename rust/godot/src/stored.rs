//! What the resources with a `stored_data` property have in common.

use beeline_core::stored::StoredError;
use godot::prelude::*;
use parking_lot::Mutex;

use crate::changes::Changes;
use crate::misuse::report;

/// The engine cannot be told that a resource failed to load, and the editor saves it again with its scene.
/// So until it is edited it gives back the data that it refused, and a newer version's map survives.
#[derive(Default)]
pub struct Refused(Mutex<Option<Vec<u8>>>);

impl Refused {
    /// What `read` makes of `data`. If that is nothing, it reports why `member` refused it.
    pub fn read<T>(
        &self,
        member: &str,
        data: &PackedByteArray,
        changes: &Changes,
        read: impl FnOnce(&[u8]) -> Result<T, StoredError>,
    ) -> Option<T> {
        let result = read(data.as_slice());
        *self.0.lock() = (result.is_err() && changes.count() == 0).then(|| data.to_vec());
        result.map_err(|error| report(member, error)).ok()
    }

    /// The data to store: what was refused, or else what `write` gives.
    pub fn or_else(&self, changes: &Changes, write: impl FnOnce() -> Vec<u8>) -> PackedByteArray {
        let refused = self.0.lock().clone().filter(|_| changes.count() == 0);
        refused.unwrap_or_else(write).into()
    }
}
