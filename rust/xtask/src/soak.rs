//! `cargo xtask soak`: edits, searches and fields from several threads, for a long time.

use std::time::Duration;

use anyhow::Result;

use crate::engine::{self, Engine, run_until_fault};
use crate::library::Profile;
use crate::workspace::Workspace;

/// A run that is this late has deadlocked.
const GRACE: Duration = Duration::from_mins(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// How long to run.
    #[arg(default_value_t = 600)]
    seconds: u32,
    /// Seeds the maps, the edits and the queries.
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// The share of one core to use, in percent.
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    load: u32,
}

impl Arguments {
    /// The run that is part of the tests.
    pub const QUICK: Self = Self { seconds: 4, seed: 1, load: 400 };
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    check(
        workspace,
        &engine::prepare(workspace, Profile::Release, engine::OLDEST_FOR_TOOLS)?,
        arguments,
    )
}

pub fn check(workspace: &Workspace, engine: &Engine, arguments: &Arguments) -> Result<()> {
    let &Arguments { seconds, seed, load } = arguments;
    let mut command = engine.script(&workspace.project(), "tests/soak/run_soak.gd");
    command.args([seconds, seed, load].map(|number| number.to_string()));
    run_until_fault(command, Duration::from_secs(seconds.into()) + GRACE)
}
