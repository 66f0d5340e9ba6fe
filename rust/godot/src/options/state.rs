//! What a `PathOptions` holds, and the one place where it changes.

use std::mem;
use std::sync::{Arc, LazyLock};

use beeline_core::search::Options;
use godot::prelude::*;
use parking_lot::Mutex;

use crate::any_thread::AnyThread;
use crate::arguments::{cells_in, number_in, terrain_in, wrong_value};
use crate::changes::Changes;
use crate::misuse::{Misuse, checked};

pub static DEFAULTS: LazyLock<Arc<Options>> = LazyLock::new(Arc::default);

/// Options that any thread may read and edit.
#[derive(Default)]
pub struct OptionsState {
    settings: Mutex<Settings>,
    pub changes: Changes,
}

/// Valid options, and the two containers that a script can edit without a word to this class.
struct Settings {
    /// Shared with every query. Its lists are what the containers held when last read.
    options: Arc<Options>,
    terrain_costs: AnyThread<AnyDictionary>,
    blocked_cells: AnyThread<AnyArray>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            options: Arc::clone(&DEFAULTS),
            terrain_costs: AnyThread(VarDictionary::new().upcast_any_dictionary()),
            blocked_cells: AnyThread(VarArray::new().upcast_any_array()),
        }
    }
}

impl Settings {
    fn accept(&mut self, options: Options) -> Result<(), Misuse> {
        options.validate()?;
        self.options = Arc::new(options);
        Ok(())
    }
}

impl OptionsState {
    /// The options for a query, with what the containers hold now.
    pub fn current(&self) -> Result<Arc<Options>, Misuse> {
        let mut settings = self.settings.lock();
        let terrain_costs = terrain_costs_in(&settings.terrain_costs.0)?;
        let blocked_cells = cells_in("blocked_cells", &settings.blocked_cells.0)?;
        let known = &*settings.options;
        if terrain_costs != known.terrain_costs || blocked_cells != known.blocked_cells {
            let options = Options { terrain_costs, blocked_cells, ..known.clone() };
            settings.accept(options)?;
        }
        Ok(Arc::clone(&settings.options))
    }

    /// The options with what the containers held when last read.
    pub fn last(&self) -> Arc<Options> {
        Arc::clone(&self.settings.lock().options)
    }

    pub fn terrain_costs(&self) -> AnyDictionary {
        self.settings.lock().terrain_costs.0.clone()
    }

    pub fn blocked_cells(&self) -> AnyArray {
        self.settings.lock().blocked_cells.0.clone()
    }

    /// Replaces the options with what `edit` makes of them, if that is valid.
    pub fn edit(&self, member: &str, edit: impl FnOnce(Options) -> Result<Options, Misuse>) {
        self.change(member, edit, |_| ());
    }

    pub fn set_terrain_costs(&self, mut costs: AnyDictionary) {
        let pairs = terrain_costs_in(&costs);
        self.change(
            "PathOptions.set_terrain_costs",
            |old| Ok(Options { terrain_costs: pairs?, ..old }),
            |settings| mem::swap(&mut settings.terrain_costs.0, &mut costs),
        );
    }

    pub fn set_blocked_cells(&self, mut cells: AnyArray) {
        let list = cells_in("blocked_cells", &cells);
        self.change(
            "PathOptions.set_blocked_cells",
            |old| Ok(Options { blocked_cells: list?, ..old }),
            |settings| mem::swap(&mut settings.blocked_cells.0, &mut cells),
        );
    }

    /// `swap` hands the old container to the caller: freeing what is in it can run a script, which
    /// must not happen under the lock.
    fn change(
        &self,
        member: &str,
        edit: impl FnOnce(Options) -> Result<Options, Misuse>,
        swap: impl FnOnce(&mut Settings),
    ) {
        checked(member, || {
            let mut settings = self.settings.lock();
            let before = Arc::clone(&settings.options);
            settings.accept(edit(Options::clone(&before))?)?;
            swap(&mut settings);
            if before != settings.options {
                self.changes.note();
            }
            Ok(())
        });
    }
}

fn terrain_costs_in(costs: &AnyDictionary) -> Result<Vec<(u8, f64)>, Misuse> {
    const KEY: &str = "a key of terrain_costs";
    let entry = |(key, value): (Variant, Variant)| {
        let terrain = key.try_to().map_err(|_| wrong_value(KEY, &key, "an int"))?;
        let multiplier = number_in(&value)
            .ok_or_else(|| wrong_value(&format!("terrain_costs[{terrain}]"), &value, "a number"))?;
        Ok((terrain_in(KEY, terrain)?, multiplier))
    };
    // Setting up the engine's iterator costs more than the rest of a query's options.
    if costs.is_empty() { Ok(Vec::new()) } else { costs.iter_shared().map(entry).collect() }
}
