//! Builds the GDExtension library for the host and puts it where the manifest looks.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::cmd;

use crate::workspace::{ADDON, MANIFEST, Workspace};

#[derive(Clone, Copy)]
pub enum Profile {
    /// On Linux, `godot` lets only debug builds unload: thread-locals pin any other in memory.
    Dev,
    Release,
    Dist,
}

impl Profile {
    pub fn dist_if(dist: bool) -> Self {
        if dist { Self::Dist } else { Self::Release }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dev => "dev",
            Self::Release => "release",
            Self::Dist => "dist",
        }
    }
}

/// A built library.
pub struct Library {
    pub file: PathBuf,
    /// Its path within the addon, as the manifest gives it.
    pub staged: String,
    /// The notices for what its linker added to it, each under a title.
    pub runtimes: Vec<(&'static str, String)>,
}

impl Library {
    /// The library that Cargo left in `folder`, for a system and architecture by Godot's names.
    pub fn built_in(folder: &Path, system: &str, architecture: &str) -> Self {
        let (stem, extension) = match system {
            "windows" => ("beeline", "dll"),
            "macos" => ("libbeeline", "dylib"),
            "web" => ("beeline", "wasm"),
            _ => ("libbeeline", "so"),
        };
        Self {
            file: folder.join(format!("{stem}.{extension}")),
            staged: format!("bin/{stem}.{system}.{architecture}.{extension}"),
            runtimes: Vec::new(),
        }
    }
}

/// By Godot's name for it.
pub fn host_architecture() -> &'static str {
    if ARCH == "aarch64" { "arm64" } else { ARCH }
}

pub fn build(workspace: &Workspace, profile: Profile) -> Result<Library> {
    let folder = if matches!(profile, Profile::Dev) { "debug" } else { profile.name() };
    let profile = profile.name();
    cmd!(workspace.shell, "cargo build --profile {profile} --package beeline-godot").run()?;
    Ok(Library::built_in(&workspace.target.join(folder), OS, host_architecture()))
}

/// Builds the library and makes the Godot project ready to load it.
pub fn stage(workspace: &Workspace, profile: Profile) -> Result<()> {
    let shell = &workspace.shell;
    let library = build(workspace, profile)?;
    let staged = workspace.addon().join(&library.staged);
    shell.create_dir(workspace.addon().join("bin"))?;
    // Writing over a library crashes an editor that has it mapped; replacing the file does not.
    shell.remove_path(&staged)?;
    shell.copy_file(&library.file, &staged)?;
    register(workspace, &workspace.project())
}

/// Without this list a project's first import aborts as it exits (godotengine/godot#111048).
pub fn register(workspace: &Workspace, project: &Path) -> Result<()> {
    let list = project.join(".godot/extension_list.cfg");
    Ok(workspace.shell.write_file(list, format!("res://{ADDON}/{MANIFEST}\n"))?)
}
