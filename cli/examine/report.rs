//! Everything that the command has to say about one subject. `output` prints it as text, as JSON or as a page.

use std::path::PathBuf;

use snakediff::internal::GameComparison;

use super::checklist::RuleResult;
use super::examination::Examination;
use super::fix_result::{Fix, FixResult};
use super::own_tests::OwnTestScore;
use crate::program::Program;
use crate::verdict::Verdict;
use crate::words::{CaseSource, Count, Message, Next, SearchSummary, StartupProblem, UsageNote};

/// The report on one subject. A command fills it in step by step: first the examination, then the saved files, the
/// checklist of rules and the fix.
pub struct Report {
    /// The subject's name: a path, a command line, a mistake's name, or `engines`.
    pub subject: String,
    pub seed: Option<u64>,
    /// The file that the cases came from.
    pub file: Option<Message>,
    pub examination: Examination,
    /// The program never gets as far as a game, so the report draws none.
    pub never_plays: bool,
    /// Why the program never gets as far as a game, if that is known. The first sentence sums up the others.
    pub startup_problem: Vec<StartupProblem>,
    /// Whether a named mistake comes with advice. The advice is left out beside a tested fix, which says more.
    pub gives_advice: bool,
    /// The text of the user's file.
    pub source: Option<String>,
    /// How the program did on the user's own tests.
    pub own_tests: Option<OwnTestScore>,
    /// Which rules a program that failed gets right.
    pub rules: Vec<RuleResult>,
    /// The time and the memory that a program that passed has needed.
    pub usage: Vec<UsageNote>,
    /// The command to run next, after a pass that shows little.
    pub next: Option<Next>,
    /// Where the failing case has been saved.
    pub saved: Option<PathBuf>,
    /// The command that runs the failing case again.
    pub replay: Option<String>,
    /// A program that failed, which is kept until a fix has been looked for.
    pub program: Option<Program>,
    /// `None` until a fix has been looked for.
    pub fix_result: Option<FixResult>,
}

impl Report {
    pub fn new(subject: String, seed: Option<u64>, examination: Examination) -> Self {
        Self {
            subject,
            seed,
            file: None,
            examination,
            never_plays: false,
            startup_problem: Vec::new(),
            gives_advice: true,
            source: None,
            own_tests: None,
            rules: Vec::new(),
            usage: Vec::new(),
            next: None,
            saved: None,
            replay: None,
            program: None,
            fix_result: None,
        }
    }

    /// The fix, if one has been found.
    pub fn fix(&self) -> Option<&Fix> {
        match &self.fix_result {
            Some(FixResult::Found(fix)) => Some(fix),
            _ => None,
        }
    }

    /// The games to draw. `None` if nothing failed, or the program never gets as far as a game.
    pub fn games(&self) -> Option<GameComparison> {
        let finding = self
            .examination
            .finding
            .as_ref()
            .filter(|_| !self.never_plays)?;
        Some(GameComparison::of_finding(
            finding,
            &self.examination.diagnosis,
        ))
    }

    /// The line that says how many cases were tried, and where they came from. `None` if none could be.
    pub fn search_summary(&self) -> Option<SearchSummary> {
        let examination = &self.examination;
        let source = self.file.clone().map(CaseSource::File);
        let source = source
            .or(self.seed.map(CaseSource::Seed))
            .unwrap_or(CaseSource::Unnamed);
        let cases = Count(examination.cases);
        let Some(finding) = &examination.finding else {
            let seconds = format!("{:.1}", examination.search_time.as_secs_f32());
            return match examination.verdict {
                Verdict::Ok => Some(SearchSummary::Passed(cases, source, seconds)),
                Verdict::Interrupted => Some(SearchSummary::Stopped(cases, source)),
                _ => None,
            };
        };
        let (before, after) = (
            examination.lines_found,
            finding.case.to_string().lines().count(),
        );
        Some(if finding.failure.stall().is_some() {
            // Other threads go on while one hangs, so the number of the failing case is not known.
            SearchSummary::Stopped(cases, source)
        } else if after < before {
            SearchSummary::Shrunk(cases, source, before, after)
        } else {
            SearchSummary::Failed(cases, source)
        })
    }
}
