//! The formatters and linters.

use anyhow::Result;
use xshell::cmd;

use crate::package::GAME_SOURCES;
use crate::python;
use crate::tally::Tally;
use crate::workspace::Workspace;

pub fn check(workspace: &Workspace, tally: &mut Tally) {
    let shell = &workspace.shell;
    tally.step("rustfmt", || Ok(cmd!(shell, "cargo fmt --all --check").run()?));
    tally.step("Clippy", || {
        let everything = ["--workspace", "--all-targets", "--features=beeline-fuzz/targets"];
        Ok(cmd!(shell, "cargo clippy {everything...} -- --deny warnings").run()?)
    });
    tally.step("gdformat", || gdtoolkit(workspace, "gdformat", &["--diff"]));
    tally.step("gdlint", || gdtoolkit(workspace, "gdlint", &[]));
}

/// Rewrites the Rust and the GDScript in their formatters' styles.
pub fn format(workspace: &Workspace) -> Result<()> {
    cmd!(workspace.shell, "cargo fmt --all").run()?;
    gdtoolkit(workspace, "gdformat", &[])
}

fn gdtoolkit(workspace: &Workspace, tool: &str, flags: &[&str]) -> Result<()> {
    let program = python::install(workspace, "gdtoolkit", &["gdtoolkit==4.5.0"])?.join(tool);
    Ok(cmd!(workspace.shell, "{program} {flags...} godot-project {GAME_SOURCES}").quiet().run()?)
}
