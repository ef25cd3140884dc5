//! One run in a fresh process.

use std::io;
use std::time::{Duration, Instant};

use super::launch::Role;
use super::system::{self, Family};
use super::{Allowance, End, Launch, Run, Stop, cpu, stdin, watch};

pub fn run(launch: &Launch, input: &str, allowance: Allowance) -> io::Result<Run> {
    let result = run_unlogged(launch, input, allowance);
    match &result {
        Ok(run) => log::info!("{:.3} s, {}: {launch}", run.elapsed.as_secs_f32(), run.end.words()),
        Err(error) => log::info!("not started, {error}: {launch}"),
    }
    result
}

fn run_unlogged(launch: &Launch, input: &str, allowance: Allowance) -> io::Result<Run> {
    let file = system::input_file(launch)?;
    stdin::refill(&file, input)?;
    let started = Instant::now();
    let mut family = Family::start(launch, &file, Role::Once(allowance.cpu))?;
    let (stop, [stdout, stderr]) = watch::watch(&mut family, launch, allowance, Some(Duration::ZERO))?;
    let (end, spent) = family.finish();
    cpu::add(spent.cpu);
    let end = match stop {
        Some(stop) => End::Stopped(stop),
        None if spent.memory > allowance.memory.max(system::meaningless_peak()) => End::Stopped(Stop::Memory),
        None if spent.cpu > allowance.cpu => End::Stopped(Stop::Cpu),
        None => end,
    };
    Ok(Run { end, stdout, stderr, elapsed: started.elapsed(), cpu: spent.cpu })
}

/// Runs a compiler or the like.
pub fn run_tool(launch: &Launch) -> io::Result<Run> {
    run(launch, "", Allowance { kept: 8 << 20, ..Allowance::new(Duration::from_secs(120), 4 << 30) })
}
