//! `cargo xtask reference`.

use std::time::Duration;

use anyhow::Result;

use crate::engine::{self, run_until_fault};
use crate::library::Profile;
use crate::workspace::Workspace;

pub fn write(workspace: &Workspace) -> Result<()> {
    let engine = engine::prepare(workspace, Profile::Release, engine::OLDEST_FOR_TOOLS)?;
    let command = engine.script(&workspace.project(), "manual/write_reference.gd");
    run_until_fault(command, Duration::from_mins(1))
}
