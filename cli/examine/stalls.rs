//! Shrinks a case on which an engine stalls, which means that it hangs or kills its process. `engines` calls this.
//!
//! A process cannot recover from a stall, so each candidate case runs in a child process: this same executable, started
//! with a hidden flag. The child plays the case under a watchdog, and prints how and when it stalled.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use snakediff::internal::{
    CancelToken, CaseBatch, CheckPlan, Clock, Deadline, Death, ENGINES, Failure, Finding,
    InProcess, SearchBudget, StallCause, exit_now, shrink, sparse_games,
};
use snakediff::{Case, solve};

use crate::process::{self, Allowance, Launch};
use crate::spinner::Spinner;

/// The child's first argument. The engine's name and the time limit for one call, in milliseconds, follow it.
const CHILD_FLAG: &str = "--play-under-watchdog";
/// While shrinking, a call that takes this long counts as a hang. Only the final case gets the full time limit.
const SHORT_LIMIT: Duration = Duration::from_millis(30);
/// How many random games with few turns are tried after the shrinker's passes. Each costs a process.
const SPARSE_GAMES: usize = 2_000;

/// Returns a smaller case on which the engine stalls in the same way, or `stall` itself if none is found.
pub fn shrink_stall(
    stall: &Finding,
    limit: Duration,
    deadline: Deadline,
    spinner: &Spinner,
) -> Finding {
    let stalls_within = |limit, case: &Case| {
        let failure = stall_in_child(&stall.failure.signature, case, limit)?;
        let death = |failure: &Failure| {
            failure
                .stall()
                .filter(|cause| matches!(cause, StallCause::Died(_)))
        };
        (death(&failure) == death(&stall.failure)).then_some(failure)
    };
    let quickly = |case: &Case| stalls_within(SHORT_LIMIT, case);
    let by_passes = shrink(stall, deadline, spinner, quickly);
    let case = sparse_games(&by_passes, SPARSE_GAMES, deadline, spinner, quickly).case;
    let confirmed = (case != stall.case)
        .then(|| stalls_within(limit, &case))
        .flatten();
    confirmed.map_or_else(|| stall.clone(), |failure| Finding { case, failure })
}

/// Plays `case` on `engine` in a child process. Returns the stall, or `None` if the child reports none.
fn stall_in_child(engine: &str, case: &Case, limit: Duration) -> Option<Failure> {
    let words = vec![
        std::env::current_exe().ok()?.into(),
        CHILD_FLAG.into(),
        engine.into(),
        limit.as_millis().to_string().into(),
    ];
    let allowance = Allowance::new(limit.saturating_mul(2) + Duration::from_secs(5), 1 << 30);
    let run = process::run(
        &Launch::new(words, Path::new(".")),
        &case.to_string(),
        allowance,
    )
    .ok()?;
    // The engine may have printed something first.
    let printed = run.stdout.text();
    let (cause, second) = printed.rsplit_once(CHILD_FLAG)?.1.trim().split_once(' ')?;
    let cause = match cause {
        "spinning" => StallCause::Spinning(limit),
        "blocked" => StallCause::Blocked(limit),
        code => StallCause::Died(Death::from_code(code.parse().ok()?)?),
    };
    Some(Failure::of_stall(
        engine,
        solve(case),
        second.parse().ok()?,
        cause,
    ))
}

/// The child's entry point, which `main` calls first. If the command line `words` has the child's flag, this plays the
/// case, prints the result and exits. Otherwise it does nothing.
pub fn act_as_child(words: &[OsString]) {
    if let [_, flag, engine, milliseconds] = words
        && flag == CHILD_FLAG
    {
        let stall = play_under_watchdog(engine, milliseconds).unwrap_or_default();
        // A write error is ignored, since a parent that has exited needs no answer.
        let _ = writeln!(std::io::stdout(), "{CHILD_FLAG} {stall}");
        exit_now(0);
    }
}

/// Plays the case on standard input. If the engine stalls, returns the cause and the game's second for the parent.
fn play_under_watchdog(engine: &OsString, milliseconds: &OsString) -> Option<String> {
    let engine = *ENGINES.iter().find(|known| engine == known.name)?;
    let limit = Duration::from_millis(milliseconds.to_str()?.parse().ok()?);
    let case = std::io::read_to_string(std::io::stdin())
        .ok()?
        .parse()
        .ok()?;
    let plan = CheckPlan {
        batches: Box::new([CaseBatch::One(case)].into_iter()),
        budget: SearchBudget::ALL,
        shrink_time: None,
        work_clock: Clock::Wall,
        cancel: CancelToken::NEVER,
    };
    let plays = InProcess::new(move |game| {
        engine.answer(game.case);
        Ok(())
    });
    let (result, watchdog) = plan.run_watched(vec![plays], limit, ());
    watchdog.leave_dead_thread_waiting();
    let failure = result.finding?.failure;
    let cause = match failure.stall()? {
        StallCause::Spinning(_) => "spinning".into(),
        StallCause::Blocked(_) => "blocked".into(),
        StallCause::Died(death) => death.code().to_string(),
    };
    Some(format!("{cause} {}", failure.second.unwrap_or(0)))
}
