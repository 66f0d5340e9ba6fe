//! `cargo xtask scenarios`.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use xshell::cmd;

use crate::engine::{self, run_strictly};
use crate::library::Profile;
use crate::tally::Tally;
use crate::workspace::Workspace;

const LIMIT: Duration = Duration::from_mins(5);

pub fn run(workspace: &Workspace, data: &Path) -> ExitCode {
    let mut tally = Tally::default();
    tally.step("every scenario, in Rust", || {
        let program = ["--package", "beeline-tests", "--bin", "scenarios"];
        Ok(cmd!(workspace.shell, "cargo run --release {program...} -- {data}").run()?)
    });
    tally.suite("a sample of them, in GDScript", |counts| {
        let engine = engine::prepare(workspace, Profile::Release, engine::OLDEST_FOR_TOOLS)?;
        let mut command = engine.script(&workspace.project(), "tests/harness/run_scenarios.gd");
        command.arg(data);
        run_strictly(command, LIMIT, |line| counts.read(line))
    });
    tally.finish()
}
