//! The notices for all that is linked into the libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package};
use spdx::{ExceptionId, LicenseId};

use crate::library::Library;
use crate::workspace::Workspace;

const PREFACE: &str = "\
Beeline's libraries contain the Rust standard library, their linkers' runtime code and, depending on
the platform, these crates, unchanged. Each one's source code is at the address beside it.

";
const STD_TITLE: &str = "The Rust standard library and the crates within it, copyright the Rust \
    Project Contributors and those crates' authors, https://github.com/rust-lang/rust";
const STD_LICENSE: &str = "(MIT OR Apache-2.0) AND Unicode-3.0 AND Apache-2.0 WITH LLVM-exception";
const NOTICE_FILES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

pub fn notices(workspace: &Workspace, libraries: &[Library]) -> Result<String> {
    let metadata = MetadataCommand::new().current_dir(&workspace.root).exec()?;
    let mut notices = PREFACE.to_owned();
    let mut titles_by_text =
        BTreeMap::from([(standard_texts(STD_LICENSE)?, BTreeSet::from([STD_TITLE]))]);
    for (title, text) in libraries.iter().flat_map(|library| &library.runtimes) {
        titles_by_text.entry(text.clone()).or_default().insert(title);
    }
    for package in linked_crates(&metadata)? {
        let Package { name, version, license, repository, .. } = package;
        let license = license.as_ref().with_context(|| format!("{name} names no licence"))?;
        let source = repository.clone().unwrap_or_else(|| format!("https://docs.rs/crate/{name}"));
        writeln!(notices, "{name} {version}, {license}, {source}")?;
        for text in license_texts(package, license)? {
            titles_by_text.entry(text).or_default().insert(name);
        }
    }
    for (text, titles) in titles_by_text {
        let titles = Vec::from_iter(titles);
        writeln!(notices, "\n==== {}\n\n{}", titles.join(", "), text.trim_end())?;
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
        texts.push(standard_texts(expression).with_context(|| package.name.to_string())?);
    }
    Ok(texts)
}

/// The text of each licence and exception that an SPDX expression names.
pub fn standard_texts(expression: &str) -> Result<String> {
    let words: BTreeSet<_> = expression.split([' ', '(', ')', '/']).collect();
    let licenses = words.iter().filter_map(|word| spdx::license_id(word)).map(LicenseId::text);
    let exceptions =
        words.iter().filter_map(|word| spdx::exception_id(word)).map(ExceptionId::text);
    let texts: Vec<_> = licenses.chain(exceptions).collect();
    ensure!(!texts.is_empty(), "there is no text for the licence {expression}");
    Ok(texts.join("\n\n"))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn the_notices_hold_the_texts_for_crates_the_standard_library_and_runtimes() {
        let mut library = Library::built_in(Path::new("."), "windows", "x86_64");
        library.runtimes.push(("GCC", standard_texts("MIT WITH GCC-exception-3.1").unwrap()));
        let notices = notices(&Workspace::locate().unwrap(), &[library]).unwrap();
        for text in ["Mozilla Public License", "UNICODE LICENSE V3", "RUNTIME LIBRARY EXCEPTION"] {
            assert!(notices.contains(text), "{text}");
        }
    }
}
