//! Hands libFuzzer's inputs to [`beeline_fuzz::grid::check`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| beeline_fuzz::grid::check(input));
