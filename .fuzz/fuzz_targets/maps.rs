#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| polyturn_fuzz::maps(data));
