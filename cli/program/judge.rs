//! From a run to a verdict.

use snakediff::Case;
use snakediff::internal::{CrashKind, FailureKind};

use super::details::{RunFailure, WithSymptom};
use super::{BuildKind, PROBE, Program, answer, crash, sanitizer};
use crate::process::{End, Run, Stop};
use crate::text::{self, pattern};
use crate::words::{Count, Message, Symptom, Undefined};

/// A program that has printed this many bytes has lost time by it.
const MUCH_OUTPUT: u64 = 50_000;
/// No check ends a program with this signal. The system does, when it is short of memory.
const SIGKILL: i32 = 9;

/// `failure`, with the exception that ended the run, or else with how it ended and its last words.
fn crashed(failure: RunFailure, end: End, stderr: &str) -> RunFailure {
    if let Some(found) = crash::exception(stderr) {
        return failure
            .with_signature(found.name)
            .with_crash(crash::kind(&found.message))
            .with_symptom(Message::quoting(found.message));
    }
    let is_too_deep = end.is_stack_overflow() || crash::kind(stderr) == CrashKind::TooDeep;
    let words = [end.words()]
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
    pub(super) fn judge_run(&self, run: &Run, expected: u32) -> Option<RunFailure> {
        self.statistics.count(run);
        let (stdout, stderr) = (run.stdout.text(), run.stderr.text());
        let failure = |kind| RunFailure::new(kind, expected, text::clipped(&stdout));
        if let Some(build_kind @ (BuildKind::Sanitized | BuildKind::Memcheck)) = self.build_kind() {
            if run.succeeded() {
                return None;
            }
            // Valgrind dies by itself of an instruction that it does not know.
            let died = build_kind == BuildKind::Sanitized
                && matches!(run.end, End::Crashed(signal) if signal != SIGKILL)
                && sanitizer::fatal_error(&stderr).is_none();
            let hit = sanitizer::hit(&stderr).or(died.then_some(Undefined::SilentStop))?;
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

    /// How a run went, in a few words: its exception and line, or else how it ended or what it printed.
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

    /// What a program that runs under the sanitizers or valgrind reports on `case`, and where.
    pub fn undefined_behaviour_on(&self, case: &Case) -> Option<Message> {
        let stderr = self.run_once(&case.to_string()).ok()?.stderr.text();
        let place = crash::place(&stderr, self.prepared()?).map(|(_, quotation)| quotation);
        let cause = sanitizer::hit(&stderr)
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

    fn located(&self, mut failure: RunFailure, stderr: &str) -> RunFailure {
        (failure.details.line, failure.details.remark) = self
            .prepared()
            .and_then(|prepared| crash::place(stderr, prepared))
            .unzip();
        failure
    }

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
