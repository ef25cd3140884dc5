//! The `gen` subcommand: prints generated cases, or with `--out` saves them as pairs of `.in` and `.ans` files.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use snakediff::internal::{Generator, Strategy};

use super::exit::{Exit, Result};
use super::{flags, output};
use crate::output::save;
use crate::words::{About, Count, Help, Localise, Remark, WriteNote, system_error};

#[derive(clap::Args)]
#[command(about = About::Gen)]
#[command(after_help = About::Examples("
  snakediff gen --seed 7
  snakediff gen --strategy gauntlet --out tests/"))]
pub struct GenerateArgs {
    #[arg(long, value_name = "S", value_parser = flags::within(0, u64::MAX), help = Help::GenSeed)]
    seed: Option<u64>,
    #[arg(long, value_name = "N", value_parser = flags::within(0, u64::MAX), help = Help::Count)]
    count: Option<u64>,
    #[arg(long, value_name = "NAME", default_value = "guided", value_parser = flags::strategy(), help = Help::Strategy)]
    strategy: Strategy,
    #[arg(long, value_name = "DIR", help = Help::GenOut)]
    out: Option<PathBuf>,
}

impl GenerateArgs {
    pub fn run(self) -> Result {
        let seed = self.seed.unwrap_or_else(flags::random_seed);
        let usual = if self.strategy.fixed_set().is_some() {
            u64::MAX
        } else {
            1
        };
        let count = self.strategy.at_most(self.count.unwrap_or(usual));
        let is_read_by_person = self.out.is_some() || std::io::stderr().is_terminal();
        if self.seed.is_none() && self.strategy.fixed_set().is_none() && is_read_by_person {
            output::remark(Remark::Seed, &seed);
        }
        match &self.out {
            Some(folder) => {
                self.write(folder, seed, count).map_err(|error| {
                    WriteNote::CannotInFolder(folder.clone(), system_error(&error))
                })?;
                output::print(
                    &(WriteNote::Wrote(Count(count), folder.clone()).localised() + "\n"),
                )?;
            }
            None => output::stream(|stdout| {
                let mut generator = Generator::default();
                (0..count).try_for_each(|index| {
                    write!(
                        stdout,
                        "{}{}",
                        if index > 0 { "\n" } else { "" },
                        generator.numbered(self.strategy, seed, index)
                    )
                })
            })?,
        }
        Ok(Exit::NothingWrong)
    }

    /// Saves `count` cases and their answers in `folder`. The file names include the strategy and, where it matters,
    /// the seed, so that several runs can share a folder.
    fn write(&self, folder: &Path, seed: u64, count: u64) -> std::io::Result<()> {
        std::fs::create_dir_all(folder)?;
        let mut generator = Generator::default();
        let strategy = format!("{:?}", self.strategy).to_lowercase();
        let prefix = if self.strategy.fixed_set().is_some() {
            strategy
        } else {
            format!("{strategy}-{seed}")
        };
        let digits = count.to_string().len().max(4);
        (0..count).try_for_each(|index| {
            let case = generator.numbered(self.strategy, seed, index);
            save::pair(
                folder,
                &format!("{prefix}-{:0digits$}", index + 1),
                case,
                snakediff::solve(case),
            )
            .map(drop)
        })
    }
}
