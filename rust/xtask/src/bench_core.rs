//! `cargo xtask bench-core`.

use anyhow::Result;
use xshell::cmd;

use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Arguments {
    /// Runs only `memory`, or the timings whose name, such as `fields::whole`, holds this text.
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let (benches, filter): (&[&str], _) = match arguments.only.as_deref() {
        None => (&["--bench=calls", "--bench=memory"], None),
        Some("memory") => (&["--bench=memory"], None),
        filter => (&["--bench=calls"], filter),
    };
    Ok(cmd!(workspace.shell, "cargo bench --package beeline-tests {benches...} -- {filter...}")
        .run()?)
}
