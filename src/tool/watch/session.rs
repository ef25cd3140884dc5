//! Runs a program under its watcher.

use std::fs;
use std::time::{Duration, Instant};

use super::games::{EASY, Game};
use super::recording::Recording;
use super::{Sighting, understand};
use crate::harness::api::solve;
use crate::harness::case::Case;
use crate::harness::diagnose::Diagnosis;
use crate::harness::subject::{Failure, interrupt};
use crate::tool::process::{self, Allowance, Launch};
use crate::tool::program::{Flavour, Options, Program, Trouble};
use crate::tool::text::last_words;

/// A longer game is not watched at all.
const MOST_SECONDS: u32 = 250;
const STEPS_FOR_AN_EASY_GAME: u32 = 900;
/// The watchers need a fraction of this, unless the machine is busy or a program hangs between two stops.
const TIME: Duration = Duration::from_secs(20);

/// What a watcher left of one game.
pub struct Log {
    pub snapshots: String,
    pub output: String,
}

/// Watches `program` on `case`, where it has `failure`, and drops from `diagnosis` what that contradicts.
pub fn watch(
    program: &Program,
    options: Options,
    case: &Case,
    failure: Option<&Failure>,
    diagnosis: &mut Diagnosis,
) -> Sighting {
    match (record(program, options, case), program.draft()) {
        (Ok(Some(logs)), Some(draft)) => {
            let game = |(case, log): (Case, Log)| {
                let answer = program.answer_in(&log.output).and_then(|answer| answer.parse().ok());
                Game::new(case, Recording::parse(&log.snapshots), answer)
            };
            let games: Vec<Game> = cases(case).into_iter().zip(logs).map(game).collect();
            understand(&draft.original, &games[..EASY.len()], games.get(EASY.len()), failure, diagnosis)
        }
        (Err(trouble), _) if !interrupt::raised() => {
            let loss = "The program's variables were not watched, which could have shown the second and the line where it goes wrong";
            Sighting { note: Some(format!("{loss}: {}", trouble.first_line())), ..Sighting::default() }
        }
        _ => Sighting::default(),
    }
}

/// The easy games, then `case` unless it is too long.
fn cases(case: &Case) -> Vec<Case> {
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
    let (one, other): (Vec<_>, Vec<_>) =
        numbered.iter().partition(|(number, _)| [7, 6, 5, 2].contains(number));
    let (one, other) = std::thread::scope(|scope| {
        let other = scope.spawn(|| run_watchers(&launch, &other));
        (run_watchers(&launch, &one), other.join().expect("no thread panics"))
    });
    let mut logs: Vec<(usize, Log)> = one?.into_iter().chain(other?).collect();
    logs.sort_by_key(|&(number, _)| number);
    Ok(Some(logs.into_iter().map(|(_, log)| log).collect()))
}

/// A watcher may end with a game that runs too long, so another is started for those that are left.
fn run_watchers(launch: &Launch, games: &[&(usize, Case)]) -> Result<Vec<(usize, Log)>, Trouble> {
    let scratch = tempfile::tempdir_in(&launch.folder)?;
    let path = |number: usize, extension: &str| scratch.path().join(format!("game{number}.{extension}"));
    games.iter().try_for_each(|(number, case)| fs::write(path(*number, "in"), case.to_string()))?;
    let launch = Launch { folder: scratch.path().into(), opens_streams_by_path: false, ..launch.clone() };
    let (mut left, started) = (games.to_vec(), Instant::now());
    while !left.is_empty() && !interrupt::raised() && started.elapsed() < TIME {
        let line = |(number, case): &&(usize, Case)| {
            let steps = if *number < EASY.len() { STEPS_FOR_AN_EASY_GAME } else { 1_200 + 25 * solve(case) };
            format!("{number} {steps} {}\n", case.size() + 3)
        };
        fs::write(scratch.path().join("games"), left.iter().map(line).collect::<String>())?;
        let run = process::run(&launch, "", Allowance::new(TIME.saturating_sub(started.elapsed()), 2 << 30))?;
        if left.extract_if(.., |(number, _)| path(*number, "jsonl").exists()).count() == 0 {
            let cause = last_words(&run.stderr.text());
            return Err(Trouble::NotRun(
                cause.unwrap_or("the watcher cannot follow this kind of program".into()),
            ));
        }
    }
    let read = |number, extension| {
        String::from_utf8_lossy(&fs::read(path(number, extension)).unwrap_or_default()).into_owned()
    };
    Ok(games
        .iter()
        .map(|&&(number, _)| (number, Log { snapshots: read(number, "jsonl"), output: read(number, "out") }))
        .collect())
}
