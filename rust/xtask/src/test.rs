//! `cargo xtask test`.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use xshell::cmd;

use crate::engine::{self, Engine, OLDEST_WITH_LOGGER, run_strictly, run_until_fault};
use crate::library::Profile;
use crate::tally::{Counts, Tally};
use crate::workspace::{Workspace, scripts_in};
use crate::{demo, lint, process, soak, trial};

const RUST_LIMIT: Duration = Duration::from_mins(30);
const ENGINE_TESTS_LIMIT: Duration = Duration::from_mins(10);
const SCRIPT_LIMIT: Duration = Duration::from_mins(1);

#[derive(clap::Args)]
pub struct Arguments {
    /// Runs one part alone.
    #[arg(long)]
    only: Option<Part>,
    /// Runs only the Rust and GDScript tests whose names hold this text.
    #[arg(requires = "only")]
    filter: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// rustfmt, Clippy, gdformat and gdlint.
    Lint,
    /// The Rust tests.
    Rust,
    /// The engine's type check, a short soak, the GDScript tests and the exit scripts.
    Engine,
    /// The zip, in a new project and in an exported game, with hostile use of both.
    Package,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<ExitCode> {
    let wants = |part| arguments.only.is_none_or(|only| only == part);
    let filter = arguments.filter.as_deref();
    let mut tally = Tally::default();
    if wants(Part::Lint) {
        lint::check(workspace, &mut tally);
    }
    if wants(Part::Rust) {
        tally.suite("Rust tests", |counts| rust_tests(workspace, filter, counts));
    }
    if wants(Part::Engine) || wants(Part::Package) {
        match engine::prepare(workspace, Profile::Release, OLDEST_WITH_LOGGER) {
            Ok(engine) => {
                if wants(Part::Engine) {
                    engine_steps(workspace, &engine, filter, &mut tally)?;
                }
                if wants(Part::Package) {
                    trial::check(workspace, &engine, &mut tally);
                }
            }
            Err(error) => tally.step("the engine's set-up", || Err(error)),
        }
    }
    Ok(tally.finish())
}

fn rust_tests(workspace: &Workspace, filter: Option<&str>, counts: &mut Counts) -> Result<()> {
    // The binding is tested in the engine; leaving it out saves a debug build of `godot`.
    let packages = ["--workspace", "--exclude", "beeline-godot"];
    let command = cmd!(workspace.shell, "cargo test {packages...} --no-fail-fast {filter...}");
    process::watch(command.into(), RUST_LIMIT, |line, _| {
        println!("{line}");
        counts.read(line);
    })
}

fn engine_steps(
    workspace: &Workspace,
    engine: &Engine,
    filter: Option<&str>,
    tally: &mut Tally,
) -> Result<()> {
    let project = workspace.project();
    if filter.is_none() {
        tally.step("type check", || {
            let command = engine.script(&project, "tests/harness/check_types.gd");
            run_strictly(command, SCRIPT_LIMIT, |_| ())
        });
        tally.step("the demo", || demo::verify(workspace, engine));
    }
    if filter.is_none_or(|filter| filter == "soak") {
        tally.step("a short soak", || soak::check(workspace, engine, &soak::Arguments::QUICK));
    }
    if filter.is_none_or(|filter| !filter.starts_with("exits/") && filter != "soak") {
        tally.suite("GDScript tests", |counts| {
            let mut command = engine.script(&project, "tests/harness/run_tests.gd");
            command.args(filter);
            run_strictly(command, ENGINE_TESTS_LIMIT, |line| counts.read(line))
        });
    }
    for file in scripts_in(&project.join("tests/exits"))? {
        let name = format!("exits/{}", file.display());
        if filter.is_none_or(|filter| name.contains(filter)) {
            let command = engine.script(&project, &format!("tests/{name}"));
            tally.step(&name, || run_until_fault(command, SCRIPT_LIMIT));
        }
    }
    Ok(())
}
