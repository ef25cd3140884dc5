//! Runs a check of engines that comes to an end even if an engine hangs or kills the process.
//!
//! The check runs on a new thread, while the calling thread acts as its watchdog. `api` and the command use this.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{CheckPlan, CheckResult};
use crate::progress::Progress;
use crate::referee::solve;
use crate::subject::{Failure, Finding, InProcess};
use crate::watchdog::{Stall, Watchdog};

/// How long a cancelled check may take to wind up. After this it is abandoned, since an engine may be stuck in a call.
const TIME_TO_WIND_UP: Duration = Duration::from_millis(600);

impl CheckPlan {
    /// Like [`CheckPlan::run`], but under a watchdog that gives an engine `limit` for one call.
    ///
    /// A thread cannot be stopped, so one that hangs keeps running until the process ends. If an engine has died, the
    /// caller must print the report and then end the process. The watchdog is returned for that purpose.
    pub fn run_watched(
        self,
        mut subjects: Vec<InProcess<'static>>,
        limit: Duration,
        progress: impl Progress + Send + 'static,
    ) -> (CheckResult, Watchdog) {
        let watchdog = Watchdog::new(subjects.iter().map(InProcess::heartbeat).collect(), limit);
        let (cancel, mut cancelled_at) = (self.cancel, None);
        let (watcher, running) = (std::thread::current(), Arc::new(()));
        let is_running = Arc::downgrade(&running);
        let work = std::thread::spawn(move || {
            let result = self.run(&mut subjects, &progress);
            drop(running);
            watcher.unpark();
            result
        });
        let is_done = || is_running.strong_count() == 0;
        let mut is_overdue = || {
            cancel.is_cancelled()
                && cancelled_at.get_or_insert_with(Instant::now).elapsed() > TIME_TO_WIND_UP
        };
        let result = match watchdog.wait_for_stall(|| is_done() || is_overdue()) {
            Some(stall) => CheckResult::of_stall(stall, watchdog.cases()),
            None if is_done() => work
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            None => CheckResult::default(),
        };
        (result, watchdog)
    }
}

impl CheckResult {
    /// The result of a check that a hang or a death has ended, after `cases` cases.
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
            finding: Some(Finding {
                case: game.case,
                failure,
            }),
            ..Self::default()
        }
    }
}
