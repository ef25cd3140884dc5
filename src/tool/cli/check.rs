use super::flags::{self, Running, Search};
use super::publish::Publishing;
use super::{Result, examining};
use crate::harness::campaign::{Budget, Examination};
use crate::harness::generate::{Bounds, Strategy};
use crate::harness::mistakes::Mistake;
use crate::harness::subject::Verdict;
use crate::tool::examine::{Cases, Examinee, Settings};
use crate::tool::output::table;

const DEFAULT_CASES: u64 = 100_000;
/// Boards and depths that together take about a minute on two cores.
const DEFAULT_BOUNDS: [(u8, u32); 5] = [(2, 102), (3, 23), (4, 14), (5, 12), (6, 12)];

/// Cross-check the three engines under the referee and the relations
///
/// Tries 100,000 guided cases and then the covering set, in which every event happens at every value.
/// It ends with a table of what they exercised. With --cases it tries just that many of one strategy.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snakediff check --cases 1000000
  snakediff check --mistake start-cell-free
  snakediff check --exhaustive --board 3 --depth 12")]
pub struct Args {
    #[command(flatten)]
    search: Search,
    /// How cases are made
    #[arg(long, value_name = "NAME", default_value = "guided", value_parser = flags::strategy())]
    strategy: Strategy,
    /// Check a mistake from the catalogue in place of the engines
    #[arg(long, value_name = "NAME", value_parser = flags::mistake(), hide_possible_values = true)]
    mistake: Option<&'static Mistake>,
    /// Play every game within the bounds [default bounds: about a minute's worth]
    #[arg(long, conflicts_with_all = ["cases", "seed", "strategy"])]
    exhaustive: bool,
    /// With --exhaustive: the size of the board
    #[arg(long, value_name = "N", requires_all = ["exhaustive", "depth"], value_parser = clap::value_parser!(u8).range(2..=100))]
    board: Option<u8>,
    /// With --exhaustive: the games that end within this many seconds
    #[arg(long, value_name = "T", requires_all = ["exhaustive", "board"], value_parser = clap::value_parser!(u32).range(2..=10_000))]
    depth: Option<u32>,
    #[command(flatten)]
    publishing: Publishing,
}

impl Args {
    pub fn run(self) -> Result {
        self.publishing.page.check()?;
        let seed = self.search.seed.unwrap_or_else(flags::random_seed);
        let (count, budget) = self.search.budget(DEFAULT_CASES, Budget::ALL);
        let games =
            || self.bounds().into_iter().map(|(size, seconds)| Bounds::by_seconds(size, seconds)).collect();
        let settings = Settings {
            cases: if self.exhaustive {
                Cases::Games(games())
            } else if self.search.cases.is_none() && self.strategy == Strategy::Guided {
                Cases::Thorough { seed, before: DEFAULT_CASES, count }
            } else {
                Cases::Numbered { strategy: self.strategy, seed, count }
            },
            own_tests: Vec::new(),
            budget,
            jobs: self.search.jobs(),
            shrink_time: Some(self.publishing.shrink_time),
            options: Running::default().options(),
            shown: None,
        };
        let examinee = self.mistake.map_or(Examinee::Engines, Examinee::Mistake);
        let mut outcome = examining::examine(&examinee, &settings);
        self.note_coverage(&mut outcome.report.examination);
        self.publishing.save(&mut outcome, &examinee, Running::default());

        let (mut text, examination) = (self.publishing.render(&outcome), &outcome.report.examination);
        if !self.publishing.json && examination.finding.is_none() {
            text = text + "\n" + &table::exercised(&examination.tally);
        }
        self.publishing.finish(&[outcome], &text)
    }

    fn bounds(&self) -> Vec<(u8, u32)> {
        self.board.zip(self.depth).map_or(DEFAULT_BOUNDS.into(), |bounds| vec![bounds])
    }

    fn note_coverage(&self, examination: &mut Examination) {
        if self.exhaustive && examination.verdict == Verdict::Ok {
            let bounds: Vec<_> = self
                .bounds()
                .iter()
                .map(|(size, seconds)| format!("within {seconds} seconds on {size} × {size}"))
                .collect();
            let extent = if examination.cut_short {
                "The run was cut short, so this is only part of the"
            } else {
                "These are all the"
            };
            examination.notes.push(format!("{extent} games that end {}.", bounds.join(", ")));
        }
    }
}
