//! A check of engines that comes to an end even if an engine does not.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Examination, Plan};
use crate::referee::solve;
use crate::subject::{Failure, Finding, InProcess, Progress, Verdict, interrupt};
use crate::watchdog::{Hang, Heartbeat, wait_for_hang};
use crate::words::Explanation;

impl Plan {
    /// Like [`Plan::run`], but gives up on an engine that spends `limit` of CPU time in one call.
    ///
    /// No thread can be stopped, so that one spins on until the process ends.
    pub fn run_watched(
        self,
        team: Vec<InProcess<'static>>,
        limit: Duration,
        progress: impl Progress + Send + 'static,
    ) -> Examination {
        let heartbeats: Vec<_> = team
            .iter()
            .map(|subject| Arc::clone(&subject.heartbeat))
            .collect();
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
        match wait_for_hang(&heartbeats, limit, || is_done() || interrupt::is_overdue()) {
            Some(hang) => Examination::of_hang(hang, &heartbeats),
            None if is_done() => work.join().expect("no thread panics"),
            None => Examination::new(Verdict::Interrupted),
        }
    }
}

impl Examination {
    pub fn of_hang(
        Hang {
            game,
            second,
            limit,
        }: Hang,
        heartbeats: &[Arc<Heartbeat>],
    ) -> Self {
        let call = if second == 0 { "start" } else { "step" };
        let failure = Failure::new(Verdict::Timeout, solve(&game.case), "")
            .of_kind(game.engine)
            .because(Explanation::NeverReturns(call, format!("{limit:?}")))
            .blaming(game.engine)
            .in_second(second);
        Self {
            cases: heartbeats
                .iter()
                .map(|heartbeat| heartbeat.cases.load(Relaxed))
                .sum(),
            cut_short: true,
            finding: Some(Finding {
                case: game.case,
                failure,
            }),
            ..Self::new(Verdict::Timeout)
        }
    }
}
