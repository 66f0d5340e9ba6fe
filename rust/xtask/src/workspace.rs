//! Where things are in the checkout.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cargo_metadata::MetadataCommand;
use walkdir::WalkDir;
use xshell::Shell;

/// The addon's folder within any Godot project.
pub const ADDON: &str = "addons/beeline";
/// The manifest's name within the addon.
pub const MANIFEST: &str = "beeline.gdextension";

pub struct Workspace {
    /// Runs commands in the checkout's root.
    pub shell: Shell,
    pub root: PathBuf,
    pub target: PathBuf,
}

impl Workspace {
    pub fn locate() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let shell = Shell::new()?;
        shell.change_dir(&metadata.workspace_root);
        Ok(Self {
            shell,
            root: metadata.workspace_root.into(),
            target: metadata.target_directory.into(),
        })
    }

    pub fn project(&self) -> PathBuf {
        self.root.join("godot-project")
    }

    pub fn addon(&self) -> PathBuf {
        self.project().join(ADDON)
    }
}

/// Parses an argument. The engine works in its project's folder, so the result is absolute.
pub fn existing_folder(argument: &str) -> Result<PathBuf> {
    ensure!(Path::new(argument).is_dir(), "there is no such folder");
    Ok(std::path::absolute(argument)?)
}

/// Every file below `folder` that is not hidden, sorted, relative to `folder`.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

/// The GDScript files among [`files_in`].
pub fn scripts_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = files_in(folder)?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "gd"));
    Ok(files)
}
