//! `cargo xtask bench`.

use std::num::NonZeroU32;
use std::path::{PathBuf, absolute};
use std::time::Duration;

use anyhow::Result;

use crate::engine::{self, run_until_fault};
use crate::library::Profile;
use crate::workspace::{Workspace, existing_folder};

const LIMIT: Duration = Duration::from_hours(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of Moving AI maps with their scenarios; without one, maps are generated.
    #[arg(value_parser = existing_folder)]
    map_dir: Option<PathBuf>,
    /// A `.scen` trace of edits and queries, with its patches beside it; without one, a trace is generated.
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Runs only the benchmarks whose name, such as `maps::blobs`, holds this text.
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// Seeds all that is generated.
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// The number of queries on each map.
    #[arg(long, default_value = "200")]
    queries: NonZeroU32,
    /// Where to write the chart, in place of `target/bench/chart.svg`.
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Links with fat LTO, as packages are.
    #[arg(long)]
    dist: bool,
}

pub fn run(workspace: &Workspace, arguments: &Arguments) -> Result<()> {
    let Arguments { map_dir, trace, only, seed, queries, chart, dist } = arguments;
    let engine = engine::prepare(workspace, Profile::dist_if(*dist), engine::OLDEST_FOR_TOOLS)?;
    let mut command = engine.script(&workspace.project(), "benchmarks/harness/run_suites.gd");
    command.args([format!("--seed={seed}"), format!("--queries={queries}")]);
    command.args(map_dir.as_ref().map(|folder| format!("--maps={}", folder.display())));
    for (name, file) in [("trace", trace), ("chart", chart)] {
        if let Some(file) = file {
            command.arg(format!("--{name}={}", absolute(file)?.display()));
        }
    }
    let output = workspace.shell.create_dir(workspace.target.join("bench"))?;
    command.arg(format!("--output={}", output.display()));
    command.args(only.as_ref().map(|name| format!("--only={name}")));
    run_until_fault(command, LIMIT)
}
