//! Flags that several commands share, and the parsers of their values.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::mistakes::{self, Mistake};
use crate::program::Options;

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
    pub fn budget(&self, cases: u64, time: Option<Duration>) -> (u64, Option<Duration>) {
        match (self.cases, self.time) {
            (None, None) => (cases, time),
            (cases, time) => (cases.unwrap_or(u64::MAX), time),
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

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Running a solution")]
pub struct Running {
    /// CPU time for one case [default: the judge's for the language]
    #[arg(long, value_name = "T", value_parser = positive_time)]
    time_limit: Option<Duration>,
    /// Memory for one case, such as 128M [default: the judge's for the language]
    #[arg(long, value_name = "M", value_parser = memory)]
    memory_limit: Option<u64>,
    /// Do not run C and C++ under the sanitizers
    #[arg(long)]
    no_sanitize: bool,
    /// Start a fresh process for every case
    #[arg(long)]
    cold: bool,
}

impl Running {
    pub const DEFAULT: Self = Self { time_limit: None, memory_limit: None, no_sanitize: false, cold: false };

    pub fn options(self) -> Options {
        Options {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            cold: self.cold,
            sanitize: !self.no_sanitize,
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
    let text = text.to_uppercase();
    let parsed =
        text.trim_end_matches(['I', 'B']).split_at_checked(text.trim_end_matches(char::is_alphabetic).len());
    let megabytes = parsed.and_then(|(number, unit)| {
        let unit =
            [("K", 1.0 / 1024.0), ("M", 1.0), ("G", 1024.0)].into_iter().find(|&(name, _)| name == unit)?.1;
        Some(number.trim().parse::<f64>().ok()? * unit)
            .filter(|megabytes| (1.0..=1_048_576.0).contains(megabytes))
    });
    megabytes
        .map(|megabytes| (megabytes as u64) << 20)
        .ok_or_else(|| "memory is written like 128M or 1G, from 1M to 1024G".into())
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
        assert!(["128", "0M", "-5M", "M", "1T", "가", "infM"].iter().all(|text| memory(text).is_err()));
    }
}
