//! Builds, runs, tests and measures Beeline.

mod engine;
mod library;
mod lint;
mod process;
mod python;
mod tally;
mod test;
mod workspace;

use anyhow::Result;
use clap::Parser;

use library::Profile;
use workspace::Workspace;

/// Builds, runs, tests and measures Beeline.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Builds the library and stages it in godot-project/addons/beeline/.
    Build {
        /// Links with fat LTO, as packages are.
        #[arg(long)]
        dist: bool,
    },
    /// Formats the Rust and the GDScript.
    Format,
    /// Runs the linters and every test.
    Test(test::Arguments),
}

fn main() -> Result<()> {
    let task = Task::parse();
    let workspace = Workspace::locate()?;
    match task {
        Task::Build { dist } => library::stage(&workspace, Profile::dist_if(dist)),
        Task::Format => lint::format(&workspace),
        Task::Test(arguments) => test::run(&workspace, &arguments),
    }
}
