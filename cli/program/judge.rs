//! Judges one finished run of a program: it passed, or it failed in some way, with a symptom for the report. `runner`
//! calls this after each run.

use snakediff::Case;
use snakediff::internal::{CrashKind, FailureKind};

use super::details::{RunFailure, WithSymptom};
use super::{BuildKind, PROBE, Program, answer, crash, sanitizer};
use crate::process::{End, Run, Stop};
use crate::text::{self, pattern};
use crate::words::{Count, Message, Symptom, Undefined};

/// A timeout comes with a remark on slow printing if the run printed more than this many bytes on either stream.
const MUCH_OUTPUT: u64 = 50_000;
/// The system sends this signal when it is short of memory. No sanitizer check ends a program with it.
const SIGKILL: i32 = 9;

/// Adds the cause of a crash to `failure`: the exception in `stderr`, or else how the run ended and its last message.
fn crashed(failure: RunFailure, end: End, stderr: &str) -> RunFailure {
    if let Some(found) = crash::exception(stderr) {
        return failure
            .with_signature(found.name)
            .with_crash(crash::kind(&found.message))
            .with_symptom(Message::quoting(found.message));
    }
    let is_too_deep = end.is_stack_overflow() || crash::kind(stderr) == CrashKind::TooDeep;
    let words = [end.to_message()]
        .into_iter()
        .chain(text::last_words(stderr).map(Message::quoting));
    failure
        .with_signature(format!("{end:?}"))
        .with_crash(if is_too_deep {
            CrashKind::TooDeep
        } else {
            CrashKind::Unexplained
        })
        .with_symptom(Message::joined(": ", words))
}

impl Program {
    /// Judges `run`, whose right answer is `expected`. Returns `None` if it passed or was interrupted. Under the
    /// sanitizers or valgrind, only undefined behaviour counts as a failure.
    pub(super) fn judge_run(&self, run: &Run, expected: u32) -> Option<RunFailure> {
        self.statistics.count(run);
        let (stdout, stderr) = (run.stdout.text(), run.stderr.text());
        let failure = |kind| RunFailure::new(kind, expected, text::clipped(&stdout));
        if let Some(build_kind @ (BuildKind::Sanitized | BuildKind::Memcheck)) = self.build_kind() {
            if run.succeeded() {
                return None;
            }
            // A silent death counts only under the sanitizers: valgrind itself dies of an unknown instruction.
            let died = build_kind == BuildKind::Sanitized
                && matches!(run.end, End::Crashed(signal) if signal != SIGKILL)
                && sanitizer::fatal_error(&stderr).is_none();
            let hit =
                sanitizer::undefined_behaviour(&stderr).or(died.then_some(Undefined::SilentStop))?;
            let (kind, crash) = sanitizer::kind(&hit);
            let mut failure = failure(FailureKind::RuntimeError)
                .with_signature(kind)
                .with_crash(crash);
            failure.details.is_undefined_behaviour = true;
            failure.details.reads_uninitialised = hit == Undefined::Uninitialised;
            return Some(self.located(failure.with_symptom(hit), &stderr));
        }
        let time = || humantime::format_duration(self.limits.time).to_string();
        let too_large = || {
            failure(FailureKind::MemoryLimit)
                .with_symptom(Symptom::TooMuchMemory(self.limits.memory >> 20))
        };
        let too_slow = |how: Symptom| {
            let remark = match [run.stdout.total(), run.stderr.total()] {
                [bytes, _] if bytes > MUCH_OUTPUT => Some(Symptom::MuchOutput(Count(bytes)).into()),
                [_, bytes] if bytes > MUCH_OUTPUT => Some(Symptom::SlowPrints(Count(bytes)).into()),
                _ => None,
            };
            let mut failure = failure(FailureKind::Timeout).with_symptom(how);
            failure.details.remark = remark;
            failure
        };
        Some(match run.end {
            End::Exited(0) => return self.judge_output(&stdout, expected),
            End::Stopped(Stop::Interrupted) => return None,
            End::Stopped(Stop::Output) => RunFailure {
                is_unchecked: true,
                ..failure(FailureKind::Minor).with_symptom(Symptom::Floods)
            },
            End::Stopped(Stop::Cpu) => too_slow(Symptom::StillRunning(time())),
            End::Stopped(Stop::Idle) => too_slow(Symptom::Waiting(time())),
            End::Stopped(Stop::Memory) => too_large(),
            _ if pattern!(r"OutOfMemoryError|heap out of memory").is_match(&stderr) => too_large(),
            end => self.located(
                crashed(failure(FailureKind::RuntimeError), end, &stderr),
                &stderr,
            ),
        })
    }

