use std::path::PathBuf;

use super::from_file::FromFile;
use super::publish::{self, Page};
use super::{Exit, Result, examining, output};
use crate::harness::diagnose::Diagnosis;
use crate::harness::report::text::{paragraph, printable};
use crate::harness::report::{self, Report, Story, counted, explanation, seconds};
use crate::tool::examine::{Examinee, Settings};
use crate::tool::output::html::Section;
use crate::tool::output::terminal;

/// Draw a case's game
///
/// With a mistake or a solution, its game stands beside the true one, in the second when it goes
/// wrong.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snakediff show case.txt --at 3
  snakediff show case.txt --trace --solution my.py
  snakediff show case.txt --solution my.py --html replay.html")]
pub struct Args {
    /// A text case, or a libFuzzer artifact or corpus file; - is standard input
    file: PathBuf,
    /// Draw the end of this second [default: the first wrong one, or the fatal one]
    #[arg(long, value_name = "SECOND")]
    at: Option<u32>,
    /// Print a line for each second: time, head, heading, length, event
    #[arg(long)]
    trace: bool,
    /// Which of the file's cases to draw [default: 1]
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u32).range(1..))]
    case: Option<u32>,
    #[command(flatten)]
    page: Page,
    #[command(flatten)]
    from_file: FromFile,
}

impl Args {
    pub fn run(self) -> Result {
        self.page.check()?;
        let file = self.from_file.format.open(&self.file)?;
        let (cases, name) = (file.cases()?, &file.content.name);
        let holds = format!("{name} holds {}", counted(cases.len() as u64, "case"));
        let case = cases.get(self.case.unwrap_or(1) as usize - 1).ok_or_else(|| holds.clone())?;
        let first_of_many = (cases.len() > 1 && self.case.is_none())
            .then(|| format!("{holds}; this is the first, and --case picks another"));
        file.note().iter().chain(&first_of_many).for_each(|note| output::remark("note", note));

        let settings =
            Settings { shown: Some(case.clone()), ..self.from_file.settings(vec![case.clone()], None) };
        let examine = |examinee| examining::examine(&examinee, &settings);
        let outcome = self.from_file.subject.examinee().map(examine);
        let report = outcome.as_ref().map(|outcome| &outcome.report);
        if let Some(outcome) = outcome.as_ref().filter(|outcome| outcome.report.examination.cases == 0) {
            return publish::conclude(std::slice::from_ref(outcome), &terminal::render(outcome));
        }
        let diagnosis = match self.from_file.examinee(&file)? {
            Examinee::Mistake(mistake) => mistake.into(),
            _ => report.map_or_else(Diagnosis::default, |report| report.examination.diagnosis.clone()),
        };
        let mut story = (report.and_then(Report::story)).unwrap_or_else(|| {
            Story::new(case, &diagnosis, report.and_then(|report| report.inside.as_ref()))
        });
        let last = story.playbacks().map(|playback| playback.game.seconds()).max().unwrap_or(0);
        story.focus = self.at.unwrap_or(story.focus);
        if story.focus > last {
            return Err(
                format!("--at is 0 to {last} here, since the game ends then, not {}", story.focus).into()
            );
        }

        self.page.write(|| {
            vec![outcome.as_ref().map(Section::of_outcome).unwrap_or_default().showing(name, &story)]
        })?;
        let mut parts = Vec::new();
        if self.trace {
            parts.push(seconds::render(&story));
            if report.is_some() && story.other.is_none() {
                output::remark(
                    "note",
                    "the program's own game could not be followed, so only the true one is shown",
                );
            }
        }
        if !self.trace || self.at.is_some() {
            parts.extend([summary(&story, report), report::draw(&story, story.focus)]);
        }
        output::print(&parts.join("\n"))?;
        Ok(Exit::NothingWrong)
    }
}

fn summary(story: &Story, report: Option<&Report>) -> String {
    let failed = report.and_then(|report| Some((report, report.examination.finding.as_ref()?)));
    let mut sentences = match failed {
        Some((report, _)) => explanation::paragraphs(report, Some(story)),
        None => story.summary(),
    };
    let result = failed.map_or("gives the right answer on this case".into(), |(_, finding)| {
        match finding.failure.actual.as_str() {
            "" => format!("fails on this case ({})", finding.failure.verdict),
            actual => format!("answers {actual} on this case ({})", finding.failure.verdict),
        }
    });
    sentences.splice(..0, report.map(|report| format!("{} {result}.", printable(&report.subject))));
    sentences.iter().map(|sentence| paragraph(sentence)).collect()
}
