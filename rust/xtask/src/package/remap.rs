//! Keeps the builder's folders, and so their name, out of a library's messages.

use anyhow::Result;
use xshell::{Cmd, cmd};

use crate::workspace::Workspace;

/// Makes `cargo` compile with `flags`, and with a fixed name for each folder that holds source.
pub fn without_paths<'a>(workspace: &Workspace, cargo: Cmd<'a>, flags: &str) -> Result<Cmd<'a>> {
    let sysroot = cmd!(workspace.shell, "rustc --print sysroot").read()?;
    // Where several match, the last wins.
    let folders = [
        (workspace.root.clone(), "beeline"),
        (workspace.target.clone(), "target"),
        (home::cargo_home()?, "cargo"),
        (sysroot.into(), "rust"),
    ];
    let remaps =
        folders.map(|(path, name)| format!("--remap-path-prefix={}={name}", path.display()));
    let flags: Vec<_> = flags.split_whitespace().chain(remaps.iter().map(String::as_str)).collect();
    // Unlike RUSTFLAGS, this form allows a space in a path.
    Ok(cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))
}
