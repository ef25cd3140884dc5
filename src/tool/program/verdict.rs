//! From a run to a verdict.

use std::sync::atomic::Ordering::Relaxed;

use super::{Flavour, Program, answer, crash, sanitizer};
use crate::harness::case::Case;
use crate::harness::report::grouped;
use crate::harness::subject::{Crash, Failure, Verdict};
use crate::tool::process::{End, Run, Stop};
use crate::tool::text::{self, pattern};

/// More than this on standard error is no error message.
const MUCH_ON_STDERR: u64 = 50_000;
/// No check ends a program with this signal. The system does, when it is short of memory.
const SIGKILL: i32 = 9;

/// How much a program may print on a game before it is cut off, with its answer unknown.
///
/// Printing the board every second is a common way to debug, and would take the largest games
/// far past the time limit. On the others only an endless loop prints without end.
pub fn output_allowance(case: &Case, seconds: u32) -> u64 {
    let cells_printed = u64::from(case.size()).pow(2) * u64::from(seconds);
    if cells_printed > 200_000 || seconds > 1_000 { 4 << 20 } else { u64::MAX }
}

impl Program {
    pub(super) fn verdict(&self, run: &Run, expected: u32) -> Option<Failure> {
        self.runs[usize::from(!run.succeeded())].fetch_add(1, Relaxed);
        let (stdout, stderr) = (run.stdout.text(), run.stderr.text());
        let failure = |verdict| Failure::new(verdict, expected, text::clipped(&stdout));
        if self
            .build
            .as_ref()
            .is_some_and(|build| matches!(build.flavour, Flavour::Sanitized | Flavour::Memcheck))
        {
            // Valgrind dies by itself of an instruction that it does not know.
            let is_sanitized = self.build.as_ref().is_some_and(|build| build.flavour == Flavour::Sanitized);
            let died = is_sanitized
                && matches!(run.end, End::Crashed(signal) if signal != SIGKILL)
                && sanitizer::fatal_error(&stderr).is_none();
            let hit = sanitizer::hit(&stderr)
                .or(died.then(|| sanitizer::SILENT_STOP.into()))
                .filter(|_| !run.succeeded())?;
            let kind = pattern!(r"-?(0x)?[0-9a-f]*\d[0-9a-f]*").replace_all(&hit, "").into_owned();
            let failure = failure(Verdict::UndefinedBehaviour).of_kind(kind).crashing(crash::kind(&hit));
            return Some(failure.because(text::clipped(&hit) + &self.place(&stderr)));
        }
        let time = humantime::format_duration(self.limits.time);
        let too_large = || {
            failure(Verdict::MemoryLimit)
                .because(format!("it uses more than {} MB of memory", self.limits.memory >> 20))
        };
        let too_slow = |how: String| {
            let prints = (run.stderr.total() > MUCH_ON_STDERR).then(|| {
                let bytes = grouped(run.stderr.total());
                format!("\nIn that time it wrote {bytes} bytes to standard error. Such prints take time too: remove them.")
            });
            failure(Verdict::Timeout).because(how + &prints.unwrap_or_default())
        };
        Some(match run.end {
            End::Exited(0) => return self.judge_output(&stdout, expected),
            End::Stopped(Stop::Interrupted) => return None,
            End::Stopped(Stop::Output) => {
                failure(Verdict::ExtraOutput).because("it prints far more than the answer")
            }
            End::Stopped(Stop::Cpu) => too_slow(format!("it is still running after {time} of CPU time")),
            End::Stopped(Stop::Idle) => {
                too_slow(format!("it sleeps or waits far beyond the limit of {time}"))
            }
            End::Stopped(Stop::Memory) => too_large(),
            _ if pattern!(r"OutOfMemoryError|heap out of memory").is_match(&stderr) => too_large(),
            end => {
                let (kind, crash, cause) = match crash::exception(&stderr) {
                    Some(found) => (found.name, crash::kind(&found.message), found.message),
                    None => {
                        let cause = text::last_words(&stderr)
                            .map_or(end.to_string(), |words| format!("{end}: {words}"));
                        let is_too_deep = crash::kind(&format!("{end} {stderr}")) == Crash::TooDeep;
                        (
                            end.to_string(),
                            if is_too_deep { Crash::TooDeep } else { Crash::Unexplained },
                            cause,
                        )
                    }
                };
                failure(Verdict::RuntimeError)
                    .of_kind(kind)
                    .crashing(crash)
                    .because(cause + &self.place(&stderr))
            }
        })
    }

    /// What a sanitized program reports on `case`, and where.
    pub fn sanitizers_report(&self, case: &Case) -> Option<String> {
        let stderr = self.run_once(&case.to_string()).ok()?.stderr.text();
        let place = self.place(&stderr);
        let cause = sanitizer::hit(&stderr)
            .filter(|hit| hit != sanitizer::SILENT_STOP)
            .or_else(|| sanitizer::fatal_error(&stderr).filter(|_| !place.is_empty()))?;
        Some(text::clipped(&cause) + &place)
    }

    fn place(&self, stderr: &str) -> String {
        self.draft().and_then(|draft| crash::place(stderr, draft)).unwrap_or_default()
    }

    fn judge_output(&self, stdout: &str, expected: u32) -> Option<Failure> {
        let (printed, right) = (stdout.trim(), expected.to_string());
        if printed == right {
            return None;
        }
        let failure = |verdict, actual| Failure::new(verdict, expected, text::clipped(actual));
        let plain = text::plain(printed);
        let sole = answer::sole_bare_number(&plain).filter(|&number| number == right);
        Some(match sole.or_else(|| self.reading.find(&plain)) {
            Some(answer) if answer == right => failure(Verdict::ExtraOutput, printed)
                .because("the answer is right, but the judge accepts nothing else beside it"),
            Some(answer) if answer != plain => failure(Verdict::WrongAnswer, answer)
                .because(format!("it prints other things too: {}", text::clipped(printed))),
            None if printed.is_empty() => failure(Verdict::WrongAnswer, "").because("it prints nothing"),
            _ => failure(Verdict::WrongAnswer, printed),
        })
    }
}
