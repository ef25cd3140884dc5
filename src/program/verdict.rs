//! From a run to a verdict.

use super::build::Flavour;
use super::process::{End, Run, Stop};
use super::{Program, answer, crash, pattern, sanitizer, text};
use crate::case::Case;
use crate::subject::{Failure, Verdict};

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
        let (stdout, stderr) = (run.stdout.text(), run.stderr.text());
        let failure = |verdict| Failure::new(verdict, expected, text::clipped(&stdout));
        let place = || self.draft().and_then(|draft| crash::place(&stderr, draft)).unwrap_or_default();
        if self.flavour == Flavour::Sanitized {
            let hit = sanitizer::hit(&stderr).filter(|_| !run.succeeded())?;
            let kind = pattern!(r"-?(0x)?[0-9a-f]*\d[0-9a-f]*").replace_all(&hit, "").into_owned();
            return Some(
                failure(Verdict::UndefinedBehaviour).of_kind(kind).because(text::clipped(&hit) + &place()),
            );
        }
        let time = humantime::format_duration(self.limits.time);
        let too_large = || {
            failure(Verdict::MemoryLimit)
                .because(format!("it uses more than {} MB of memory", self.limits.memory >> 20))
        };
        Some(match run.end {
            End::Exited(0) => return self.judge_output(&stdout, expected),
            End::Stopped(Stop::Interrupted) => return None,
            End::Stopped(Stop::Output) => {
                failure(Verdict::ExtraOutput).because("it prints far more than the answer")
            }
            End::Stopped(Stop::Cpu) => {
                failure(Verdict::Timeout).because(format!("it is still running after {time} of CPU time"))
            }
            End::Stopped(Stop::Idle) => failure(Verdict::Timeout)
                .because(format!("it sleeps or waits far beyond the limit of {time}")),
            End::Stopped(Stop::Memory) => too_large(),
            _ if pattern!(r"OutOfMemoryError|heap out of memory").is_match(&stderr) => too_large(),
            end => {
                let (kind, cause) = crash::exception(&stderr).unwrap_or_else(|| {
                    let last_words = stderr.lines().rfind(|line| !line.trim().is_empty());
                    (
                        end.to_string(),
                        last_words.map_or(end.to_string(), |line| format!("{end}: {}", text::clipped(line))),
                    )
                });
                failure(Verdict::RuntimeError).of_kind(kind).because(cause + &place())
            }
        })
    }

    fn judge_output(&self, stdout: &str, expected: u32) -> Option<Failure> {
        let (printed, right) = (stdout.trim(), expected.to_string());
        if printed == right {
            return None;
        }
        let failure = |verdict, actual| Failure::new(verdict, expected, text::clipped(actual));
        let plain = text::printable(printed);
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
