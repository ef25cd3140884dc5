//! One run in a fresh process.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::time::{Duration, Instant};

use super::launch::Role;
use super::system::{self, Family};
use super::{Allowance, End, Launch, Run, Stop, cpu, stand_ins, watch};

pub fn run(launch: &Launch, input: &str, allowance: Allowance) -> io::Result<Run> {
    let result = run_unlogged(launch, input, allowance);
    match &result {
        Ok(run) => log::info!(
            "{:.3} s, {}: {launch}",
            run.elapsed.as_secs_f32(),
            run.end.words()
        ),
        Err(error) => log::info!("not started, {error}: {launch}"),
    }
    result
}

fn run_unlogged(launch: &Launch, input: &str, allowance: Allowance) -> io::Result<Run> {
    let file = system::anonymous_file()?;
    refill(&file, input)?;
    stand_ins::prepare(launch, input)?;
    let started = Instant::now();
    let mut family = Family::start(launch, &file, Role::Once(allowance.cpu))?;
    let (stop, [stdout, stderr]) =
        watch::watch(&mut family, launch, allowance, Some(Duration::ZERO))?;
    let (end, spent) = family.finish();
    cpu::add(spent.cpu);
    let end = match stop {
        Some(stop) => End::Stopped(stop),
        None if spent.memory > allowance.memory.max(system::meaningless_peak()) => {
            End::Stopped(Stop::Memory)
        }
        None if spent.cpu > allowance.cpu => End::Stopped(Stop::Cpu),
        None => end,
    };
    Ok(Run {
        end,
        stdout,
        stderr,
        elapsed: started.elapsed(),
        cpu: spent.cpu,
    })
}

/// Runs a compiler or the like.
pub fn run_tool(launch: &Launch) -> io::Result<Run> {
    run(
        launch,
        "",
        Allowance {
            kept: 8 << 20,
            ..Allowance::new(Duration::from_secs(120), 4 << 30)
        },
    )
}

/// The command as it would be typed, for the log.
impl std::fmt::Display for Launch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&crate::text::plain(&super::command_line(&self.words)))
    }
}

/// Standard input is a file, as on the judge: nobody waits for a program that does not read it.
///
/// The program's handle shares its position with `file`, so it too starts afresh.
pub fn refill(mut file: &File, text: &str) -> io::Result<()> {
    file.rewind()?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)?;
    file.rewind()
}
