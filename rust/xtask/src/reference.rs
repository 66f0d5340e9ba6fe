//! `cargo xtask reference`.

use std::time::Duration;

use anyhow::Result;

use crate::engine::{self, Version, run_until_fault};
use crate::library::Profile;
use crate::workspace::Workspace;

/// The script has typed dictionaries, which came with this version.
const OLDEST: Version = Version(4, 4);

pub fn write(workspace: &Workspace) -> Result<()> {
    let engine = engine::prepare(workspace, Profile::Release, OLDEST)?;
    let command = engine.script(&workspace.project(), "manual/write_reference.gd");
    run_until_fault(command, Duration::from_mins(1))
}
