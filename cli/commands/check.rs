use snakediff::internal::{Bounds, Budget, Examination, Mistake, Strategy, Verdict};

use super::examining;
use super::exit::Result;
use super::flags::{self, Running, Search};
use super::publish::Publishing;
use crate::examine::{Cases, Settings, UnderTest};
use crate::output::tally;
use crate::words::{About, Covered, Help, Message};

const DEFAULT_CASES: u64 = 100_000;
/// Boards and depths that together take about a minute on two cores.
const DEFAULT_BOUNDS: [(u8, u32); 5] = [(2, 102), (3, 23), (4, 14), (5, 12), (6, 12)];

#[derive(clap::Args)]
#[command(about = About::Check, long_about = About::Check.and(About::CheckMore))]
#[command(after_help = About::Examples("
  snakediff check --cases 1000000
  snakediff check --mistake start-cell-free
  snakediff check --exhaustive --board 3 --depth 12"))]
pub struct Args {
    #[command(flatten)]
    search: Search,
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
    publishing: Publishing,
}

impl Args {
    pub fn run(self) -> Result {
        self.publishing.page.check()?;
        let seed = self.search.seed.unwrap_or_else(flags::random_seed);
        let (count, budget) = self.search.budget(DEFAULT_CASES, Budget::ALL);
        let games = || {
            self.bounds()
                .into_iter()
                .map(|(size, seconds)| Bounds::by_seconds(size, seconds))
                .collect()
        };
        let settings = Settings {
            cases: if self.exhaustive {
                Cases::Games(games())
            } else if self.search.cases.is_none() && self.strategy == Strategy::Guided {
                Cases::Thorough {
                    seed,
                    before: DEFAULT_CASES,
                    count,
                }
            } else {
                Cases::Numbered {
                    strategy: self.strategy,
                    seed,
                    count,
                }
            },
            own_tests: Vec::new(),
            budget,
            jobs: self.search.jobs(),
            shrink_time: Some(self.publishing.shrink_time()),
            options: Running::default().options(),
        };
        let under_test = self.mistake.map_or(UnderTest::Engines, UnderTest::Mistake);
        let mut outcome = examining::examine(&under_test, &settings);
        self.note_coverage(&mut outcome.report.examination);
        self.publishing
            .save(&mut outcome, &under_test, &self.publishing.out, Vec::new());

        let (mut text, examination) = (
            self.publishing.render(&outcome),
            &outcome.report.examination,
        );
        if !self.publishing.json && examination.finding.is_none() {
            text = text + "\n" + &tally::render(&examination.tally);
        }
        self.publishing.finish(&[outcome], &[], &text)
    }

    fn bounds(&self) -> Vec<(u8, u32)> {
        self.board
            .zip(self.depth)
            .map_or(DEFAULT_BOUNDS.into(), |bounds| vec![bounds])
    }

    fn note_coverage(&self, examination: &mut Examination) {
        if self.exhaustive && examination.verdict == Verdict::Ok {
            let bounds = self
                .bounds()
                .into_iter()
                .map(|(size, seconds)| Covered::Bounds(seconds, size));
            let extent = if examination.cut_short {
                Covered::SomeGames
            } else {
                Covered::AllGames
            };
            examination
                .notes
                .push(extent(Message::joined(", ", bounds)).into());
        }
    }
}
