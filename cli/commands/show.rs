use std::path::PathBuf;

use snakediff::internal::{Diagnosis, Paragraph, Report, Story, draw, paragraph, paragraphs};

use super::exit::{Exit, Result};
use super::from_file::FromFile;
use super::publish::{self, Page};
use super::{examining, flags, output};
use crate::examine::UnderTest;
use crate::output::html::Section;
use crate::output::{seconds, terminal};
use crate::words::{About, BadValue, Count, Help, Remark, Said, Shown, chosen_locale};

#[derive(clap::Args)]
#[command(about = About::Show, long_about = About::Show.and(About::ShowMore))]
#[command(after_help = About::Examples("
  snakediff show case.txt --at 3
  snakediff show case.txt --trace --solution my.py
  snakediff show case.txt --solution my.py --html replay.html"))]
pub struct Args {
    #[arg(help = Help::ShownFile)]
    file: PathBuf,
    #[arg(long, value_name = "SECOND", value_parser = flags::within(0, u32::MAX), help = Help::At)]
    at: Option<u32>,
    #[arg(long, help = Help::Trace)]
    trace: bool,
    #[arg(long, value_name = "NUMBER", value_parser = flags::within(1, u32::MAX), help = Help::Case)]
    case: Option<u32>,
    #[command(flatten)]
    page: Page,
    #[command(flatten)]
    from_file: FromFile,
}

impl Args {
    pub fn run(self) -> Result {
        self.page.check()?;
        self.from_file.check_solution()?;
        let file = self.from_file.format.open(&self.file)?;
        let (cases, name) = (file.cases()?, &file.content.name);
        let holds = || Shown::Holds(name.clone(), Count::of(&cases));
        let case = cases
            .get(self.case.unwrap_or(1) as usize - 1)
            .ok_or_else(holds)?;
        let first_of_many = (cases.len() > 1 && self.case.is_none())
            .then(|| Shown::FirstOf(name.clone(), Count::of(&cases)).into());
        file.note()
            .iter()
            .chain(&first_of_many)
            .for_each(|note| output::remark(Remark::Note, note));

        let settings = self.from_file.settings(vec![case.clone()], None);
        let examine = |under_test| examining::examine(&under_test, &settings);
        let from_file = self.from_file.failing_version(std::slice::from_ref(case));
        let outcome = from_file.subject.under_test().map(examine);
        let report = outcome.as_ref().map(|outcome| &outcome.report);
        if let Some(outcome) = outcome
            .as_ref()
            .filter(|outcome| outcome.report.examination.cases == 0)
        {
            return publish::conclude(std::slice::from_ref(outcome), &terminal::render(outcome));
        }
        let diagnosis = match self.from_file.under_test(&file)? {
            UnderTest::Mistake(mistake) => mistake.into(),
            _ => report.map_or_else(Diagnosis::default, |report| {
                report.examination.diagnosis.clone()
            }),
        };
        let mut story = report
            .and_then(Report::story)
            .unwrap_or_else(|| Story::new(case, &diagnosis));
        let last = story
            .playbacks()
            .map(|playback| playback.game.seconds())
            .max()
            .unwrap_or(0);
        story.focus = self.at.unwrap_or(story.focus);
        if story.focus > last {
            return Err(BadValue::TooLate(last, story.focus).into());
        }

        let sentences = summary(&story, report);
        self.page.write(&[], || {
            let section = outcome
                .as_ref()
                .map(Section::of_outcome)
                .unwrap_or_default();
            vec![section.showing(&name.said(), &story, &sentences)]
        })?;
        let mut parts = Vec::new();
        if self.trace {
            parts.push(seconds::render(&story, chosen_locale()));
            if report.is_some_and(|report| report.examination.finding.is_some())
                && story.other.is_none()
            {
                output::remark(Remark::Note, &Shown::OnlyTruth);
            }
        }
        if !self.trace || self.at.is_some() {
            parts.extend([
                sentences
                    .iter()
                    .map(|sentence| paragraph(sentence, chosen_locale()))
                    .collect(),
                draw(&story, story.focus, chosen_locale()),
            ]);
        }
        output::print(&parts.join("\n"))?;
        Ok(Exit::NothingWrong)
    }
}

fn summary(story: &Story, report: Option<&Report>) -> Vec<Paragraph> {
    let failed = report.and_then(|report| Some((report, report.examination.finding.as_ref()?)));
    let mut sentences = match failed {
        Some((report, _)) => paragraphs(report, Some(story)),
        None => story.summary().map(Paragraph::prose).collect(),
    };
    let result = |subject: String| match failed.map(|(_, finding)| &finding.failure) {
        None => Shown::IsRight(subject),
        Some(failure) if failure.actual.is_empty() || failure.is_still_playing() => {
            Shown::Fails(subject, failure.verdict)
        }
        Some(failure) => Shown::Answers(subject, failure.actual.clone(), failure.verdict),
    };
    sentences.splice(
        ..0,
        report.map(|report| Paragraph::prose(result(report.subject.clone()))),
    );
    sentences
}
