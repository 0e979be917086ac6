#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| foldlab_fuzz::settings::try_input(input));
