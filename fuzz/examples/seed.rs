//! Writes each target's seeds into its own folder below the folder that is given.

use std::path::PathBuf;
use std::{env, fs, io};

use beeline_fuzz::{grid, text, waypoints};

fn main() -> io::Result<()> {
    let corpus = PathBuf::from(env::args_os().nth(1).ok_or(io::ErrorKind::InvalidInput)?);
    let seeds: [(_, Vec<_>); 3] = [
        ("grid", grid::seeds().collect()),
        ("text", text::seeds().collect()),
        ("waypoints", waypoints::seeds().collect()),
    ];
    for (target, inputs) in seeds {
        fs::create_dir_all(corpus.join(target))?;
        for (number, input) in inputs.iter().enumerate() {
            fs::write(corpus.join(target).join(format!("seed-{number}")), input)?;
        }
    }
    Ok(())
}
