//! The smallest game that uses the zip: in a new project outside the checkout, or exported.

use std::env::consts::EXE_EXTENSION;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::engine::{self, Engine, Exporter};
use crate::library::{self, Profile};
use crate::workspace::{Workspace, files_in};

/// The game's own files.
pub const SOURCES: &str = "rust/xtask/trial";
/// What the game borrows from the project: the hostile run, and the parts of the harness it uses.
const HOSTILE_FOLDER: &str = "tests/hostile";
const HARNESS_FILES: [&str; 2] = ["tests/harness/error_log.gd", "tests/harness/memory.gd"];

/// The game with the zip in it, in a folder that goes with it.
pub struct Game {
    _folder: TempDir,
    command: Box<dyn Fn() -> Command>,
}

impl Game {
    pub fn in_new_project(workspace: &Workspace, engine: &Engine) -> Result<Self> {
        let folder = TempDir::new()?;
        let project = create_project(workspace, engine, folder.path())?;
        let engine = engine.clone();
        Ok(Self { _folder: folder, command: Box::new(move || engine.headless(&project)) })
    }

    pub fn exported(workspace: &Workspace, exporter: &Exporter) -> Result<Self> {
        let folder = TempDir::new()?;
        let project = create_project(workspace, &exporter.editor, folder.path())?;
        workspace
            .shell
            .write_file(project.join("export_presets.cfg"), preset(&exporter.template))?;
        let game = folder.path().join("game").with_extension(EXE_EXTENSION);
        let mut export = exporter.editor.headless(&project);
        export.args(["--export-release", "Trial"]).arg(&game);
        engine::run_quietly(export).context("the export failed")?;

        // The game must stand on what was exported alone.
        workspace.shell.remove_path(project)?;
        let command = move || {
            let mut play = Command::new(&game);
            play.args(["--headless", "--no-header"]).env(engine::SILENCE_ROOT_WARNING, "1");
            play
        };
        Ok(Self { _folder: folder, command: Box::new(command) })
    }

    /// The command that runs it with no window.
    pub fn command(&self) -> Command {
        (self.command)()
    }
}

fn create_project(workspace: &Workspace, engine: &Engine, folder: &Path) -> Result<PathBuf> {
    let zip = folder.join("beeline.zip");
    super::write_zip(workspace, &[library::build(workspace, Profile::Release)?], &zip)?;
    let project = folder.join("project");
    ZipArchive::new(File::open(zip)?)?.extract(&project)?;
    let game = workspace.root.join(SOURCES);
    for file in files_in(&game)? {
        workspace.shell.copy_file(game.join(&file), project.join(file))?;
    }
    let hostile = files_in(&workspace.project().join(HOSTILE_FOLDER))?;
    let hostile = hostile.iter().map(|file| Path::new(HOSTILE_FOLDER).join(file));
    for file in hostile.chain(HARNESS_FILES.map(PathBuf::from)) {
        let text = workspace.shell.read_file(workspace.project().join(&file))?;
        workspace.shell.write_file(project.join(file), text)?;
    }
    library::register(workspace, &project)?;
    engine.import(&project)?;
    Ok(project)
}

fn preset(template: &Path) -> String {
    let platform = if cfg!(windows) { "Windows Desktop" } else { "Linux" };
    let template = template.display().to_string().replace('\\', "/");
    let architecture = library::host_architecture();
    format!(
        r#"[preset.0]
name="Trial"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
custom_template/release="{template}"
binary_format/architecture="{architecture}"
"#
    )
}
