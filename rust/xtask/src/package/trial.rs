//! Tries the zip as a user would: in a new project outside the checkout, then exported.

use std::env::consts::EXE_EXTENSION;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::engine::{self, Engine, Exporter, run_strictly};
use crate::hostile;
use crate::library::{self, Profile};
use crate::tally::Tally;
use crate::workspace::{Workspace, files_in};

/// The sources of the trial's game.
pub const GAME: &str = "rust/xtask/trial";
const EXPECTED_LINE: &str = "cost 6 by [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]";
const LIMIT: Duration = Duration::from_mins(1);
/// What the trial's game borrows from the project: the hostile run, and the parts of the harness it uses.
const HOSTILE_FOLDER: &str = "tests/hostile";
const HARNESS_FILES: [&str; 2] = ["tests/harness/error_log.gd", "tests/harness/memory.gd"];

pub fn check(workspace: &Workspace, engine: &Engine, tally: &mut Tally) {
    check_game("in a new project", tally, || Game::in_new_project(workspace, engine));
    let place = "in an exported game";
    match engine::find_exporter(&workspace.shell, engine).transpose() {
        Some(exporter) => check_game(place, tally, || Game::exported(workspace, &exporter?)),
        None => {
            println!("\n== the zip, {place}\nSkipped: name a release template in GODOT4_TEMPLATE.");
        }
    }
}

fn check_game(place: &str, tally: &mut Tally, make: impl FnOnce() -> Result<Game>) {
    let mut game = None;
    tally.step(&format!("the zip, {place}"), || expect_route(game.insert(make()?).command()));
    if let Some(game) = game {
        let name = format!("hostile use, {place}");
        tally.step(&name, || hostile::check(&game, &hostile::Arguments::QUICK));
    }
}

/// The trial's game, in a folder that goes with it.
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
    let game = workspace.root.join(GAME);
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

fn expect_route(game: Command) -> Result<()> {
    let mut found = false;
    run_strictly(game, LIMIT, |line| found |= line == EXPECTED_LINE)?;
    ensure!(found, "the game never printed `{EXPECTED_LINE}`");
    Ok(())
}
