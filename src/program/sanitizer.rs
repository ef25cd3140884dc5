//! Running under the sanitizers, and reading their reports.

use super::pattern;
use super::process::Launch;

/// Warm runs only steer the search, so they skip the slow look-up of line numbers.
pub fn configured(mut launch: Launch, warm: bool) -> Launch {
    let options =
        format!("detect_leaks=0:handle_abort=1:print_stacktrace=1:color=never:symbolize={}", u8::from(!warm));
    launch
        .environment
        .extend(["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name, Some(options.clone().into()))));
    // Older sanitizers crash by themselves under the wide address randomisation of newer kernels.
    Launch { fixed_addresses: true, ..launch }
}

/// The undefined behaviour that `stderr` reports.
pub fn hit(stderr: &str) -> Option<String> {
    if let Some(found) = pattern!(r":\d+:\d+: runtime error: (.*)").captures(stderr) {
        return Some(found[1].to_owned());
    }
    if let Some(found) =
        pattern!(r"std::(?:__cxx11::)?(\w+)<[^\n(]*>::([^\n(:]+)\(.*Assertion '(.*)' failed").captures(stderr)
    {
        return Some(format!("std::{}::{} requires {}", &found[1], &found[2], &found[3]));
    }
    if let Some(found) = pattern!(r"c\+\+/.*Assertion '(.*)' failed").captures(stderr) {
        return Some(format!("the standard library requires {}", &found[1]));
    }
    // An abort is the program's own, and the others come from the sanitizer's appetite.
    fatal_error(stderr).filter(|error| {
        !["ABRT", "stack-overflow", "out", "allocator", "requested"].contains(&error.as_str())
    })
}

/// The name of whatever made the address sanitizer end the program.
pub fn fatal_error(stderr: &str) -> Option<String> {
    Some(pattern!(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)").captures(stderr)?[1].to_owned())
}
