//! Checks that every published scenario gives its published length, by legal steps.
//!
//! The argument is a folder that holds `movingai/` (maps with scenarios) and `dynamic/` (edit traces).

use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::Arc;

use beeline_core::routing::find_route;
use beeline_core::search::Options;
use beeline_tests::oracle::Oracle;
use beeline_tests::published::{
    Event, Outcome, Script, read_scenarios, read_trace, scenario_files,
};

fn main() -> Outcome<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: scenarios FOLDER")?);
    let (mut passed, mut failed) = (0, 0);
    for (subfolder, read) in [("movingai", read_scenarios as fn(&_) -> _), ("dynamic", read_trace)]
    {
        for file in scenario_files(&folder.join(subfolder))? {
            let (right, wrong) = play(read(&file)?);
            println!(
                "{}: {right} right, {wrong} wrong",
                file.file_name().unwrap_or_default().display()
            );
            (passed, failed) = (passed + right, failed + wrong);
        }
    }
    println!("scenarios: {passed} passed, {failed} failed");
    if failed > 0 { Err("some scenarios failed".into()) } else { Ok(()) }
}

/// The number of queries answered right, and wrong.
fn play(Script { mut model, events }: Script) -> (usize, usize) {
    let options = Arc::new(Options::default());
    let (mut right, mut wrong) = (0, 0);
    for turn in events.chunk_by(|a, b| discriminant(a) == discriminant(b)) {
        for event in turn {
            if let Event::Edit(edit) = event {
                model.apply(edit);
            }
        }
        let oracle = Oracle::new(&model, &options, &[], &[]);
        for event in turn {
            let &Event::Query(start, goal, length) = event else { break };
            let route = find_route(&model.grid, start, goal, &options);
            let cells: Vec<_> = route.cells().collect();
            let walked = oracle.costs_along(&cells).and_then(|costs| costs.last().copied());
            // The published lengths have about six digits.
            let is_right = |cost: f64| (cost - length).abs() <= 0.0051 + 1e-5 * length;
            let has_ends = cells.first() == Some(&start) && cells.last() == Some(&goal);
            if has_ends && walked.is_some_and(is_right) && is_right(route.cost()) {
                right += 1;
            } else {
                wrong += 1;
                println!(
                    "{start} to {goal}: published {length}, got {} and walked {walked:?}",
                    route.cost()
                );
            }
        }
    }
    (right, wrong)
}
