//! Builds, runs, tests and measures Beeline.

mod bench;
mod bench_core;
mod bench_sight;
mod conda;
mod debian;
mod demo;
mod determinism;
mod engine;
mod fuzz;
mod hostile;
mod library;
mod lint;
mod package;
mod process;
mod python;
mod reference;
mod scenarios;
mod soak;
mod tally;
mod test;
mod trial;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use library::Profile;
use workspace::Workspace;

/// Builds, runs, tests and measures Beeline.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the library and stages it in godot-project/addons/beeline/.
    Build {
        /// Links with fat LTO, as packages are.
        #[arg(long)]
        dist: bool,
        /// Makes a debug build, which an open editor can swap for the next one.
        #[arg(long, conflicts_with = "dist")]
        reloadable: bool,
    },
    /// Formats the Rust and the GDScript.
    Format,
    /// Writes docs/reference/ from the editor's help.
    Reference,
    /// Runs the linters and every test.
    Test(test::Arguments),
    /// Checks that answers are the same in debug, in release and on arm64.
    Determinism(determinism::Arguments),
    /// Hunts for inputs that the readers of text and stored data mishandle; needs cargo-fuzz.
    Fuzz(fuzz::Arguments),
    /// Calls every method and property with awkward arguments, in the editor's binary and exported.
    Hostile(hostile::Arguments),
    /// Edits and searches from several threads, checking the answers and the memory.
    Soak(soak::Arguments),
    /// Plays the demo; with no display, it plays a short run by itself.
    Demo(demo::Arguments),
    /// Measures Beeline from GDScript, beside the engine's own classes.
    Bench(bench::Arguments),
    /// Measures the time and the memory of the core's Rust API.
    BenchCore(bench_core::Arguments),
    /// Measures the core's field of view beside libtcod's, which it installs with pip.
    BenchSight(bench_sight::Arguments),
    /// Writes dist/beeline-VERSION.zip, the addon for any project.
    Package(package::Arguments),
    /// Checks routes against published lengths.
    Scenarios {
        /// Holds movingai/ (maps and scenarios) and dynamic/ (traces of edits).
        #[arg(value_parser = workspace::existing_folder)]
        data_dir: PathBuf,
    },
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    let workspace = Workspace::locate()?;
    match task {
        Task::Test(arguments) => return test::run(&workspace, &arguments),
        Task::Determinism(arguments) => return determinism::run(&workspace, &arguments),
        Task::Scenarios { data_dir } => return Ok(scenarios::run(&workspace, &data_dir)),
        Task::Build { reloadable: true, .. } => library::stage(&workspace, Profile::Dev)?,
        Task::Build { dist, .. } => library::stage(&workspace, Profile::dist_if(dist))?,
        Task::Package(arguments) => package::run(&workspace, &arguments)?,
        Task::Format => lint::format(&workspace)?,
        Task::Reference => reference::write(&workspace)?,
        Task::Fuzz(arguments) => fuzz::run(&workspace, &arguments)?,
        Task::Hostile(arguments) => hostile::run(&workspace, &arguments)?,
        Task::Soak(arguments) => soak::run(&workspace, &arguments)?,
        Task::Demo(arguments) => demo::run(&workspace, &arguments)?,
        Task::BenchCore(arguments) => bench_core::run(&workspace, &arguments)?,
        Task::BenchSight(arguments) => bench_sight::run(&workspace, &arguments)?,
        Task::Bench(arguments) => bench::run(&workspace, &arguments)?,
    }
    Ok(ExitCode::SUCCESS)
}
