//! The flags and options for the sanitizers and valgrind, which `build` applies, and the parsing of their reports,
//! which `judge` uses.

use snakediff::internal::CrashKind;

use super::language::CommandParts;
use crate::process::Launch;
use crate::text::{clipped, pattern};
use crate::words::Undefined;

/// The name and text of the header that turns on the C++ standard library's own checks.
pub const LIBRARY_CHECKS: (&str, &str) =
    ("library_checks.h", include_str!("helpers/library_checks.h"));
/// The compiler's flags for `BuildKind::Sanitized`.
pub const FLAGS: CommandParts =
    &["-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all -include library_checks.h"];
/// The compiler's flags for `BuildKind::Checked`. These checks stop the program with a trap, so they need no runtime
/// library and cost next to nothing.
pub const TRAP_FLAGS: CommandParts = &[
    "-O0 -fsanitize=bounds,null,return -fsanitize-undefined-trap-on-error -include library_checks.h",
];
/// The compiler's flags for `BuildKind::Memcheck`. Older versions of valgrind cannot read a DWARF newer than 4.
pub const DEBUG_FLAGS: CommandParts = &["-O0 -gdwarf-4"];

/// Wraps `launch` in valgrind, which stops the program at its first error.
pub fn under_valgrind(mut launch: Launch) -> Launch {
    let words = "valgrind -q --vgdb=no --error-exitcode=99 --exit-on-first-error=yes --read-inline-info=no --main-stacksize=117440512";
    launch.words.splice(..0, words.split(' ').map(Into::into));
    launch
}

/// Adds the sanitizers' options to `launch`. Warm runs only steer the search, so they skip the slow look-up of lines.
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

/// Whether `stderr` shows that the sanitizers or valgrind do not work on this machine.
pub fn cannot_start(stderr: &str) -> bool {
    pattern!(r"(?m)Shadow memory|ReserveShadowMemory|runtime does not come first|loading shared libraries|^valgrind: ").is_match(stderr)
}

/// The undefined behaviour that `stderr` reports, if any.
pub fn undefined_behaviour(stderr: &str) -> Option<Undefined> {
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

/// The signature of `hit`, and its kind of crash. The signature leaves out numbers, so that it stays the same while the
/// case is shrunk.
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

/// The name of the error with which the address sanitizer ended the program, such as `heap-buffer-overflow`.
pub fn fatal_error(stderr: &str) -> Option<String> {
    Some(
        pattern!(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)").captures(stderr)?[1]
            .to_owned(),
    )
}
