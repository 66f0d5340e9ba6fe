//! `cargo xtask demo`.

use std::env;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::engine::{self, Engine, run_until_fault};
use crate::library::Profile;
use crate::workspace::Workspace;

const HEADLESS_LIMIT: Duration = Duration::from_mins(3);

#[derive(clap::Args)]
pub struct Arguments {
    /// Lets the demo check itself, without a window.
    #[arg(long)]
    verify: bool,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let engine = engine::prepare(workspace, Profile::Release, engine::OLDEST)?;
    if arguments.verify {
        verify(workspace, &engine)
    } else if has_display() {
        let status = engine.windowed(&workspace.project()).status()?;
        ensure!(status.success(), "the demo ended with {status}");
        Ok(())
    } else {
        println!("There is no display, so the demo plays a short run by itself.");
        play_headless(workspace, &engine, "--autoplay")
    }
}

pub fn verify(workspace: &Workspace, engine: &Engine) -> Result<()> {
    play_headless(workspace, engine, "--verify")
}

fn play_headless(workspace: &Workspace, engine: &Engine, mode: &str) -> Result<()> {
    let mut command = engine.headless(&workspace.project());
    command.args(["--", mode]);
    run_until_fault(command, HEADLESS_LIMIT)
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
