//! Building for and running under the sanitizers and valgrind, and reading their reports.

use snakediff::internal::CrashKind;

use super::language::CommandParts;
use crate::process::Launch;
use crate::text::{clipped, pattern};
use crate::words::Undefined;

pub const LIBRARY_CHECKS: (&str, &str) =
    ("library_checks.h", include_str!("helpers/library_checks.h"));
pub const FLAGS: CommandParts =
    &["-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all -include library_checks.h"];
/// These checks stop the program by a trap, and so need no library and cost next to nothing.
pub const TRAP_FLAGS: CommandParts = &[
    "-O0 -fsanitize=bounds,null,return -fsanitize-undefined-trap-on-error -include library_checks.h",
];
/// Older versions of valgrind cannot read a newer DWARF.
pub const DEBUG_FLAGS: CommandParts = &["-O0 -gdwarf-4"];

pub fn under_valgrind(mut launch: Launch) -> Launch {
    let words = "valgrind -q --vgdb=no --error-exitcode=99 --exit-on-first-error=yes --read-inline-info=no --main-stacksize=117440512";
    launch.words.splice(..0, words.split(' ').map(Into::into));
    launch
}

/// Warm runs only steer the search, so they skip the slow look-up of line numbers.
pub fn configured(mut launch: Launch, warm: bool) -> Launch {
    let options = format!(
        "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:print_stacktrace=1:color=never:symbolize={}",
        u8::from(!warm)
    );
    launch
        .environment
        .extend(["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name, options.clone().into())));
    // Older sanitizers crash by themselves under the wide address randomisation of newer kernels.
    Launch {
        fixed_addresses: true,
        ..launch
    }
}

/// Whether `stderr` tells that the sanitizers or valgrind do not work on this machine.
pub fn cannot_start(stderr: &str) -> bool {
    pattern!(r"(?m)Shadow memory|ReserveShadowMemory|runtime does not come first|loading shared libraries|^valgrind: ").is_match(stderr)
}

/// The undefined behaviour that `stderr` reports.
pub fn hit(stderr: &str) -> Option<Undefined> {
    if let Some(found) = pattern!(r":\d+:\d+: runtime error: (.*)").captures(stderr) {
        return Some(Undefined::Reported(clipped(&found[1])));
    }
    if let Some(found) =
        pattern!(r"std::(?:__cxx11::)?(\w+)<[^\n(]*>::([^\n(:]+)\(.*Assertion '(.*)' failed")
            .captures(stderr)
    {
        return Some(Undefined::MethodRequires(
            format!("std::{}::{}", &found[1], &found[2]),
            clipped(&found[3]),
        ));
    }
    if let Some(found) = pattern!(r"c\+\+/.*Assertion '(.*)' failed").captures(stderr) {
        return Some(Undefined::LibraryRequires(clipped(&found[1])));
    }
    if let Some(found) =
        pattern!(r"c\+\+/v1/.*(?:_LIBCPP_ASSERT|assertion) .* failed[.:] (.*)").captures(stderr)
    {
        return Some(Undefined::LibraryRefuses(clipped(&found[1])));
    }
    if pattern!(r"(?m)^==\d+== (Conditional jump or move depends on|Use of) uninitialised")
        .is_match(stderr)
    {
        return Some(Undefined::Uninitialised);
    }
    if pattern!(r"(?m)^==\d+== Invalid (read|write|free)").is_match(stderr)
        && !stderr.contains("Stack overflow")
    {
        return Some(Undefined::ForeignMemory);
    }
    match fatal_error(stderr)?.as_str() {
        // The stack or the heap ran out, which the sanitizer's own overhead can cause.
        "stack-overflow" | "out" | "allocator" | "requested" => None,
        "ABRT" | "ILL" | "TRAP" => Some(Undefined::SilentStop),
        error => Some(Undefined::Reported(error.into())),
    }
}

/// What stays the same of a hit while its case is shrunk, and what kind of crash it is.
pub fn kind(hit: &Undefined) -> (String, CrashKind) {
    let crash = match hit {
        Undefined::Reported(report) => super::crash::kind(report),
        Undefined::MethodRequires(..)
        | Undefined::LibraryRequires(_)
        | Undefined::LibraryRefuses(_) => CrashKind::BadLookup,
        _ => CrashKind::Other,
    };
    let number = pattern!(r"-?(0x)?[0-9a-f]*\d[0-9a-f]*");
    (
        number.replace_all(&format!("{hit:?}"), "").into_owned(),
        crash,
    )
}

/// The name of whatever made the address sanitizer end the program.
pub fn fatal_error(stderr: &str) -> Option<String> {
    Some(
        pattern!(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)").captures(stderr)?[1]
            .to_owned(),
    )
}
