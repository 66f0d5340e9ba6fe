//! Tries the zip as a user would: in a new project outside the checkout, then exported.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::engine::{self, Engine, run_strictly};
use crate::hostile;
use crate::package::Game;
use crate::tally::Tally;
use crate::workspace::Workspace;

const EXPECTED_LINE: &str = "cost 6 by [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]";
const LIMIT: Duration = Duration::from_mins(1);

pub fn check(workspace: &Workspace, engine: &Engine, tally: &mut Tally) {
    check_game("in a new project", tally, || Game::in_new_project(workspace, engine));
    let place = "in an exported game";
    match engine::find_exporter(&workspace.shell, engine).transpose() {
        Some(exporter) => check_game(place, tally, || Game::exported(workspace, &exporter?)),
        None => {
            println!("\n== the zip, {place}\nSkipped: name a release template in GODOT4_TEMPLATE.");
        }
    }
}

fn check_game(place: &str, tally: &mut Tally, make: impl FnOnce() -> Result<Game>) {
    let mut game = None;
    tally.step(&format!("the zip, {place}"), || expect_route(game.insert(make()?).command()));
    if let Some(game) = game {
        let name = format!("hostile use, {place}");
        tally.step(&name, || hostile::check(&game, &hostile::Arguments::QUICK));
    }
}

fn expect_route(game: Command) -> Result<()> {
    let mut found = false;
    run_strictly(game, LIMIT, |line| found |= line == EXPECTED_LINE)?;
    ensure!(found, "the game never printed `{EXPECTED_LINE}`");
    Ok(())
}
