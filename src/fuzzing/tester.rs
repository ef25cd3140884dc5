//! Holds cases to a property for a fuzz target or a test, and makes a failure into its own report.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::CHECKOUT_COMMAND;
use crate::case::Case;
use crate::check::{Budget, Examination, Plan};
use crate::generate::written_out;
use crate::report::{Report, text};
use crate::subject::{Clock, Finding, Holds, InProcess, Verdict};
use crate::watchdog::{TIME_FOR_A_CALL, wait_for_hang};

const SHRINK_TIME: Duration = Duration::from_secs(3);

pub struct Tester {
    subject: InProcess<'static>,
    property: fn(&Case) -> Holds,
    cases: u64,
}

impl Tester {
    /// If an engine never returns, another thread calls `on_hang`, which should end the process.
    pub fn new(
        property: fn(&Case) -> Holds,
        on_hang: impl FnOnce(Examination) + Send + 'static,
    ) -> Self {
        let subject = InProcess::new(property);
        let heartbeats = [Arc::clone(&subject.heartbeat)];
        std::thread::spawn(move || {
            // The subject and the thread that it ran on hold the others.
            let is_over = || Arc::strong_count(&heartbeats[0]) == 1;
            if let Some(hang) = wait_for_hang(&heartbeats, TIME_FOR_A_CALL, is_over) {
                on_hang(Examination::of_hang(hang, &heartbeats));
            }
        });
        Self {
            subject,
            property,
            cases: 0,
        }
    }

    /// If `case` fails, the smallest case that fails in the same way.
    pub fn test(&mut self, case: &Case) -> Option<Examination> {
        self.cases += 1;
        let finding = Finding::on(&mut self.subject, case)?;

        let mut shrinking = InProcess::new(self.property);
        shrinking.heartbeat = Arc::clone(&self.subject.heartbeat);
        let plan = Plan {
            batches: Box::new(std::iter::empty()),
            budget: Budget::ALL,
            shrink_time: Some(Clock::Wall.limit(SHRINK_TIME)),
            work_clock: Clock::Wall,
        };
        let examination = plan.explain(vec![Box::new(shrinking)], finding, &());
        Some(Examination {
            cases: self.cases,
            ..examination
        })
    }
}

/// A fuzz target in a checkout of this project.
#[derive(Clone, Copy)]
pub struct FuzzTarget {
    pub name: &'static str,
    pub checkout: &'static str,
}

impl FuzzTarget {
    /// The report of a failure, which ends with what to do next. A case that reproduces it is saved as an artifact.
    ///
    /// `repeat` tells how to repeat the whole run, which is the only way to a failure that needs other games.
    pub fn report(self, examination: Examination, repeat: &str) -> String {
        let next = match &examination.finding {
            Some(finding) if !examination.needs_other_games() => self.save(finding),
            _ => format!("Repeat: {repeat}"),
        };
        format!(
            "\n{}\n{next}\n",
            text::render(&Report::new(self.name.into(), None, examination))
        )
    }

    fn save(self, Finding { case, failure }: &Finding) -> String {
        let hangs = failure.verdict == Verdict::Timeout && self.name != "planted";
        let mut hasher = DefaultHasher::new();
        case.hash(&mut hasher);
        let name = format!(
            "{}-{:016x}",
            if hangs { "hang" } else { "smallest" },
            hasher.finish()
        );
        let checkout = Path::new(self.checkout);
        let folder = checkout.join("fuzz").join("artifacts").join(self.name);
        let file = folder.join(&name);
        // `cargo fuzz tmin` takes the newest artifact for its result, so one that is there is left as it is.
        if !file.exists()
            && let Err(error) = std::fs::create_dir_all(&folder)
                .and_then(|()| std::fs::write(&file, written_out(case)))
        {
            return format!(
                "The case could not be saved in {}: {error}",
                folder.display()
            );
        }

        let file = typed(file);
        let mut lines = vec![format!("Replay: cargo fuzz run {} {file}", self.name)];
        if hangs {
            lines.push(format!("Shrink: {CHECKOUT_COMMAND} shrink {file}"));
        }
        // A planted mistake is wrong on purpose, and the regression tests play only the engines.
        if ["differential", "metamorphic"].contains(&self.name) {
            let kept = typed(checkout.join("reference").join("cases").join(name + ".in"));
            lines.push(format!("Keep as a regression test: cp {file} {kept}"));
        }
        lines.join("\n")
    }
}

/// A path as it is typed in the current folder.
fn typed(path: PathBuf) -> String {
    let here = std::env::current_dir()
        .and_then(std::fs::canonicalize)
        .unwrap_or_default();
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let real = folder.map_or(path.clone(), |folder| {
        folder.join(path.file_name().unwrap_or_default())
    });
    match real.strip_prefix(here) {
        Ok(below) => below.display().to_string(),
        Err(_) => format!("\"{}\"", path.display()),
    }
}
