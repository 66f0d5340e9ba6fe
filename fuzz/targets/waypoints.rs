//! Hands libFuzzer's inputs to [`beeline_fuzz::waypoints::check`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| beeline_fuzz::waypoints::check(input));