    pub(super) fn failure_on_probe(&self) -> Option<RunFailure> {
        self.judge_run(&self.probe, PROBE.1.parse().ok()?)
    }

    /// Describes `run` in a few words: what it printed if it succeeded, or else its exception or ending, and the line.
    pub fn describe(&self, run: &Run) -> Message {
        if run.succeeded() {
            return Symptom::Prints(text::clipped(&run.stdout.text())).into();
        }
        let stderr = run.stderr.text();
        let crash = crashed(
            RunFailure::new(FailureKind::RuntimeError, 0, ""),
            run.end,
            &stderr,
        );
        let details = self.located(crash, &stderr).details;
        Message::joined(" ", details.symptom.into_iter().chain(details.remark))
    }

    /// Runs `case`, and returns what the sanitizers or valgrind report, and on which line. The program must have been
    /// built for one of them.
    pub fn undefined_behaviour_on(&self, case: &Case) -> Option<Message> {
        let stderr = self.run_once(&case.to_string()).ok()?.stderr.text();
        let place = crash::place(&stderr, self.prepared()?).map(|(_, quotation)| quotation);
        let cause = sanitizer::undefined_behaviour(&stderr)
            .filter(|hit| *hit != Undefined::SilentStop)
            .or_else(|| {
                sanitizer::fatal_error(&stderr)
                    .filter(|_| place.is_some())
                    .map(Undefined::Reported)
            })?;
        Some(Message::joined(
            " ",
            [cause.into()].into_iter().chain(place),
        ))
    }

    /// Adds to `failure` the line of source that `stderr` points to, if there is one.
    fn located(&self, mut failure: RunFailure, stderr: &str) -> RunFailure {
        (failure.details.line, failure.details.remark) = self
            .prepared()
            .and_then(|prepared| crash::place(stderr, prepared))
            .unzip();
        failure
    }

    /// Judges the output of a run that exited normally. A right answer after white space or among debug prints is a
    /// minor failure.
    fn judge_output(&self, stdout: &str, expected: u32) -> Option<RunFailure> {
        let (printed, right) = (stdout.trim(), expected.to_string());
        if printed == right {
            let before = &stdout[..stdout.len() - stdout.trim_start().len()];
            let symptom = if before.contains('\n') {
                Symptom::EmptyLineFirst
            } else {
                Symptom::SpaceFirst
            };
            let shown = before
                .replace('\r', "")
                .replace('\n', "⏎")
                .replace(char::is_whitespace, "␣")
                + printed;
            return (!before.is_empty()).then(|| {
                RunFailure::new(FailureKind::Minor, expected, text::clipped(&shown))
                    .with_symptom(symptom)
            });
        }
        let failure = |kind, actual| RunFailure::new(kind, expected, text::clipped(actual));
        let plain = text::plain(printed);
        let sole = answer::sole_bare_number(&plain).filter(|&number| number == right);
        Some(match sole.or_else(|| self.answer_position.find(&plain)) {
            Some(answer) if answer == right => {
                failure(FailureKind::Minor, printed).with_symptom(Symptom::RightAmongPrints)
            }
            Some(answer) if answer != plain => failure(FailureKind::WrongAnswer, answer)
                .with_symptom(Symptom::WrongAmongPrints(text::clipped(printed))),
            None if printed.is_empty() => {
                failure(FailureKind::WrongAnswer, "").with_symptom(Symptom::Silent)
            }
            _ => failure(FailureKind::WrongAnswer, printed),
        })
    }
}
