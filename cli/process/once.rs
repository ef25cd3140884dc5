//! Runs a program once, in a fresh process. Compilers are run this way, and so is every run of a solution whose time or
//! memory is judged. The callers are in `program`, `fix` and `examine`.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::time::{Duration, Instant};

use super::launch::{Purpose, TICK};
use super::system::{self, ProcessTree};
use super::{Allowance, End, Launch, Run, Stop, stand_ins, watch, work};
use crate::interrupt;

/// How many ticks to wait, after an interrupt has killed a program, for the harness to receive that interrupt too.
const TICKS_FOR_AN_INTERRUPT: u32 = 50;

/// Runs the program with `input` as its standard input, and logs the run. An error means that the program could not be
/// started or watched. A crash or an exceeded limit is reported in `Run::end` instead.
pub fn run(launch: &Launch, input: &str, allowance: Allowance) -> io::Result<Run> {
    let result = run_unlogged(launch, input, allowance);
    match &result {
        Ok(run) => log::info!(
            "{:.3} s, {}: {launch}",
            run.elapsed.as_secs_f32(),
            run.end.to_message()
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
    // Wine does not report the CPU time of a process that has ended.
    work::add(spent.cpu.max(watched.cpu));
    let [stdout, stderr] = watched.captures;
    let has_flooded = allowance
        .flood
        .is_some_and(|flood| flood.covers(stdout.total()));
    let end = match watched.stop {
        Some(stop) => End::Stopped(stop),
        None if end.is_by_interrupt() && interrupt_arrives() => End::Stopped(Stop::Interrupted),
        None if spent.memory > allowance.memory.max(system::peak_memory_floor()) => {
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

/// Waits briefly for the harness to be interrupted, and returns whether it was. Ctrl-Break reaches every process of a
/// Windows console, and may kill a child before our own handler has run.
fn interrupt_arrives() -> bool {
    (0..TICKS_FOR_AN_INTERRUPT).any(|_| {
        std::thread::sleep(TICK);
        interrupt::raised()
    })
}

/// Runs a compiler or a similar tool, with no input and generous limits.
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

/// Shows the command as it would be typed, for the log.
impl std::fmt::Display for Launch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&crate::text::plain(&super::command_line(&self.words)))
    }
}

/// Replaces the contents of `file` with `text` and rewinds it. A child that inherited the file shares its position, so
/// it too reads from the start.
///
/// Standard input is a file, as on the judge, so the harness never blocks on a program that does not read it.
pub fn refill(mut file: &File, text: &str) -> io::Result<()> {
    file.rewind()?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)?;
    file.rewind()
}
