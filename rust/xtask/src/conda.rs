//! Tools from conda-forge, each set in an environment of its own under target/.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::workspace::Workspace;

/// Installs `packages` unless they are there already, and returns the root of their environment.
pub fn install(workspace: &Workspace, name: &str, packages: &[String]) -> Result<PathBuf> {
    let home = workspace.target.join("tools").join(name);
    if !home.join("bin").exists() {
        let micromamba = which::which("micromamba")
            .context("cross-compiling needs micromamba (https://mamba.readthedocs.io) on PATH")?;
        cmd!(workspace.shell, "{micromamba} create --yes --prefix {home}")
            .args(["--override-channels", "--channel", "conda-forge"])
            .args(packages)
            .run()?;
    }
    Ok(home)
}
