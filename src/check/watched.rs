//! A check of engines that comes to an end even if an engine hangs, or kills the process.

use std::sync::Arc;
use std::time::Duration;

use super::{Examination, Plan};
use crate::referee::solve;
use crate::subject::{Failure, Finding, InProcess, Progress, Verdict, interrupt};
use crate::watchdog::{Stall, StallCause, Watchdog};
use crate::words::Explanation;

impl Plan {
    /// Like [`Plan::run`], but under a watchdog that gives an engine `limit` for one call.
    ///
    /// No thread can be stopped, so one that hangs spins on until the process ends. After a death the caller must
    /// report it and end the process, for which the watchdog is returned too.
    pub fn run_watched(
        self,
        team: Vec<InProcess<'static>>,
        limit: Duration,
        progress: impl Progress + Send + 'static,
    ) -> (Examination, Watchdog) {
        let watchdog = Watchdog::new(team.iter().map(InProcess::heartbeat).collect(), limit);
        let team = team
            .into_iter()
            .map(|subject| Box::new(subject) as _)
            .collect();
        let (watcher, running) = (std::thread::current(), Arc::new(()));
        let is_running = Arc::downgrade(&running);
        let work = std::thread::spawn(move || {
            let examination = self.run(team, &progress);
            drop(running);
            watcher.unpark();
            examination
        });
        let is_done = || is_running.strong_count() == 0;
        let examination = match watchdog.wait_for_stall(|| is_done() || interrupt::is_overdue()) {
            Some(stall) => Examination::of_stall(stall, watchdog.cases()),
            None if is_done() => work
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            None => Examination::new(Verdict::Interrupted),
        };
        (examination, watchdog)
    }
}

impl Examination {
    /// The examination that `stall` has ended, after `cases` cases.
    pub fn of_stall(
        Stall {
            game,
            second,
            cause,
        }: Stall,
        cases: u64,
    ) -> Self {
        let failure = Failure::of_stall(game.engine, solve(&game.case), second, cause);
        Self {
            cases,
            cut_short: true,
            verdict: failure.verdict,
            finding: Some(Finding {
                case: game.case,
                failure,
            }),
            ..Self::new(Verdict::Ok)
        }
    }
}

impl Failure {
    /// The failure of an engine that stalled in `second` of a game whose answer is `expected`.
    pub fn of_stall(engine: &str, expected: u32, second: u32, cause: StallCause) -> Self {
        let (verdict, detail) = match cause {
            StallCause::Spinning(limit) => (
                Verdict::Timeout,
                Explanation::NeverReturns(format!("{limit:?}")),
            ),
            StallCause::Blocked(limit) => {
                (Verdict::Timeout, Explanation::Blocked(format!("{limit:?}")))
            }
            StallCause::Died(death) => (Verdict::RuntimeError, Explanation::Died(death)),
        };
        let failure = Self::new(verdict, expected, "")
            .of_kind(engine)
            .because(detail)
            .blaming(engine);
        // An engine that is still starting has played no second, and neither has a function.
        Self {
            stall: Some(cause),
            second: Some(second).filter(|&second| second > 0),
            ..failure
        }
    }
}
