//! `cargo xtask package`: a zip that holds addons/beeline/, to unpack into any project.

mod cross;
mod game;
mod licenses;
mod remap;

use std::env::consts::OS;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::cmd;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::library::{Library, host_architecture};
use crate::workspace::{ADDON, MANIFEST, Workspace, files_in};
pub use cross::install_rust;
pub use game::{Game, SOURCES as GAME_SOURCES};

#[derive(clap::Args)]
pub struct Arguments {
    /// Cross-builds for Linux, Windows, macOS and the web. Needs a Debian host with micromamba.
    #[arg(long)]
    all_targets: bool,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let libraries = if arguments.all_targets {
        cross::build_all(workspace)?
    } else {
        vec![build_for_host(workspace)?]
    };
    let folder = workspace.shell.create_dir("dist")?;
    let zip = folder.join(format!("beeline-{}.zip", env!("CARGO_PKG_VERSION")));
    write_zip(workspace, &libraries, &zip)?;
    println!("Wrote {}", zip.display());
    Ok(())
}

fn build_for_host(workspace: &Workspace) -> Result<Library> {
    // In a shared folder, its flags and those of other builds would outdate each other.
    let output = workspace.target.join("packaged");
    let cargo = cmd!(workspace.shell, "cargo build --profile dist --package beeline-godot");
    remap::without_paths(workspace, cargo, "")?.env("CARGO_TARGET_DIR", &output).run()?;
    Ok(Library::built_in(&output.join("dist"), OS, host_architecture()))
}

fn write_zip(workspace: &Workspace, libraries: &[Library], path: &Path) -> Result<()> {
    let addon = workspace.addon();
    let staged: Vec<_> = libraries.iter().map(|library| library.staged.as_str()).collect();
    let manifest = manifest_for(&fs::read_to_string(addon.join(MANIFEST))?, &staged)?;
    let notices = licenses::notices(workspace, libraries)?;
    let mut entries = vec![
        (MANIFEST.into(), manifest.into_bytes()),
        ("LICENSE".into(), fs::read(workspace.root.join("LICENSE"))?),
        ("THIRD_PARTY_LICENSES.txt".into(), notices.into_bytes()),
    ];
    for library in libraries {
        entries.push((library.staged.clone().into(), fs::read(&library.file)?));
    }
    for file in files_in(&addon)? {
        if !file.starts_with("bin") && file != Path::new(MANIFEST) {
            let bytes = fs::read(addon.join(&file))?;
            entries.push((file, bytes));
        }
    }

    let mut zip = ZipWriter::new(File::create(path)?);
    for (file, bytes) in entries {
        zip.start_file_from_path(Path::new(ADDON).join(file), SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    zip.finish()?;
    Ok(())
}

/// The manifest without the libraries that are not `staged`, and without hot reload, which
/// serves only those who rebuild the library.
fn manifest_for(manifest: &str, staged: &[&str]) -> Result<String> {
    for library in staged {
        ensure!(manifest.contains(library), "{MANIFEST} has no entry for {library}");
    }
    let is_absent =
        |line: &str| line.contains("\"bin/") && !staged.iter().any(|path| line.contains(path));
    let lines = manifest.split_inclusive('\n');
    Ok(lines.filter(|line| !is_absent(line) && !line.starts_with("reloadable")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: &str = "[libraries]\nlinux = \"bin/a.so\"\nwindows = \"bin/a.dll\"\n[icons]\n";

    #[test]
    fn the_manifest_lists_only_what_is_packed() {
        let manifest = manifest_for(FULL, &["bin/a.dll"]).unwrap();
        assert_eq!(manifest, "[libraries]\nwindows = \"bin/a.dll\"\n[icons]\n");
    }

    #[test]
    fn a_library_that_the_manifest_lacks_is_refused() {
        assert!(manifest_for(FULL, &["bin/a.dylib"]).is_err());
    }
}
