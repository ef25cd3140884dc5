//! The shrinker, on any case and a catalogued mistake that fails on it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::internal::shrinks_soundly;
use snakediff::{Case, fuzz};

fuzz_target!(|case: Case| fuzz::property(&case, shrinks_soundly));
