//! The notices for the crates that are linked into the library.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package};

use crate::workspace::Workspace;

const PREFACE: &str = "\
Beeline's libraries contain the Rust standard library (MIT OR Apache-2.0,
https://github.com/rust-lang/rust) and, depending on the platform, these crates, unchanged.
Each one's source code is at the address beside it. A Windows library that is linked with MinGW
also contains start-up code from mingw-w64 (https://www.mingw-w64.org) and GCC's unwinder
(GPL-3.0-or-later WITH GCC-exception-3.1, https://gcc.gnu.org).

";
const NOTICE_FILES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

pub fn notices(workspace: &Workspace) -> Result<String> {
    let metadata = MetadataCommand::new().current_dir(&workspace.root).exec()?;
    let mut notices = PREFACE.to_owned();
    let mut crates_by_text = BTreeMap::<String, Vec<&str>>::new();
    for package in linked_crates(&metadata)? {
        let Package { name, version, license, repository, .. } = package;
        let license = license.as_ref().with_context(|| format!("{name} names no licence"))?;
        let source = repository.clone().unwrap_or_else(|| format!("https://docs.rs/crate/{name}"));
        writeln!(notices, "{name} {version}, {license}, {source}")?;
        for text in license_texts(package, license)? {
            crates_by_text.entry(text).or_default().push(name);
        }
    }
    for (text, crates) in crates_by_text {
        writeln!(notices, "\n==== {}\n\n{}", crates.join(", "), text.trim_end())?;
    }
    Ok(notices)
}

/// What the binding depends on from outside the workspace, less what runs only while building.
fn linked_crates(metadata: &Metadata) -> Result<Vec<&Package>> {
    let graph = metadata.resolve.as_ref().context("cargo resolved no dependencies")?;
    let binding = metadata.packages.iter().find(|package| package.name == "beeline-godot");
    let mut pending = vec![&binding.context("the workspace has no beeline-godot")?.id];
    let mut linked = BTreeSet::new();
    while let Some(id) = pending.pop() {
        if !metadata[id].targets.iter().any(cargo_metadata::Target::is_proc_macro)
            && linked.insert(id)
        {
            let normal = graph[id].deps.iter().filter(|dependency| {
                dependency.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal)
            });
            pending.extend(normal.map(|dependency| &dependency.pkg));
        }
    }
    Ok(linked.into_iter().map(|id| &metadata[id]).filter(|p| p.source.is_some()).collect())
}

/// The licence files that a crate ships, or else the standard text of each licence that it names.
fn license_texts(package: &Package, expression: &str) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in package.manifest_path.with_file_name("").read_dir_utf8()? {
        let entry = entry?;
        let name = entry.file_name().to_uppercase();
        if entry.path().is_file() && NOTICE_FILES.iter().any(|start| name.starts_with(start)) {
            texts.push(fs::read_to_string(entry.path())?);
        }
    }
    if texts.is_empty() {
        let standard = expression.split([' ', '(', ')', '/']).filter_map(spdx::license_id);
        texts.extend(standard.map(|id| id.text().to_owned()));
    }
    ensure!(!texts.is_empty(), "found no text for {}'s licence", package.name);
    Ok(texts)
}
