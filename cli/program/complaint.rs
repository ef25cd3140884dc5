//! Explains in a sentence why a file does not compile, for a few causes that the compiler's complaint leaves unclear.
//! `build` puts the sentence before the complaint. It also asks here whether a complaint is the linker's.

use super::prepare::PreparedSource;
use crate::text::pattern;
use crate::words::{Message, StartupProblem};

/// The cause of `complaint`, if it is pasted line numbers, a name that the standard library uses, or a missing `main`.
pub fn cause(prepared: &PreparedSource, complaint: &str) -> Option<Message> {
    let clash = pattern!(
        r"['‘](?:[^'’\n]*[ *&])?(\w+)(?: ?\[[^'’\n]*)?['’] (?:redeclared )?as different kind|reference to ['‘](\w+)['’] is ambiguous"
    );
    if has_line_numbers(&prepared.source.text) {
        Some(StartupProblem::LineNumbers.into())
    } else if let Some(found) = clash.captures(complaint)
        && pattern!(r"include[/\\].*\.(h|tcc)|std::").is_match(complaint)
    {
        let name = found.get(1).or(found.get(2))?.as_str();
        Some(StartupProblem::NameTaken(name.into()).into())
    } else if pattern!(
        r#"undefined (reference to|symbol:) .?(main|WinMain)\b|"_main", referenced|`main` function not found"#
    )
    .is_match(complaint)
    {
        let uncalled = prepared.uncalled_function().into_iter().flat_map(never_called);
        Some(Message::joined(" ", [StartupProblem::NoMain].into_iter().chain(uncalled)))
    } else {
        None
    }
}

/// The sentences which say that nothing calls `function`, and that the judge will not call it either.
pub fn never_called(function: String) -> [StartupProblem; 2] {
    [
        StartupProblem::NeverCalled(function),
        StartupProblem::JudgeCallsNothing,
    ]
}

/// Whether `text` was pasted with its line numbers: five non-blank lines in a row start with consecutive numbers.
fn has_line_numbers(text: &str) -> bool {
    let number = |line: &str| {
        pattern!(r"^\s*(\d{1,4})(?:[^\d,]|$)").captures(line)?[1]
            .parse::<u32>()
            .ok()
    };
    let numbers: Vec<_> = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(number)
        .collect();
    numbers.windows(5).any(|five| {
        five.iter()
            .zip(0..)
            .all(|(&number, at)| number.is_some() && number == five[0].map(|first| first + at))
    })
}

/// Whether the build failed while it was being linked. A complaint quotes the source, so a bare `ld` proves nothing.
pub fn is_from_the_linker(complaint: &str) -> bool {
    pattern!(r"\bld(\.\w+)?:|collect2|linker|linking|fork_server").is_match(complaint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ld_in_the_quoted_source_is_not_the_linker() {
        for complaint in [
            "/usr/bin/ld: cannot find -lstdc++",
            "ld.exe: unrecognized option '--stack'",
            "collect2: fatal error: ld terminated with signal 9",
            "clang: error: linker command failed with exit code 1",
        ] {
            assert!(is_from_the_linker(complaint), "{complaint}");
        }
        for complaint in [
            "a.cpp:2:1: error: stray '\\302' in program\n 2 | typedef long double ld;",
            "a.c:9:5: error: expected ';'\n 9 | printf(\"%ld\", t)",
        ] {
            assert!(!is_from_the_linker(complaint), "{complaint}");
        }
    }
}
