//! What a `PathWaypoints` holds, and the one place where it changes.

use beeline_core::waypoints::{WaypointError, Waypoints};
use parking_lot::{RwLock, RwLockReadGuard};

use crate::changes::Changes;
use crate::misuse::checked;
use crate::stored::Refused;

/// Waypoints that any thread may read and edit.
#[derive(Default)]
pub struct WaypointsState {
    waypoints: RwLock<Waypoints>,
    pub changes: Changes,
    pub refused: Refused,
}

impl WaypointsState {
    /// One revision of the waypoints. While it is held, call no script and print no error.
    pub fn read(&self) -> RwLockReadGuard<'_, Waypoints> {
        self.waypoints.read()
    }

    /// Asks the question of `member`, whose answer to a misuse is the default.
    pub fn ask<T: Default>(
        &self,
        member: &str,
        question: impl FnOnce(&Waypoints) -> Result<T, WaypointError>,
    ) -> T {
        checked(member, || Ok(question(&self.read())?)).unwrap_or_default()
    }

    /// Makes the edit of `member`.
    pub fn edit(
        &self,
        member: &str,
        edit: impl FnOnce(&mut Waypoints) -> Result<(), WaypointError>,
    ) {
        checked(member, || {
            let mut waypoints = self.waypoints.write();
            let before = waypoints.revision();
            edit(&mut waypoints)?;
            if before != waypoints.revision() {
                self.changes.note();
            }
            Ok(())
        });
    }
}
