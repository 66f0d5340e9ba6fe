//! `cargo xtask bench-sight`.

use std::path::{PathBuf, absolute};

use anyhow::Result;
use xshell::cmd;

use crate::python;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Arguments {
    /// Moving AI maps, each with its .map.scen file beside it.
    #[arg(required = true)]
    maps: Vec<PathBuf>,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let maps = arguments.maps.iter().map(absolute).collect::<Result<Vec<_>, _>>()?;
    let python = python::install(workspace, "tcod", &["tcod==21.2.5"])?.join("python");
    let program = ["--package", "beeline-tests", "--bin", "sight_race"];
    Ok(cmd!(workspace.shell, "cargo run --release {program...} -- {python} {maps...}").run()?)
}
