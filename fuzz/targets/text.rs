//! Hands libFuzzer's inputs to [`beeline_fuzz::text::check`].

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| beeline_fuzz::text::check(input));
