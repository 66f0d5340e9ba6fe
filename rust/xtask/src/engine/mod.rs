//! Finds a Godot 4 and runs it.

mod discovery;
mod output;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::library::{self, Profile};
use crate::workspace::Workspace;
pub use discovery::{Exporter, Version, find_exporter};
pub use output::{run_quietly, run_strictly, run_until_fault};

/// The oldest engine that loads the library.
pub const OLDEST: Version = Version(4, 3);
/// The scripts of the benchmarks, the scenarios, the soak and the reference have typed dictionaries.
pub const OLDEST_FOR_TOOLS: Version = Version(4, 4);
/// The harness sees errors through `Logger`, which came with this version.
pub const OLDEST_WITH_LOGGER: Version = Version(4, 5);

pub const SILENCE_ROOT_WARNING: &str = "GODOT_SILENCE_ROOT_WARNING";

/// Finds an engine of version `oldest` or later, stages the library and imports the project.
pub fn prepare(workspace: &Workspace, profile: Profile, oldest: Version) -> Result<Engine> {
    let engine = discovery::find(&workspace.shell, oldest)?;
    println!("Using Godot {} at {}", engine.version, engine.path.display());
    library::stage(workspace, profile)?;
    engine.import(&workspace.project())?;
    Ok(engine)
}

/// An editor binary.
#[derive(Clone)]
pub struct Engine {
    pub path: PathBuf,
    pub version: Version,
}

impl Engine {
    /// The command that runs `project` in a window.
    pub fn windowed(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.path);
        command.env(SILENCE_ROOT_WARNING, "1").arg("--path").arg(project);
        command
    }

    pub fn headless(&self, project: &Path) -> Command {
        let mut command = self.windowed(project);
        command.args(["--headless", "--no-header"]);
        command
    }

    /// The command that runs a `SceneTree` script. Arguments added to it go to the script.
    pub fn script(&self, project: &Path, script: &str) -> Command {
        let mut command = self.headless(project);
        command.args(["--script", &format!("res://{script}"), "--"]);
        command
    }

    /// Imports the assets and lists the named classes, as opening the editor would.
    pub fn import(&self, project: &Path) -> Result<()> {
        let mut command = self.headless(project);
        command.arg("--import");
        run_quietly(command).context("the import failed")
    }
}
