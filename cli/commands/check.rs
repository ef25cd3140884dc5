//! The `check` subcommand: cross-checks the built-in engines, or tests a mistake of the catalogue. It uses generated
//! cases or, with `--exhaustive`, every game within given bounds.

use snakediff::internal::{GameBounds, Mistake, SearchBudget, Strategy};

use super::examining;
use super::exit::Result;
use super::flags::{self, RunFlags, SearchFlags};
use super::publish::ReportFlags;
use crate::examine::Examination;
use crate::examine::{CaseSelection, Settings, UnderTest};
use crate::output::tally;
use crate::verdict::Verdict;
use crate::words::{About, CoverageNote, Help, Message};

/// How many cases are generated without `--cases` or `--time`.
const DEFAULT_CASES: u64 = 100_000;
/// The board sizes, each with its longest game in seconds, that `--exhaustive` covers by default. Together they take
/// about a minute on two cores.
const DEFAULT_BOUNDS: [(u8, u32); 5] = [(2, 102), (3, 23), (4, 14), (5, 12), (6, 12)];

#[derive(clap::Args)]
#[command(about = About::Check, long_about = About::Check.and(About::CheckMore))]
#[command(after_help = About::Examples("
  snakediff check --cases 1000000
  snakediff check --mistake start-cell-free
  snakediff check --exhaustive --board 3 --depth 12"))]
pub struct CheckArgs {
    #[command(flatten)]
    search: SearchFlags,
    #[arg(long, value_name = "NAME", default_value = "guided", value_parser = flags::strategy(), help = Help::Strategy)]
    strategy: Strategy,
    #[arg(long, value_name = "NAME", value_parser = flags::mistake(), hide_possible_values = true, help = Help::CheckedMistake)]
    mistake: Option<&'static Mistake>,
    #[arg(long, conflicts_with_all = ["cases", "seed", "strategy"], help = Help::Exhaustive)]
    exhaustive: bool,
    #[arg(long, value_name = "N", requires_all = ["exhaustive", "depth"], value_parser = flags::within(2_u8, 100), help = Help::Board)]
    board: Option<u8>,
    #[arg(long, value_name = "T", requires_all = ["exhaustive", "board"], value_parser = flags::within(2_u32, 10_000), help = Help::Depth)]
    depth: Option<u32>,
    #[command(flatten)]
    publishing: ReportFlags,
}

impl CheckArgs {
    pub fn run(self) -> Result {
        self.publishing.page.check()?;
        let seed = self.search.seed.unwrap_or_else(flags::random_seed);
        let (count, budget) = self.search.budget(DEFAULT_CASES, SearchBudget::ALL);
        let games = || {
            self.bounds()
                .into_iter()
                .map(|(size, seconds)| GameBounds::by_seconds(size, seconds))
                .collect()
        };
        let settings = Settings {
            cases: if self.exhaustive {
                CaseSelection::Games(games())
            } else if self.search.cases.is_none() && self.strategy == Strategy::Guided {
                CaseSelection::Thorough {
                    seed,
                    before: DEFAULT_CASES,
                    count,
                }
            } else {
                CaseSelection::Numbered {
                    strategy: self.strategy,
                    seed,
                    count,
                }
            },
            own_tests: Vec::new(),
            budget,
            jobs: self.search.jobs(),
            shrink_time: Some(self.publishing.shrink_time()),
            options: RunFlags::default().options(),
        };
        let under_test = self.mistake.map_or(UnderTest::Engines, UnderTest::Mistake);
        let mut report = examining::examine(&under_test, &settings);
        self.note_coverage(&mut report.examination);
        self.publishing
            .save(&mut report, &under_test, &self.publishing.out, Vec::new());

        let (mut text, examination) = (self.publishing.render(&report), &report.examination);
        if !self.publishing.json && examination.finding.is_none() {
            text = text + "\n" + &tally::render(&examination.tally);
        }
        self.publishing.finish(&[report], &[], &text)
    }

    fn bounds(&self) -> Vec<(u8, u32)> {
        self.board
            .zip(self.depth)
            .map_or(DEFAULT_BOUNDS.into(), |bounds| vec![bounds])
    }

    /// After an exhaustive check that passed, adds a note that gives its bounds and says whether it tried every game.
    fn note_coverage(&self, examination: &mut Examination) {
        if self.exhaustive && examination.verdict == Verdict::Ok {
            let bounds = self
                .bounds()
                .into_iter()
                .map(|(size, seconds)| CoverageNote::Bounds(seconds, size));
            let extent = if examination.cut_short {
                CoverageNote::SomeGames
            } else {
                CoverageNote::AllGames
            };
            examination
                .notes
                .push(extent(Message::joined(", ", bounds)).into());
        }
    }
}
