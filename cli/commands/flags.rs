//! Flags that several subcommands share, and the parsers that clap calls for flag values.

use std::ffi::OsString;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use snakediff::internal::{Clock, Mistake, SearchBudget, Strategy};

use crate::examine::Target;
use crate::program::RunOptions;
use crate::words::{BadValue, Help, Localise, Message};

// The flags that control the search for a failing case.
#[derive(clap::Args)]
pub struct SearchFlags {
    #[arg(long, value_name = "N", conflicts_with = "time", value_parser = within(1, u64::MAX), help = Help::Cases)]
    pub cases: Option<u64>,
    #[arg(long, value_name = "T", value_parser = positive_time, help = Help::Time)]
    pub time: Option<Duration>,
    #[arg(long, value_name = "S", value_parser = within(0, u64::MAX), help = Help::Seed)]
    pub seed: Option<u64>,
    #[arg(long, short, value_name = "N", value_parser = within(1_u16, 256), help = Help::Jobs)]
    jobs: Option<u16>,
}

impl SearchFlags {
    /// Returns how many jobs to run at once: `--jobs`, or else one for each core.
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(cores, usize::from)
    }

    /// Returns how many cases to try, and the time budget. The arguments are the defaults, which apply only if neither
    /// `--cases` nor `--time` was given.
    pub fn budget(&self, cases: u64, budget: SearchBudget) -> (u64, SearchBudget) {
        match (self.cases, self.time) {
            (None, None) => (cases, budget),
            (cases, time) => (
                cases.unwrap_or(u64::MAX),
                SearchBudget::within(time.map(|time| Clock::Wall.limit(time))),
            ),
        }
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, Into::into)
}

/// Returns a random seed of only 32 bits, so that it is short enough to type again.
pub fn random_seed() -> u64 {
    rand::random::<u32>().into()
}

// The flags that control how an outside program is run.
#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = Help::RunningHeading.localised())]
pub struct RunFlags {
    #[arg(long, value_name = "T", value_parser = positive_time, help = Help::TimeLimit)]
    time_limit: Option<Duration>,
    #[arg(long, value_name = "M", value_parser = memory, help = Help::MemoryLimit)]
    memory_limit: Option<u64>,
    #[arg(long, help = Help::NoSanitize)]
    no_sanitize: bool,
    #[arg(long, help = Help::Cold)]
    cold: bool,
    #[arg(long, help = Help::Pypy)]
    pypy: bool,
}

impl RunFlags {
    pub fn options(self) -> RunOptions {
        RunOptions {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            cold: self.cold,
            sanitize: !self.no_sanitize,
            pypy: self.pypy,
            is_edited_copy: false,
            is_confined: false,
        }
    }

    /// Returns the flags that a replay command needs in order to reach the same verdict.
    pub fn to_arguments(self) -> Vec<OsString> {
        let mut words = Vec::new();
        if let Some(time) = self.time_limit {
            words.extend([
                "--time-limit".into(),
                humantime::format_duration(time)
                    .to_string()
                    .replace(' ', "")
                    .into(),
            ]);
        }
        if let Some(bytes) = self.memory_limit {
            words.extend(["--memory-limit".into(), format!("{}M", bytes >> 20).into()]);
        }
        if self.no_sanitize {
            words.push("--no-sanitize".into());
        }
        if self.pypy {
            words.push("--pypy".into());
        }
        words
    }
}

/// Returns a parser for a whole number in `least..=most`.
pub fn within<T>(least: T, most: T) -> impl Fn(&str) -> Result<T, Message> + Clone
where
    T: Copy + PartialOrd + Into<u64> + std::str::FromStr,
{
    move |text| {
        let number = text
            .parse()
            .ok()
            .filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| BadValue::NotWithin(least.into(), most.into()).into())
    }
}

/// Parses a time with a unit, such as `250ms` or `2m`, or a bare number of seconds.
pub fn time(text: &str) -> Result<Duration, Message> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| BadValue::Time.into())
}

fn positive_time(text: &str) -> Result<Duration, Message> {
    Some(time(text)?)
        .filter(|time| !time.is_zero())
        .ok_or_else(|| BadValue::ZeroTime.into())
}

/// Parses a size from 1 MiB to 1 TiB, such as `128M`. Returns it in bytes, rounded down to a whole MiB.
fn memory(text: &str) -> Result<u64, Message> {
    let bytes = parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .ok();
    let allowed = bytes.filter(|bytes| (1 << 20..=1 << 40).contains(bytes));
    allowed
        .map(|bytes| bytes >> 20 << 20)
        .ok_or_else(|| BadValue::Memory.into())
}

/// Returns the parser for `--strategy`.
pub fn strategy() -> impl TypedValueParser<Value = Strategy> {
    let values = [
        PossibleValue::new("guided")
            .alias("guided-v1")
            .help(Help::Guided),
        PossibleValue::new("uniform").help(Help::Uniform),
        PossibleValue::new("gauntlet").help(Help::Gauntlet),
        PossibleValue::new("covering").help(Help::Covering),
    ];
    PossibleValuesParser::new(values).map(|name| match name.as_str() {
        "uniform" => Strategy::Uniform,
        "gauntlet" => Strategy::Gauntlet,
        "covering" => Strategy::Covering,
        _ => Strategy::Guided,
    })
}

/// Returns the parser for `--target`.
pub fn target() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(Target::ALL.map(Target::name))
        .try_map(|name| Target::named(&name).ok_or("no such target"))
}

/// Returns the parser for `--mistake`.
pub fn mistake() -> impl TypedValueParser<Value = &'static Mistake> {
    let names = Mistake::all().iter().map(|mistake| mistake.name);
    PossibleValuesParser::new(names).try_map(|name| Mistake::named(&name).ok_or("no such mistake"))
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
        assert!(
            ["0", "0s", "-1", "soon", "NaN", "1e400"]
                .iter()
                .all(|text| positive_time(text).is_err())
        );
        assert!(
            ["128", "0M", "-5M", "M", "2T", "가", "infM"]
                .iter()
                .all(|text| memory(text).is_err())
        );
    }
}
