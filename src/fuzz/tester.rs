//! Judges the cases of a fuzz target or a cross-check under a watchdog, and turns a failure into its report.
//!
//! A search in `check` owns its list of cases. Here the caller brings them, perhaps one at a time, so a [`Tester`]
//! keeps what must last from one call to the next.

use std::io::Write;
use std::sync::Arc;

use super::target::FuzzTarget;
use crate::api::explain;
use crate::case::Case;
use crate::check::CheckResult;
use crate::generate::opens_games_in_a_row;
use crate::subject::{Finding, History, InProcess};
use crate::watchdog::{TIME_FOR_A_CALL, Watchdog};

/// Judges the cases of one fuzzing run or one test.
pub struct Tester {
    target: Arc<FuzzTarget>,
    history: History,
}

/// A failure, ready to be printed.
#[derive(Debug)]
pub struct CrashReport {
    pub report: String,
    /// False if the failure depends on earlier games that no saved input holds.
    pub is_replayable: bool,
}

impl Tester {
    /// Starts a watchdog, which prints the report of a hang or a death and then ends the process.
    pub fn new(target: FuzzTarget) -> Self {
        let (target, history) = (Arc::new(target), History::default());
        let watchdog = Watchdog::new(vec![history.heartbeat()], TIME_FOR_A_CALL);
        let watched_target = Arc::downgrade(&target);
        std::thread::spawn(move || {
            let stall = watchdog.wait_for_stall(|| watched_target.strong_count() == 0);
            if let (Some(stall), Some(target)) = (stall, watched_target.upgrade()) {
                let report = target.report(CheckResult::of_stall(stall, watchdog.cases()), None);
                // A test runner would capture `eprint!`, and show it only if the test came to an end.
                let _ = std::io::stderr().write_all(report.as_bytes());
                watchdog.end_process();
            }
        });
        Self { target, history }
    }

    /// Judges `cases` in order.
    ///
    /// # Errors
    /// The report of the first case that fails. That case has been shrunk and saved.
    pub fn test(
        &mut self,
        mut subject: InProcess<'_>,
        cases: impl Iterator<Item = Case>,
    ) -> Result<(), CrashReport> {
        let mut cases = cases.peekable();
        let opening = cases
            .peek()
            .filter(|first| opens_games_in_a_row(first))
            .cloned();
        subject.swap_history(&mut self.history);
        let Some(finding) = cases.find_map(|case| Finding::on(&mut subject, &case)) else {
            subject.swap_history(&mut self.history);
            return Ok(());
        };
        let cases = subject.heartbeat().cases();
        let result = CheckResult {
            cases,
            ..explain(subject, finding)
        };
        Err(CrashReport {
            is_replayable: opening.is_some() || !result.needs_other_games(),
            report: self.target.report(result, opening.as_ref()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::from_fuzzer_input;
    use crate::mistakes::{Fault, FaultySubject};
    use crate::subject::Subject;

    #[test]
    fn the_readmes_crash_is_a_real_one() {
        let readme = include_str!("../../README.md");
        let shown = readme
            .split("$ cargo fuzz run planted\n")
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap();
        let is_right = |game: &crate::trace::Game<'_>| {
            FaultySubject::new(Fault::StartCellFree)
                .judge(game)
                .map_or(Ok(()), |failure| Err(failure.into()))
        };
        let crash = from_fuzzer_input(include_bytes!("../../tests/faults/planted-crash"));
        let artifacts =
            std::env::temp_dir().join(format!("snakediff-readme-{}", std::process::id()));
        let target = FuzzTarget {
            name: "planted".into(),
            artifacts: artifacts.clone(),
            repeat: None,
        };
        let printed = Tester::new(target)
            .test(InProcess::new(is_right), [crash].into_iter())
            .unwrap_err()
            .report;
        std::fs::remove_dir_all(artifacts).unwrap();
        for line in shown.lines() {
            let fits = |own: &str| {
                line.strip_suffix('…')
                    .map_or(own == line, |start| own.starts_with(start))
            };
            assert!(printed.lines().any(fits), "{line}\n{printed}");
        }
    }
}
