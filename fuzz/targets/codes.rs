#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| foldlab_fuzz::codes::try_input(input));
