//! Builds, runs, tests and measures Beeline.

fn main() {}
