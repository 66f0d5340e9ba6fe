//! `cargo xtask determinism`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::package::install_rust;
use crate::tally::Tally;
use crate::workspace::Workspace;

const TEST: [&str; 3] = ["test", "--package=beeline-tests", "--test=determinism"];
const ARM_LINKER: &str = "aarch64-linux-gnu-gcc";
const ARM_EMULATOR: &str = "qemu-aarch64";

#[derive(clap::Args)]
pub struct Arguments {
    /// Rewrites the digests from a debug build, and checks nothing else.
    #[arg(long)]
    renew: bool,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<ExitCode> {
    let test = || cmd!(workspace.shell, "cargo {TEST...}");
    if arguments.renew {
        test().env("UPDATE_EXPECT", "1").run()?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut tally = Tally::default();
    tally.step("debug", || Ok(test().run()?));
    tally.step("release", || Ok(test().arg("--release").run()?));
    tally.step("release on arm64", || on_arm64(workspace));
    Ok(tally.finish())
}

/// With the compiler that builds the packages.
fn on_arm64(workspace: &Workspace) -> Result<()> {
    which::which(ARM_LINKER).and(which::which(ARM_EMULATOR)).context(
        "this needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross",
    )?;
    let rust = install_rust(workspace)?;
    let runner = format!("{ARM_EMULATOR} -L /usr/aarch64-linux-gnu");
    Ok(cmd!(workspace.shell, "{rust}/cargo {TEST...} --release --target=aarch64-unknown-linux-gnu")
        .env("RUSTC", rust.join("rustc"))
        .env("CARGO_TARGET_DIR", workspace.target.join("emulated"))
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", ARM_LINKER)
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", runner)
        .run()?)
}
