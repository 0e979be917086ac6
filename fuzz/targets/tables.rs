#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| foldlab_fuzz::tables::try_input(input));
