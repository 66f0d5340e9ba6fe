//! Counts what passed and what failed, so that one failure hides no other.

use std::process::ExitCode;

use anyhow::{Result, ensure};

/// The tests that a runner reported.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub passed: usize,
    pub failed: usize,
}

impl Counts {
    /// Adds the figures of a line such as `test result: ok. 3 passed; 0 failed; ...`.
    pub fn read(&mut self, line: &str) {
        let Some(summary) = line.strip_prefix("test result:") else { return };
        let before = |word| summary.split_once(word)?.0.rsplit(' ').next()?.parse().ok();
        self.passed += before(" passed").unwrap_or(0);
        self.failed += before(" failed").unwrap_or(0);
    }
}

#[derive(Default)]
pub struct Tally {
    counts: Counts,
    failures: Vec<String>,
}

impl Tally {
    /// Runs a step that counts as one test.
    pub fn step(&mut self, name: &str, step: impl FnOnce() -> Result<()>) {
        self.suite(name, |counts| step().inspect(|()| counts.passed = 1));
    }

    /// Runs a step that counts its own tests. It fails if it ran none.
    pub fn suite(&mut self, name: &str, suite: impl FnOnce(&mut Counts) -> Result<()>) {
        println!("\n== {name}");
        let mut counts = Counts::default();
        let outcome = suite(&mut counts).and_then(|()| {
            ensure!(counts.failed == 0, "a test failed");
            ensure!(counts.passed > 0, "no test ran");
            Ok(())
        });
        if let Err(error) = outcome {
            counts.failed = counts.failed.max(1);
            self.failures.push(format!("FAILED  {name}: {error:#}"));
        }
        self.counts.passed += counts.passed;
        self.counts.failed += counts.failed;
    }

    /// Prints the failures and the closing line.
    pub fn finish(self) -> ExitCode {
        println!();
        for failure in &self.failures {
            println!("{failure}");
        }
        println!("{} passed, {} failed", self.counts.passed, self.counts.failed);
        if self.counts.failed > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adds_up_the_summaries_of_both_runners() {
        let mut counts = Counts::default();
        counts.read("test result: FAILED. 12 passed; 1 failed; 0 ignored");
        counts.read("test result: 3 passed; 2 failed");
        counts.read("somewhere else, 7 passed");
        assert_eq!(counts, Counts { passed: 15, failed: 3 });
    }

    #[test]
    fn a_suite_that_runs_no_test_fails() {
        let mut tally = Tally::default();
        tally.suite("empty", |_| Ok(()));
        assert_eq!(tally.counts, Counts { passed: 0, failed: 1 });
    }
}
