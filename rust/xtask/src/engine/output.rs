//! Judges an engine run by what it prints: script errors and leaks leave its exit code at 0.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::process;

const CHORE_LIMIT: Duration = Duration::from_mins(5);
/// Long enough for an error's backtrace to be printed.
const TIME_AFTER_FAULT: Duration = Duration::from_millis(500);

/// Prints the engine's output and hands each line to `on_line`.
/// Fails on an unexpected error, a leak, a crash or a time-out.
pub fn run_strictly(command: Command, limit: Duration, on_line: impl FnMut(&str)) -> Result<()> {
    run(command, limit, limit, on_line)
}

/// As [`run_strictly`], for scripts that an error leaves hanging: the first fault ends the run.
pub fn run_until_fault(command: Command, limit: Duration) -> Result<()> {
    run(command, limit, TIME_AFTER_FAULT, |_| ())
}

/// For the editor's own chores, whose progress is of interest only if they fail.
pub fn run_quietly(command: Command) -> Result<()> {
    let mut log = Vec::new();
    process::watch(command, CHORE_LIMIT, |line, _| log.push(line.to_owned()))
        .inspect_err(|_| println!("{}", log.join("\n")))
}

fn run(
    command: Command,
    limit: Duration,
    time_after_fault: Duration,
    mut on_line: impl FnMut(&str),
) -> Result<()> {
    let mut first_fault = None;
    // What came since `TestCase.expect_error` opened its mark.
    let mut expected: Option<Vec<String>> = None;
    let ending = process::watch(command, limit, |line, deadline| match (line, &mut expected) {
        ("<expected>", _) => expected = Some(Vec::new()),
        ("</expected>", _) => expected = None,
        (_, Some(hidden)) if !is_panic(line) => hidden.push(line.to_owned()),
        _ => {
            println!("{line}");
            if is_fault(line) {
                first_fault.get_or_insert_with(|| line.to_owned());
                *deadline = (Instant::now() + time_after_fault).min(*deadline);
            }
            on_line(line);
        }
    });
    // A mark left open hides a crash.
    if let Some(hidden) = expected {
        println!("{}", hidden.join("\n"));
    }
    match first_fault {
        Some(line) => bail!("the engine printed `{line}`"),
        None => ending,
    }
}

fn is_fault(line: &str) -> bool {
    let errors = ["ERROR:", "SCRIPT ERROR:", "SHADER ERROR:", "USER ERROR:", "USER SCRIPT ERROR:"];
    errors.iter().any(|start| line.starts_with(start))
        || (line.starts_with("WARNING:") && line.contains("leaked"))
        || is_panic(line)
}

fn is_panic(line: &str) -> bool {
    line.contains("[panic") || line.contains("panicked at")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_and_leaks_are_faults_and_other_warnings_are_not() {
        assert!(is_fault("ERROR: 1 resources still in use at exit"));
        assert!(is_fault("SCRIPT ERROR: Parse Error: Variable \"x\" has no static type."));
        assert!(is_fault("WARNING: ObjectDB instances leaked at exit"));
        assert!(!is_fault("WARNING: Could not set V-Sync mode"));
        assert!(!is_fault("ok      test_grid.gd::test_nothing_is_leaked"));
    }
}
