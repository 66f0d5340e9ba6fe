//! `cargo xtask fuzz`.

use anyhow::{Context, Result};
use xshell::cmd;

use crate::workspace::Workspace;

const TARGETS: [&str; 3] = ["grid", "text", "waypoints"];
/// The readers are safe Rust, so overflow checks find more than a sanitizer would, and need no
/// nightly compiler.
const BUILD: &str = "--sanitizer=none --debug-assertions --no-cfg-fuzzing \
    --features=targets,libfuzzer-sys/link_libfuzzer";
/// An input that takes longer, in seconds, counts as a failure.
const LIMITS: [&str; 2] = ["-timeout=5", "-max_len=4096"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The readers to hunt in.
    #[arg(value_parser = TARGETS, default_values = TARGETS)]
    targets: Vec<String>,
    /// How long to spend on each.
    #[arg(long, default_value_t = 120)]
    seconds: u32,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    which::which("cargo-fuzz").context("this needs `cargo install cargo-fuzz`")?;
    let (shell, corpus) = (&workspace.shell, workspace.target.join("corpus"));
    cmd!(shell, "cargo run --package beeline-fuzz --example seed -- {corpus}").run()?;
    for target in &arguments.targets {
        cmd!(shell, "cargo fuzz run {target}")
            .args(BUILD.split_whitespace())
            .arg(corpus.join(target))
            .args(["--", &format!("-max_total_time={}", arguments.seconds)])
            .args(LIMITS)
            .run()?;
    }
    Ok(())
}
