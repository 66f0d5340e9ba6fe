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
use crate::library::{self, Profile};
use crate::tally::Tally;
use crate::workspace::{Workspace, files_in};

/// The sources of the trial's game.
pub const GAME: &str = "rust/xtask/trial";
const EXPECTED_LINE: &str = "cost 6 by [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]";
const LIMIT: Duration = Duration::from_mins(1);

pub fn check(workspace: &Workspace, engine: &Engine, tally: &mut Tally) {
    tally.step("the zip, in a new project", || {
        let folder = TempDir::new()?;
        let project = create_project(workspace, engine, folder.path())?;
        expect_route(engine.headless(&project))
    });
    let name = "the zip, in an exported game";
    match engine::find_exporter(&workspace.shell, engine).transpose() {
        Some(exporter) => tally.step(name, || check_export(workspace, &exporter?)),
        None => println!("\n== {name}\nSkipped: name a release template in GODOT4_TEMPLATE."),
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
    library::register(workspace, &project)?;
    engine.import(&project)?;
    Ok(project)
}

fn check_export(workspace: &Workspace, exporter: &Exporter) -> Result<()> {
    let folder = TempDir::new()?;
    let project = create_project(workspace, &exporter.editor, folder.path())?;
    workspace.shell.write_file(project.join("export_presets.cfg"), preset(&exporter.template))?;
    let game = folder.path().join("game").with_extension(EXE_EXTENSION);
    let mut export = exporter.editor.headless(&project);
    export.args(["--export-release", "Trial"]).arg(&game);
    engine::run_quietly(export).context("the export failed")?;

    // The game must stand on what was exported alone.
    workspace.shell.remove_path(project)?;
    let mut play = Command::new(game);
    play.args(["--headless", "--no-header"]).env(engine::SILENCE_ROOT_WARNING, "1");
    expect_route(play)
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
