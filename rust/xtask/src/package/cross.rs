//! Builds the library for every desktop platform and the web on one Debian host.
//!
//! The compiler is conda-forge's build of the oldest Rust that the workspace supports, and Zig
//! is the linker. conda-forge has no standard library for MinGW, nor one with threads for the
//! web, so those are built here.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::cmd;

use super::licenses::standard_texts;
use super::remap;
use crate::library::Library;
use crate::workspace::Workspace;
use crate::{conda, debian, python};

const RUST: &str = "1.94.0";
const GLIBC: &str = "2.17";
const MACOS: &str = "11.0";
const ZIG_PACKAGES: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.15.2"];
/// Without room after the header, signing an Intel library overwrites its first code
/// (ziglang/zig#23704). Without an install name, a library goes by its path in the build folder.
const MACOS_FLAGS: &str =
    "-Clink-arg=-Wl,-headerpad_max_install_names,-install_name,@rpath/libbeeline.dylib";
const EMSCRIPTEN: &str = "emscripten=4.0.9";
/// The one that comes with conda-forge's Emscripten is too old for it, and fails above `-O0`.
const BINARYEN: &str = "binaryen=121";
/// A side module with threads and no exceptions, as the engine's web templates load.
const WEB_FLAGS: &str = "-Clink-arg=-sSIDE_MODULE=2 -Clink-arg=-pthread -Ctarget-feature=+atomics \
    -Cllvm-args=-enable-emscripten-cxx-exceptions=0 -Zemscripten-wasm-eh=false \
    -Zdefault-visibility=hidden -Zlink-native-libraries=no";

const GCC_LICENSE: &str = "GPL-3.0-or-later WITH GCC-exception-3.1";
const ZIG_TITLE: &str =
    "Zig's runtime, copyright Zig contributors, https://ziglang.org, with LLVM's unwinder";
const ZIG_LICENSE: &str = "MIT AND Apache-2.0 WITH LLVM-exception";

/// Each target's triple, and Godot's names for its system and its architecture.
const TARGETS: [(&str, &str, &str); 6] = [
    ("x86_64-unknown-linux-gnu", "linux", "x86_64"),
    ("aarch64-unknown-linux-gnu", "linux", "arm64"),
    ("x86_64-pc-windows-gnu", "windows", "x86_64"),
    ("x86_64-apple-darwin", "macos", "x86_64"),
    ("aarch64-apple-darwin", "macos", "arm64"),
    ("wasm32-unknown-emscripten", "web", "wasm32"),
];

pub fn build_all(workspace: &Workspace) -> Result<Vec<Library>> {
    ensure!(debian::is_host(&workspace.shell), "--all-targets needs Debian: see docs/platforms.md");
    let rust = install_rust(workspace)?;
    let zig = python::install(workspace, "zigbuild", &ZIG_PACKAGES)?;
    let emscripten = conda::install(workspace, "emscripten", &[EMSCRIPTEN.into()])?;
    let binaryen = conda::install(workspace, "binaryen", &[BINARYEN.into()])?;
    debian::install_mingw(&workspace.shell)?;

    let shell = workspace.shell.clone();
    let cargo = rust.join("cargo");
    let output = workspace.target.join("cross");
    let host_path = shell.var_os("PATH").unwrap_or_default();
    let path: Vec<_> = [rust, zig].into_iter().chain(env::split_paths(&host_path)).collect();
    let web_path = env::join_paths([emscripten.join("bin")].iter().chain(&path))?;
    shell.set_var("PATH", env::join_paths(path)?);
    shell.set_var("CARGO", &cargo);
    shell.set_var("CARGO_TARGET_DIR", &output);
    // Only `-Zbuild-std` needs this, but build scripts that the targets share watch it: were it
    // to change between targets, every run would rebuild them all.
    shell.set_var("RUSTC_BOOTSTRAP", "1");

    let build = |(triple, system, architecture): (&str, &str, &str)| {
        let command = match system {
            "windows" => {
                cmd!(shell, "{cargo} build -Zbuild-std=std,panic_unwind --target {triple}")
            }
            "web" => cmd!(shell, "{cargo} build -Zbuild-std --target {triple}")
                .args(["--features", "godot/experimental-wasm"])
                .env("PATH", &web_path)
                .env("EM_BINARYEN_ROOT", &binaryen),
            "linux" => cmd!(shell, "{cargo} zigbuild --target {triple}.{GLIBC}"),
            _ => cmd!(shell, "{cargo} zigbuild --target {triple}")
                .env("MACOSX_DEPLOYMENT_TARGET", MACOS),
        };
        let flags = match system {
            "web" => WEB_FLAGS,
            "macos" => MACOS_FLAGS,
            _ => "",
        };
        let command = remap::without_paths(workspace, command, flags)?;
        command.args(["--profile", "dist", "--package", "beeline-godot"]).run()?;
        let library = Library::built_in(&output.join(triple).join("dist"), system, architecture);
        Ok(Library { runtimes: runtimes(workspace, system)?, ..library })
    };
    TARGETS.into_iter().map(build).collect()
}

/// The notices for the start-up and unwinding code that each system's linker adds.
fn runtimes(workspace: &Workspace, system: &str) -> Result<Vec<(&'static str, String)>> {
    Ok(match system {
        "windows" => vec![
            ("mingw-w64, https://www.mingw-w64.org", debian::mingw_notice(&workspace.shell)?),
            ("GCC's runtime, https://gcc.gnu.org", standard_texts(GCC_LICENSE)?),
        ],
        "linux" | "macos" => vec![(ZIG_TITLE, standard_texts(ZIG_LICENSE)?)],
        _ => Vec::new(),
    })
}

/// The compiler of the packages. Returns the folder of its programs.
pub fn install_rust(workspace: &Workspace) -> Result<PathBuf> {
    let prebuilt = TARGETS.iter().filter(|(_, system, _)| !matches!(*system, "windows" | "web"));
    let mut packages = vec![format!("rust={RUST}"), format!("rust-src={RUST}")];
    packages.extend(prebuilt.map(|(triple, ..)| format!("rust-std-{triple}={RUST}")));
    Ok(conda::install(workspace, &format!("rust-{RUST}"), &packages)?.join("bin"))
}
