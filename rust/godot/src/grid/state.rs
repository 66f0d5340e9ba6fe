//! What a `PathGrid` holds, and the one place where it changes.

use std::mem;

use beeline_core::field::Reachability;
use beeline_core::geometry::Layout;
use beeline_core::grid::Grid;
use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::changes::Changes;
use crate::misuse::{Misuse, checked};
use crate::stored::Refused;

/// A grid and its place in the world. A clone is a cheap snapshot.
#[derive(Clone, Default)]
pub struct Map {
    pub grid: Grid,
    pub layout: Layout,
}

/// A map that any thread may read and edit.
#[derive(Default)]
pub struct GridState {
    map: RwLock<Map>,
    pub reachability: Reachability,
    pub changes: Changes,
    pub refused: Refused,
}

impl GridState {
    /// Fills the state of an object that nobody else has seen yet.
    pub(super) fn replace(&self, map: Map) {
        *self.map.write() = map;
        self.changes.note_silently();
    }

    /// One revision of the map. While it is held, call no script and print no error.
    pub fn read(&self) -> RwLockReadGuard<'_, Map> {
        self.map.read()
    }

    /// [`Self::read`] for `searches` searches, which first do their share of any repair.
    pub fn read_for(&self, searches: usize) -> RwLockReadGuard<'_, Map> {
        let map = self.read();
        if !map.grid.needs_repair() {
            return map;
        }
        drop(map);
        // A search never waits for another thread's.
        let Some(mut map) = self.map.try_write() else { return self.read() };
        map.grid.repair(Grid::REPAIR_BEFORE_SEARCH * searches as u64);
        RwLockWriteGuard::downgrade(map)
    }

    /// Makes the edit of `member` to what bears on routes.
    pub fn edit(&self, member: &str, edit: impl FnOnce(&mut Map) -> Result<(), Misuse>) {
        self.change(member, |map| {
            let before = map.grid.revision();
            edit(map)?;
            map.grid.repair(Grid::REPAIR_AFTER_EDIT);
            Ok(before != map.grid.revision())
        });
    }

    /// Replaces the layout with what `edit` makes of it, if that is valid.
    pub fn edit_layout(&self, member: &str, edit: impl FnOnce(Layout) -> Result<Layout, Misuse>) {
        self.change(member, |map| {
            let layout = edit(map.layout)?;
            layout.validate()?;
            Ok(mem::replace(&mut map.layout, layout) != layout)
        });
    }

    /// Makes an edit that says whether it changed anything. It must change nothing if it fails.
    pub fn change(&self, member: &str, edit: impl FnOnce(&mut Map) -> Result<bool, Misuse>) {
        checked(member, || {
            let mut map = self.map.write();
            if edit(&mut map)? {
                self.changes.note();
            }
            Ok(())
        });
    }
}
