//! What a Debian host can fetch from its own archive.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

/// Debian's derivatives do not count: their archives lack its suites.
pub fn is_host(shell: &Shell) -> bool {
    shell.read_file("/etc/os-release").is_ok_and(|text| text.lines().any(|l| l == "ID=debian"))
}

/// Unpacks the editor and the export templates into the user's cache, once. Returns the editor.
pub fn unpack_godot(shell: &Shell) -> Result<PathBuf> {
    Ok(cmd!(shell, "bash rust/xtask/src/unpack-godot.sh").read()?.into())
}

/// Installs the linker for Windows, unless it is there.
pub fn install_mingw(shell: &Shell) -> Result<()> {
    if which::which("x86_64-w64-mingw32-gcc").is_err() {
        let is_root = cmd!(shell, "id -u").read()? == "0";
        let runner = if is_root { "env" } else { "sudo" };
        cmd!(shell, "{runner} apt-get update").run()?;
        cmd!(shell, "{runner} apt-get install --yes gcc-mingw-w64-x86-64-win32").run()?;
    }
    Ok(())
}

/// The copyright notices and licences of the MinGW that [`install_mingw`] provides.
pub fn mingw_notice(shell: &Shell) -> Result<String> {
    Ok(shell.read_file("/usr/share/doc/mingw-w64-common/copyright")?)
}
