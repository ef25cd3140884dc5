//! From a run to a verdict.

use snakediff::Case;
use snakediff::internal::{Crash, Failure, Verdict};

use super::{Flavour, PROBE, Program, answer, crash, sanitizer};
use crate::process::{End, Run, Stop};
use crate::text::{self, pattern};
use crate::words::{Count, Message, Symptom, Undefined};

/// A program that has printed this many bytes has lost time by it.
const MUCH_OUTPUT: u64 = 50_000;
/// No check ends a program with this signal. The system does, when it is short of memory.
const SIGKILL: i32 = 9;

/// `failure`, with the exception that ended the run, or else with how it ended and its last words.
fn crashed(failure: Failure, end: End, stderr: &str) -> Failure {
    if let Some(found) = crash::exception(stderr) {
        return failure
            .of_kind(found.name)
            .crashing(crash::kind(&found.message))
            .because(Message::quoting(found.message));
    }
    let is_too_deep = end.is_stack_overflow() || crash::kind(stderr) == Crash::TooDeep;
    let words = [end.words()]
        .into_iter()
        .chain(text::last_words(stderr).map(Message::quoting));
    failure
        .of_kind(format!("{end:?}"))
        .crashing(if is_too_deep {
            Crash::TooDeep
        } else {
            Crash::Unexplained
        })
        .because(Message::joined(": ", words))
}

impl Program {
    pub(super) fn verdict(&self, run: &Run, expected: u32) -> Option<Failure> {
        self.statistics.count(run);
        let (stdout, stderr) = (run.stdout.text(), run.stderr.text());
        let failure = |verdict| Failure::new(verdict, expected, text::clipped(&stdout));
        if let Some(flavour @ (Flavour::Sanitized | Flavour::Memcheck)) = self.flavour() {
            if run.succeeded() {
                return None;
            }
            // Valgrind dies by itself of an instruction that it does not know.
            let died = flavour == Flavour::Sanitized
                && matches!(run.end, End::Crashed(signal) if signal != SIGKILL)
                && sanitizer::fatal_error(&stderr).is_none();
            let hit = sanitizer::hit(&stderr).or(died.then_some(Undefined::SilentStop))?;
            let (kind, crash) = sanitizer::kind(&hit);
            return Some(
                self.located(
                    failure(Verdict::UndefinedBehaviour)
                        .of_kind(kind)
                        .crashing(crash)
                        .because(hit),
                    &stderr,
                ),
            );
        }
        let time = || humantime::format_duration(self.limits.time).to_string();
        let too_large = || {
            failure(Verdict::MemoryLimit).because(Symptom::TooMuchMemory(self.limits.memory >> 20))
        };
        let too_slow = |how: Symptom| {
            let remark = match [run.stdout.total(), run.stderr.total()] {
                [bytes, _] if bytes > MUCH_OUTPUT => Some(Symptom::MuchOutput(Count(bytes)).into()),
                [_, bytes] if bytes > MUCH_OUTPUT => Some(Symptom::SlowPrints(Count(bytes)).into()),
                _ => None,
            };
            Failure {
                remark,
                ..failure(Verdict::Timeout).because(how)
            }
        };
        Some(match run.end {
            End::Exited(0) => return self.judge_output(&stdout, expected),
            End::Stopped(Stop::Interrupted) => return None,
            End::Stopped(Stop::Output) => Failure {
                is_unchecked: true,
                ..failure(Verdict::ExtraOutput).because(Symptom::Floods)
            },
            End::Stopped(Stop::Cpu) => too_slow(Symptom::StillRunning(time())),
            End::Stopped(Stop::Idle) => too_slow(Symptom::Waiting(time())),
            End::Stopped(Stop::Memory) => too_large(),
            _ if pattern!(r"OutOfMemoryError|heap out of memory").is_match(&stderr) => too_large(),
            end => self.located(
                crashed(failure(Verdict::RuntimeError), end, &stderr),
                &stderr,
            ),
        })
    }

    pub(super) fn failure_on_probe(&self) -> Option<Failure> {
        self.verdict(&self.probe, PROBE.1.parse().ok()?)
    }

    /// How a run went, in a few words: its exception and line, or else how it ended or what it printed.
    pub fn describe(&self, run: &Run) -> Message {
        if run.succeeded() {
            return Symptom::Prints(text::clipped(&run.stdout.text())).into();
        }
        let stderr = run.stderr.text();
        let crash = crashed(Failure::new(Verdict::RuntimeError, 0, ""), run.end, &stderr);
        let Failure { detail, remark, .. } = self.located(crash, &stderr);
        Message::joined(" ", detail.into_iter().chain(remark))
    }

    /// What a program that runs under the sanitizers or valgrind reports on `case`, and where.
    pub fn undefined_behaviour_on(&self, case: &Case) -> Option<Message> {
        let stderr = self.run_once(&case.to_string()).ok()?.stderr.text();
        let place = crash::place(&stderr, self.draft()?).map(|(_, quotation)| quotation);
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

    fn located(&self, failure: Failure, stderr: &str) -> Failure {
        let (line, remark) = self
            .draft()
            .and_then(|draft| crash::place(stderr, draft))
            .unzip();
        Failure {
            line,
            remark,
            ..failure
        }
    }

    fn judge_output(&self, stdout: &str, expected: u32) -> Option<Failure> {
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
                Failure::new(Verdict::ExtraOutput, expected, text::clipped(&shown)).because(symptom)
            });
        }
        let failure = |verdict, actual| Failure::new(verdict, expected, text::clipped(actual));
        let plain = text::plain(printed);
        let sole = answer::sole_bare_number(&plain).filter(|&number| number == right);
        Some(match sole.or_else(|| self.reading.find(&plain)) {
            Some(answer) if answer == right => {
                failure(Verdict::ExtraOutput, printed).because(Symptom::RightAmongPrints)
            }
            Some(answer) if answer != plain => failure(Verdict::WrongAnswer, answer)
                .because(Symptom::WrongAmongPrints(text::clipped(printed))),
            None if printed.is_empty() => {
                failure(Verdict::WrongAnswer, "").because(Symptom::Silent)
            }
            _ => failure(Verdict::WrongAnswer, printed),
        })
    }
}
