//! One run in a fresh process.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::time::{Duration, Instant};

use super::launch::{Purpose, TICK};
use super::system::{self, ProcessTree};
use super::{Allowance, End, Launch, Run, Stop, stand_ins, watch, work};
use crate::interrupt;

/// How many ticks a program's death by an interrupt waits for the harness to get that interrupt too.
const TICKS_FOR_AN_INTERRUPT: u32 = 50;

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
    let most_cpu = allowance
        .flood
        .map_or(allowance.cpu, |flood| flood.cpu.max(allowance.cpu));
    let mut process_tree = ProcessTree::start(launch, &file, Purpose::Once(most_cpu))?;
    let watched = watch::watch(&mut process_tree, launch, allowance, Some(Duration::ZERO))?;
    let (end, spent) = process_tree.finish();
    // Wine does not tell the CPU time of a process that has ended.
    work::add(spent.cpu.max(watched.cpu));
    let [stdout, stderr] = watched.captures;
    let has_flooded = allowance
        .flood
        .is_some_and(|flood| flood.explains(stdout.total()));
    let end = match watched.stop {
        Some(stop) => End::Stopped(stop),
        None if end.is_by_interrupt() && interrupt_arrives() => End::Stopped(Stop::Interrupted),
        None if spent.memory > allowance.memory.max(system::meaningless_peak()) => {
            End::Stopped(Stop::Memory)
        }
        None if spent.cpu > allowance.cpu && !has_flooded => End::Stopped(Stop::Cpu),
        None => end,
    };
    Ok(Run {
        end,
        stdout,
        stderr,
        elapsed: started.elapsed(),
        cpu: spent.cpu,
        memory: spent.memory,
    })
}

/// Ctrl-Break reaches every process of a Windows console, and a child may die of it before our own handler has run.
fn interrupt_arrives() -> bool {
    (0..TICKS_FOR_AN_INTERRUPT).any(|_| {
        std::thread::sleep(TICK);
        interrupt::raised()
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
