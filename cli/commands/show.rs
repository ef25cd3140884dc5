//! The `show` subcommand: draws one second of a case's game, or with `--trace` lists every second. Given a mistake, or
//! a solution that behaves like one, it shows the faulty game beside the true one.

use std::path::PathBuf;

use snakediff::internal::{Diagnosis, GameComparison};

use super::exit::{Exit, Result};
use super::from_file::CaseFileFlags;
use super::publish::{self, PageFlags};
use super::{examining, flags, output};
use crate::examine::{Report, UnderTest};
use crate::output::explanation::{self, Paragraph};
use crate::output::html::Section;
use crate::output::{seconds, terminal};
use crate::words::{About, BadValue, Count, Help, Localise, Remark, ShowNote};

#[derive(clap::Args)]
#[command(about = About::Show, long_about = About::Show.and(About::ShowMore))]
#[command(after_help = About::Examples("
  snakediff show case.txt --at 3
  snakediff show case.txt --trace --solution my.py
  snakediff show case.txt --solution my.py --html replay.html"))]
pub struct ShowArgs {
    #[arg(help = Help::ShownFile)]
    file: PathBuf,
    #[arg(long, value_name = "SECOND", value_parser = flags::within(0, u32::MAX), help = Help::At)]
    at: Option<u32>,
    #[arg(long, help = Help::Trace)]
    trace: bool,
    #[arg(long, value_name = "NUMBER", value_parser = flags::within(1, u32::MAX), help = Help::Case)]
    case: Option<u32>,
    #[command(flatten)]
    page: PageFlags,
    #[command(flatten)]
    from_file: CaseFileFlags,
}

impl ShowArgs {
    pub fn run(self) -> Result {
        self.page.check()?;
        self.from_file.check_solution()?;
        let file = self.from_file.format.open(&self.file)?;
        let (cases, name) = (file.cases()?, &file.content.name);
        let holds = || ShowNote::PropertyResult(name.clone(), Count::of(&cases));
        let case = cases
            .get(self.case.unwrap_or(1) as usize - 1)
            .ok_or_else(holds)?;
        let first_of_many = (cases.len() > 1 && self.case.is_none())
            .then(|| ShowNote::FirstOf(name.clone(), Count::of(&cases)).into());
        file.note()
            .iter()
            .chain(&first_of_many)
            .for_each(|note| output::remark(Remark::Note, note));

        let settings = self.from_file.settings(vec![case.clone()], None);
        let examine = |under_test| examining::examine(&under_test, &settings);
        let from_file = self.from_file.failing_version(std::slice::from_ref(case));
        let report = from_file.subject.under_test().map(examine);
        let report = report.as_ref();
        if let Some(report) = report.filter(|report| report.examination.cases == 0) {
            return publish::conclude(std::slice::from_ref(report), &terminal::render(report));
        }
        let diagnosis = match self.from_file.under_test(&file)? {
            UnderTest::Mistake(mistake) => mistake.into(),
            _ => report.map_or_else(Diagnosis::default, |report| {
                report.examination.diagnosis.clone()
            }),
        };
        let mut games = report
            .and_then(Report::games)
            .unwrap_or_else(|| GameComparison::new(case, &diagnosis));
        let last = games
            .playbacks()
            .map(|playback| playback.game.seconds())
            .max()
            .unwrap_or(0);
        games.focus = self.at.unwrap_or(games.focus);
        if games.focus > last {
            return Err(BadValue::TooLate(last, games.focus).into());
        }

        let sentences = summary(&games, report);
        self.page.write(&[], || {
            let section = report.map(Section::of_report).unwrap_or_default();
            vec![section.showing(&name.localised(), &games, &sentences)]
        })?;
        let mut parts = Vec::new();
        if self.trace {
            parts.push(seconds::render(&games));
            if report.is_some_and(|report| report.examination.finding.is_some())
                && games.other.is_none()
            {
                output::remark(Remark::Note, &ShowNote::OnlyTruth);
            }
        }
        if !self.trace || self.at.is_some() {
            parts.extend([
                sentences.iter().map(Paragraph::wrapped).collect(),
                games.draw(&Localise::localised),
            ]);
        }
        output::print(&parts.join("\n"))?;
        Ok(Exit::NothingWrong)
    }
}

/// Returns the paragraphs above the board: how the subject did, if one was run, and what happens in the games.
fn summary(games: &GameComparison, report: Option<&Report>) -> Vec<Paragraph> {
    let Some(report) = report else {
        return explanation::of_games(games);
    };
    let (subject, verdict) = (report.subject.clone(), report.examination.verdict);
    let Some(failure) = report
        .examination
        .finding
        .as_ref()
        .map(|finding| &finding.failure)
    else {
        return [
            vec![Paragraph::prose(ShowNote::IsRight(subject))],
            explanation::of_games(games),
        ]
        .concat();
    };
    let is_still_playing = failure
        .states
        .is_some_and(|(_, actual)| actual.ending.is_none());
    let result = if failure.actual.is_empty() || is_still_playing {
        ShowNote::Fails(subject, verdict)
    } else {
        ShowNote::Answers(subject, failure.actual.clone(), verdict)
    };
    [
        vec![Paragraph::prose(result)],
        explanation::of_report(report, Some(games)),
    ]
    .concat()
}
