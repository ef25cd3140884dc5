//! Tests the shrinker. For each case, it finds a catalogued mistake that fails on the case, and shrinks the case. The
//! result must be valid, be no larger, and fail in the same way.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakediff::internal::shrinks_soundly;
use snakediff::{Case, fuzz};

fuzz_target!(|case: Case| fuzz::property(&case, shrinks_soundly));
