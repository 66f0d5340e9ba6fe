//! Judges an engine run by what it prints: script errors and leaks leave its exit code at 0.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::process;

/// Prints the engine's output and hands each line to `on_line`, with whether it reports a fault.
/// Fails on an unexpected error, a leak, a crash or a time-out.
pub fn run_strictly(
    command: Command,
    limit: Duration,
    mut on_line: impl FnMut(&str, bool) -> Result<()>,
) -> Result<()> {
    let mut first_fault = None;
    // What came since `TestCase.expect_error` opened its mark.
    let mut expected: Option<Vec<String>> = None;
    let ending = process::watch(command, limit, |line| {
        match (line, &mut expected) {
            ("<expected>", _) => expected = Some(Vec::new()),
            ("</expected>", _) => expected = None,
            (_, Some(hidden)) if !is_panic(line) => hidden.push(line.to_owned()),
            _ => {
                println!("{line}");
                if is_fault(line) {
                    first_fault.get_or_insert_with(|| line.to_owned());
                }
                on_line(line, is_fault(line))?;
            }
        }
        Ok(())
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
