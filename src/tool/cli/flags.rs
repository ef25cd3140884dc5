//! Flags that several commands share, and the parsers of their values.

use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::harness::campaign::Budget;
use crate::harness::generate::Strategy;
use crate::harness::mistakes::{self, Mistake};
use crate::tool::examine::Target;
use crate::tool::program::Options;

#[derive(clap::Args)]
pub struct Search {
    /// Stop after this many cases
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = clap::value_parser!(u64).range(1..))]
    pub cases: Option<u64>,
    /// Stop after this long, such as 10s or 2m
    #[arg(long, value_name = "T", value_parser = positive_time)]
    pub time: Option<Duration>,
    /// Decides the generated cases [default: random, and printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Cases to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

impl Search {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(cores, usize::from)
    }

    /// The number of cases and the time; the defaults hold only if neither was given.
    pub fn budget(&self, cases: u64, budget: Budget) -> (u64, Budget) {
        match (self.cases, self.time) {
            (None, None) => (cases, budget),
            (cases, time) => (cases.unwrap_or(u64::MAX), Budget { time, enough: None }),
        }
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, Into::into)
}

/// Short enough to type again.
pub fn random_seed() -> u64 {
    rand::random::<u32>().into()
}

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Running a solution")]
pub struct Running {
    /// CPU time for one case [default: the judge's for the language]
    #[arg(long, value_name = "T", value_parser = positive_time)]
    time_limit: Option<Duration>,
    /// Memory for one case, such as 128M [default: the judge's for the language]
    #[arg(long, value_name = "M", value_parser = memory)]
    memory_limit: Option<u64>,
    /// Do not run C and C++ under the sanitizers and valgrind
    #[arg(long)]
    no_sanitize: bool,
    /// Start a fresh process for every case
    #[arg(long)]
    cold: bool,
    /// Do not watch the program's variables to find the line where it goes wrong
    #[arg(long)]
    no_watch: bool,
    /// Run Python files with PyPy
    #[arg(long)]
    pypy: bool,
}

impl Running {
    pub fn options(self) -> Options {
        Options {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            cold: self.cold,
            sanitize: !self.no_sanitize,
            watch: !self.no_watch,
            pypy: self.pypy,
        }
    }

    /// The flags that a replay needs to come to the same verdict.
    pub fn words(self) -> Vec<String> {
        let time = self.time_limit.map(|time| {
            ["--time-limit".into(), humantime::format_duration(time).to_string().replace(' ', "")]
        });
        let memory = self.memory_limit.map(|bytes| ["--memory-limit".into(), format!("{}M", bytes >> 20)]);
        time.into_iter()
            .chain(memory)
            .flatten()
            .chain(self.no_sanitize.then(|| "--no-sanitize".into()))
            .chain(self.pypy.then(|| "--pypy".into()))
            .collect()
    }
}

pub fn time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "a time is written like 500ms, 10s or 2m".into())
}

fn positive_time(text: &str) -> Result<Duration, String> {
    Some(time(text)?).filter(|time| !time.is_zero()).ok_or_else(|| "the time must be more than zero".into())
}

fn memory(text: &str) -> Result<u64, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    let allowed = bytes.filter(|bytes| (1 << 20..=1 << 40).contains(bytes));
    allowed
        .map(|bytes| bytes >> 20 << 20)
        .ok_or_else(|| "memory is written like 128M or 1G, from 1M to 1024G".into())
}

pub fn strategy() -> impl TypedValueParser<Value = Strategy> {
    let values = [
        PossibleValue::new("guided")
            .alias("guided-v1")
            .help("A pilot steers a living snake, lays apples on its way and chooses how it dies"),
        PossibleValue::new("uniform").help("Every field uniform within its limits"),
        PossibleValue::new("gauntlet")
            .help("A fixed set that holds every situation and trips every catalogued mistake"),
        PossibleValue::new("covering").help("A fixed set in which every event happens at every value"),
    ];
    PossibleValuesParser::new(values).map(|name| match name.as_str() {
        "uniform" => Strategy::Uniform,
        "gauntlet" => Strategy::Gauntlet,
        "covering" => Strategy::Covering,
        _ => Strategy::Guided,
    })
}

pub fn target() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(Target::ALL.map(Target::name))
        .try_map(|name| Target::named(&name).ok_or("no such target"))
}

pub fn mistake() -> impl TypedValueParser<Value = &'static Mistake> {
    let names = mistakes::catalogue().iter().map(|mistake| mistake.name.as_str());
    PossibleValuesParser::new(names).try_map(|name| mistakes::named(&name).ok_or("no such mistake"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_sizes() {
        assert_eq!(
            ["2m", "1.5s", "3", "250ms"].map(|text| time(text).unwrap().as_millis()),
            [120_000, 1_500, 3_000, 250]
        );
        assert_eq!(
            ["128M", "128mb", "1.5GiB", "2048K"].map(|text| memory(text).unwrap() >> 20),
            [128, 128, 1_536, 2]
        );
        assert!(["0", "0s", "-1", "soon", "NaN", "1e400"].iter().all(|text| positive_time(text).is_err()));
        assert!(["128", "0M", "-5M", "M", "2T", "가", "infM"].iter().all(|text| memory(text).is_err()));
    }
}
