//! Looks for an engine in `GODOT4_BIN`, then on `PATH`, then in Debian's archive.

use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::Engine;
use crate::debian;

const NAMES: [&str; 3] = ["godot4", "godot", "Godot"];

/// An engine's major and minor version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u32, pub u32);

impl Version {
    /// Reads the output of `--version`, in which warnings may come first.
    fn parse(output: &str) -> Option<Self> {
        output.lines().find_map(|line| {
            let mut parts = line.split('.');
            Some(Self(parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

/// The first engine of version `oldest` or later.
pub fn find(shell: &Shell, oldest: Version) -> Result<Engine> {
    let chosen = path_in("GODOT4_BIN");
    let on_path = NAMES.iter().filter_map(|name| which::which_all(name).ok()).flatten();
    for path in chosen.into_iter().chain(on_path) {
        match examine(shell, &path, oldest) {
            Ok(engine) => return Ok(engine),
            Err(reason) => eprintln!("Passing over {}: {reason}", path.display()),
        }
    }
    let advice = format!(
        "found no Godot {oldest} or later: get one from https://godotengine.org/download, \
         and put it on PATH as `godot` or name it in GODOT4_BIN"
    );
    ensure!(debian::is_host(shell), advice);
    debian::unpack_godot(shell).and_then(|path| examine(shell, &path, oldest)).context(advice)
}

/// An editor with a release template of the same version.
pub struct Exporter {
    pub editor: Engine,
    pub template: PathBuf,
}

/// `engine` with the template in `GODOT4_TEMPLATE`, or else Debian's own pair.
pub fn find_exporter(shell: &Shell, engine: &Engine) -> Result<Option<Exporter>> {
    if let Some(template) = path_in("GODOT4_TEMPLATE") {
        Ok(Some(Exporter { editor: engine.clone(), template: std::path::absolute(template)? }))
    } else if debian::is_host(shell) {
        let editor = examine(shell, &debian::unpack_godot(shell)?, super::OLDEST)?;
        let template = editor.path.with_file_name("godot-template-release");
        Ok(Some(Exporter { editor, template }))
    } else {
        Ok(None)
    }
}

fn path_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn examine(shell: &Shell, path: &Path, oldest: Version) -> Result<Engine> {
    let path = which::which(path).context("it is not a program")?;
    // Godot 3 prints its version and then fails.
    let output = cmd!(shell, "{path} --version").ignore_status().ignore_stderr().read()?;
    let version = Version::parse(&output).context("it prints no Godot version")?;
    ensure!(version >= oldest, "it is Godot {version}, and this task needs {oldest} or later");
    Ok(Engine { path, version })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_versions() {
        assert_eq!(Version::parse("4.6.3.stable.debian"), Some(Version(4, 6)));
        assert_eq!(Version::parse("No fonts. Sorry.\n4.10.stable.mono"), Some(Version(4, 10)));
        assert_eq!(Version::parse("GNU bash, version 5.2.15"), None);
    }
}
