//! `cargo xtask hostile`: every method and property, with awkward arguments and in random orders.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::engine::{self, OLDEST_WITH_LOGGER, run_strictly};
use crate::library::Profile;
use crate::package::Game;
use crate::workspace::Workspace;

const SCENE: &str = "res://tests/hostile/main.tscn";
/// Several times what a run needs, and less than the answer to many of the calls that must be refused.
const MEMORY_CAP_KB: u32 = 3 << 20;
/// A run that takes longer than these allow has stalled.
const LIMIT: Duration = Duration::from_mins(2);
const LIMIT_PER_CALL: Duration = Duration::from_millis(5);

#[derive(clap::Args)]
pub struct Arguments {
    /// Seeds the arguments and their order.
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// How many calls to make in the editor's binary, and as many in an exported game.
    #[arg(long, default_value_t = 500_000)]
    calls: u32,
}

impl Arguments {
    /// The run that is part of the tests.
    pub const QUICK: Self = Self { seed: 1, calls: 20_000 };
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let engine = engine::prepare(workspace, Profile::Release, OLDEST_WITH_LOGGER)?;
    check(&Game::in_new_project(workspace, &engine)?, arguments)?;
    let exporter = engine::find_exporter(&workspace.shell, &engine)?
        .context("name a release template in GODOT4_TEMPLATE")?;
    check(&Game::exported(workspace, &exporter)?, arguments)
}

pub fn check(game: &Game, &Arguments { seed, calls }: &Arguments) -> Result<()> {
    let mut command = game.command();
    command.args(["--", SCENE]).args([seed, calls].map(|number| number.to_string()));
    let mut has_finished = false;
    run_strictly(with_memory_cap(command), LIMIT + calls * LIMIT_PER_CALL, |line| {
        has_finished |= line.ends_with(" 0 faults");
    })?;
    ensure!(has_finished, "the run ended before its report");
    Ok(())
}

/// Only Linux holds a process to such a cap.
fn with_memory_cap(command: Command) -> Command {
    if !cfg!(target_os = "linux") {
        return command;
    }
    let mut capped = Command::new("sh");
    capped.args(["-c", &format!("ulimit -d {MEMORY_CAP_KB} && exec \"$0\" \"$@\"")]);
    capped.arg(command.get_program()).args(command.get_args());
    capped.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    capped
}
