use std::path::PathBuf;

use super::publish::Page;
use super::replaying::Replaying;
use super::{Exit, Result, output};
use crate::fuzzing::{self, Target};
use crate::program::text::printable;
use crate::report::html::Section;
use crate::report::text::{self, paragraph};
use crate::report::{self, Report, Story, counted, seconds};

/// Draw a case's game
///
/// With a mistake, or a solution that has a known one, the true game and the mistaken one stand
/// side by side at the second when they part.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snakediff show case.txt --at 3
  snakediff show case.txt --trace
  snakediff show case.txt --solution my.py --html replay.html")]
pub struct Args {
    /// A text case, or a libFuzzer artifact or corpus file; - is standard input
    file: PathBuf,
    /// Draw the end of this second [default: when the games part, or the fatal one]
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
    replaying: Replaying,
}

impl Args {
    pub fn run(self) -> Result {
        self.page.check()?;
        let file = self.replaying.format.open(&self.file)?;
        let (cases, name) = (file.cases()?, &file.input.name);
        let holds = format!("{name} holds {}", counted(cases.len() as u64, "case"));
        let case = cases.get(self.case.unwrap_or(1) as usize - 1).ok_or_else(|| holds.clone())?;
        let first_of_many = (cases.len() > 1 && self.case.is_none())
            .then(|| format!("{holds}; this is the first, and --case picks another"));
        file.note().iter().chain(&first_of_many).for_each(|note| output::remark("note", note));

        let chosen = self.replaying.choice.chosen();
        let is_planted = chosen.is_none() && file.target == Some(Target::Planted);
        let mistake =
            if is_planted { Some(fuzzing::planted_mistake()?) } else { self.replaying.choice.mistake };
        let report = chosen.map(|subject| self.replaying.run(&subject, std::slice::from_ref(case), None));
        if let Some(report) = report.as_ref().filter(|report| report.examination.trouble.is_some()) {
            return super::publish::conclude(std::slice::from_ref(report), &text::render(report));
        }
        let diagnosis =
            mistake.map(Into::into).or(report.as_ref().and_then(|report| report.examination.diagnosis));
        let mut story = Story::new(case, diagnosis);
        let last = story.replays().map(|replay| replay.game.seconds()).max().unwrap_or(0);
        story.focus = self.at.unwrap_or(story.focus);
        if story.focus > last {
            return Err(
                format!("--at is 0 to {last} here, since the game ends then, not {}", story.focus).into()
            );
        }

        self.page.write(|| {
            vec![report.as_ref().map(Section::of_report).unwrap_or_default().showing(name, &story)]
        })?;
        let mut parts = Vec::new();
        if self.trace {
            parts.push(seconds::render(&story));
        }
        if !self.trace || self.at.is_some() {
            parts.extend([summary(&story, report.as_ref()), report::draw(&story, story.focus)]);
        }
        output::print(&parts.join("\n"))?;
        Ok(Exit::NothingWrong)
    }
}

fn summary(story: &Story, report: Option<&Report>) -> String {
    let failed = report.and_then(|report| Some((report, report.examination.finding.as_ref()?)));
    let mut sentences = match failed {
        Some((report, _)) => text::explanation(report, story),
        None => [Some(story.ending()), story.parting()].into_iter().flatten().collect(),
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
