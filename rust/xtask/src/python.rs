//! Tools from `PyPI`, each set in a virtual environment of its own under target/.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::workspace::Workspace;

/// Installs `packages` unless they are there already, and returns the folder of their programs.
pub fn install(workspace: &Workspace, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let shell = &workspace.shell;
    let home = workspace.target.join("tools").join(name);
    let programs = home.join(if cfg!(windows) { "Scripts" } else { "bin" });
    // An environment holds its own absolute path, so one that has moved is made again.
    let receipt = format!("{packages:?} in {}", home.display());
    if shell.read_file(home.join("receipt")).is_ok_and(|found| found == receipt) {
        return Ok(programs);
    }
    let python = if cfg!(windows) { "python" } else { "python3" };
    cmd!(shell, "{python} -m venv --clear {home}").run().with_context(|| {
        format!("{name} needs Python 3 with its venv module (python3-venv on Debian)")
    })?;
    let pip = programs.join("pip");
    cmd!(shell, "{pip} install --quiet --disable-pip-version-check {packages...}").run()?;
    shell.write_file(home.join("receipt"), receipt)?;
    Ok(programs)
}
