#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| hivetune::fuzzing::template(text));
