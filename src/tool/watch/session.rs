//! Runs a program under its watcher.

use std::fs;
use std::time::{Duration, Instant};

use super::games::EASY;
use crate::harness::api::solve;
use crate::harness::case::Case;
use crate::harness::subject::interrupt;
use crate::tool::process::{self, Allowance, Launch};
use crate::tool::program::{Flavour, Options, Program, Trouble};
use crate::tool::text::last_words;
use crate::words::Unseen;

/// A longer game is not watched at all.
const MOST_SECONDS: u32 = 250;
const STEPS_FOR_AN_EASY_GAME: u32 = 900;
/// The watchers need a fraction of this, unless the machine is busy or a program hangs between two stops.
const TIME: Duration = Duration::from_secs(20);
/// What one watcher and its program may write, to its files or to standard output.
const MOST_BYTES: u64 = 64 << 20;

/// What a watcher left of one game.
pub struct Log {
    pub snapshots: String,
    pub output: String,
}

/// The easy games, then `case` unless it is too long.
pub fn cases(case: &Case) -> Vec<Case> {
    let easy = EASY.iter().map(|text| text.parse().expect("the easy games are valid"));
    easy.chain((solve(case) <= MOST_SECONDS).then(|| case.clone())).collect()
}

/// A log for each of those cases. `None` if the language has no watcher.
pub fn record(program: &Program, options: Options, case: &Case) -> Result<Option<Vec<Log>>, Trouble> {
    let Some(build) = &program.build else { return Ok(None) };
    // Asked first, so that nothing is built for a debugger that is not there.
    let Some(launch) = build.watcher().transpose()? else { return Ok(None) };
    let debug = build.language.is_c_like.then(|| build.again(Flavour::Debug, options)).transpose()?;
    let launch = debug.as_ref().and_then(|build| build.watcher()).unwrap_or(Ok(launch))?;

    // Two watchers share the games. The real case comes first, in case time runs out.
    let numbered: Vec<(usize, Case)> = cases(case).into_iter().enumerate().rev().collect();
    let (one, other) = numbered.split_at(numbered.len() / 2);
    let (one, other) = std::thread::scope(|scope| {
        let other = scope.spawn(|| run_watchers(&launch, other));
        (run_watchers(&launch, one), other.join().expect("no thread panics"))
    });
    let mut logs: Vec<(usize, Log)> = one?.into_iter().chain(other?).collect();
    logs.sort_by_key(|&(number, _)| number);
    Ok(Some(logs.into_iter().map(|(_, log)| log).collect()))
}

/// A watcher may end with a game that runs too long, so another is started for those that are left.
fn run_watchers(launch: &Launch, games: &[(usize, Case)]) -> Result<Vec<(usize, Log)>, Trouble> {
    let scratch = tempfile::tempdir_in(&launch.folder)?;
    let path = |number: usize, extension: &str| scratch.path().join(format!("game{number}.{extension}"));
    games.iter().try_for_each(|(number, case)| fs::write(path(*number, "in"), case.to_string()))?;
    let launch = Launch { folder: scratch.path().into(), opens_streams_by_path: false, ..launch.clone() };
    let (mut left, started) = (Vec::from_iter(games), Instant::now());
    while !left.is_empty() && !interrupt::raised() && started.elapsed() < TIME {
        let line = |(number, case): &&(usize, Case)| {
            let steps = if *number < EASY.len() { STEPS_FOR_AN_EASY_GAME } else { 1_200 + 25 * solve(case) };
            format!("{number} {steps} {}\n", case.size() + 3)
        };
        fs::write(scratch.path().join("games"), left.iter().map(line).collect::<String>())?;
        let allowance = Allowance::new(TIME.saturating_sub(started.elapsed()), 1 << 30);
        let run = process::run(
            &launch,
            "",
            Allowance { output: MOST_BYTES, files: Some(MOST_BYTES), ..allowance },
        )?;
        // What was printed before a run was stopped is no answer, and would count against the next run.
        if let Some((number, _)) =
            left.iter().rfind(|(number, _)| run.was_stopped() && path(*number, "jsonl").exists())
        {
            fs::write(path(*number, "out"), "")?;
        }
        if left.extract_if(.., |(number, _)| path(*number, "jsonl").exists()).count() == 0 {
            let cause = last_words(&run.stderr.text());
            return Err(
                cause.map_or(Trouble::not_run(Unseen::CannotFollow), |cause| Trouble::quoting(&cause))
            );
        }
    }
    if games.iter().all(|(number, _)| fs::metadata(path(*number, "jsonl")).is_ok_and(|file| file.len() == 0))
    {
        return Err(Trouble::not_run(Unseen::CannotFollow));
    }
    let read = |number, extension| {
        String::from_utf8_lossy(&fs::read(path(number, extension)).unwrap_or_default()).into_owned()
    };
    Ok(games
        .iter()
        .map(|&(number, _)| (number, Log { snapshots: read(number, "jsonl"), output: read(number, "out") }))
        .collect())
}
