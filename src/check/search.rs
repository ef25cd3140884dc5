//! Cases × subject → the first finding, on several threads.
//!
//! Threads take batches in order, and the batches' results are added up in that order too, so
//! the outcome is the same with any number of threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::generate::{Batch, Generator};
use crate::referee::Referee;
use crate::subject::Deadline;
use crate::subject::{Finding, Progress, Status, Subject, Team, TimeLimit, Verdict};
use crate::trace::{Situation, Survey};

pub type Batches = Box<dyn Iterator<Item = Batch> + Send>;

/// When a search ends, if its cases do not run out first.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub time: Option<TimeLimit>,
    /// This many batches are tried however long they take.
    pub at_least: usize,
    /// It ends sooner once it has both tried this many batches and taken this long.
    pub enough: Option<(usize, TimeLimit)>,
}

impl Budget {
    pub const ALL: Self = Self::within(None);

    /// However short the time, one batch is tried.
    pub const fn within(time: Option<TimeLimit>) -> Self {
        Self {
            time,
            at_least: 1,
            enough: None,
        }
    }
}

/// What the cases of a run showed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub cases: u64,
    /// Cases whose answer could not be seen. They count nowhere else.
    pub unchecked: u64,
    pub seconds: u64,
    /// Cases, by situation.
    pub showing: [u64; Situation::ALL.len()],
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            cases: 0,
            unchecked: 0,
            seconds: 0,
            showing: [0; _],
        }
    }
}

#[derive(Debug, Default)]
pub struct Searched {
    /// Up to and including the case of `finding`.
    pub tally: Tally,
    pub finding: Option<Finding>,
    /// The first case with extra output, and its number. The search goes on past it.
    pub extra_output: Option<(u64, Finding)>,
    /// The deadline came before the last case.
    pub cut_short: bool,
}

impl Searched {
    fn append(&mut self, later: Self) {
        if self.finding.is_some() {
            return;
        }
        let before = self.tally.cases;
        if let Some((number, finding)) = later.extra_output {
            self.extra_output.get_or_insert((before + number, finding));
        }
        self.finding = later.finding;
        self.cut_short |= later.cut_short;
        self.tally.cases += later.tally.cases;
        self.tally.unchecked += later.tally.unchecked;
        self.tally.seconds += later.tally.seconds;
        for (sum, count) in self.tally.showing.iter_mut().zip(later.tally.showing) {
            *sum += count;
        }
    }
}

#[derive(Default)]
struct Results {
    total: Searched,
    next: usize,
    /// Batches that were finished before an earlier one.
    early: BTreeMap<usize, Searched>,
}

impl Results {
    fn add(&mut self, number: usize, result: Searched) {
        self.early.insert(number, result);
        while let Some(result) = self.early.remove(&self.next) {
            self.total.append(result);
            self.next += 1;
        }
    }
}

pub fn search(
    team: &mut Team,
    batches: &mut Batches,
    budget: Budget,
    progress: &dyn Progress,
) -> Searched {
    let end = budget.time.map_or(Deadline::NEVER, TimeLimit::start);
    let early_end = budget.enough.map(|(batches, time)| (batches, time.start()));
    let deadline_of = |batch: usize| match early_end {
        _ if batch < budget.at_least => Deadline::NEVER,
        Some((enough, early_end)) if batch >= enough => early_end,
        _ => end,
    };
    let (batches, results) = (
        Mutex::new(batches.enumerate()),
        Mutex::new(Results::default()),
    );
    let last_needed = AtomicUsize::new(usize::MAX);
    let next_batch = || batches.lock().expect("no thread panics").next();
    std::thread::scope(|scope| {
        for subject in team {
            scope.spawn(|| {
                let (mut generator, mut survey) = (Generator::default(), Survey::default());
                while let Some((number, batch)) =
                    next_batch().filter(|&(number, _)| number <= last_needed.load(Relaxed))
                {
                    let is_needed = || number <= last_needed.load(Relaxed);
                    let deadline = deadline_of(number);
                    let result = try_batch(
                        &mut **subject,
                        batch,
                        (&mut generator, &mut survey),
                        deadline,
                        is_needed,
                    );
                    if result.finding.is_some() || result.cut_short {
                        last_needed.fetch_min(number, Relaxed);
                    }
                    let mut results = results.lock().expect("no thread panics");
                    results.add(number, result);
                    progress.tell(Status::Searching {
                        cases: results.total.tally.cases,
                    });
                }
            });
        }
    });
    results.into_inner().expect("no thread panics").total
}

fn try_batch(
    subject: &mut dyn Subject,
    batch: Batch,
    (generator, survey): (&mut Generator, &mut Survey),
    deadline: Deadline,
    is_needed: impl Fn() -> bool,
) -> Searched {
    let mut result = Searched::default();
    let _ = batch.each(generator, |case| {
        // Reading the clock for every case would show in the profile.
        if result.tally.cases % 64 == 0 && deadline.has_passed() {
            result.cut_short = true;
            return ControlFlow::Break(());
        }
        let failure = match subject.judge(case) {
            Some(failure) if failure.verdict == Verdict::ExtraOutput => Some(failure),
            Some(failure) if is_needed() => subject.confirm(case, failure),
            _ => None,
        };
        if failure.is_none() && subject.is_halted() {
            result.cut_short = true;
            return ControlFlow::Break(());
        }
        let tally = &mut result.tally;
        let number = tally.cases + 1;
        if failure.as_ref().is_some_and(|failure| failure.is_unchecked) {
            tally.unchecked += 1;
        } else {
            let referee = Referee::of(case);
            tally.cases += 1;
            tally.seconds += u64::from(referee.game().seconds());
            for situation in survey.situations(case, referee.game()).iter() {
                tally.showing[situation.index()] += 1;
            }
        }
        let Some(failure) = failure else {
            return ControlFlow::Continue(());
        };
        let finding = Finding {
            case: case.clone(),
            failure,
        };
        if finding.failure.verdict == Verdict::ExtraOutput {
            result.extra_output.get_or_insert((number, finding));
            return ControlFlow::Continue(());
        }
        result.finding = Some(finding);
        ControlFlow::Break(())
    });
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Strategy;
    use crate::mistakes::{Fault, Planted};

    #[test]
    fn any_number_of_threads_comes_to_the_same_result() {
        let run = |jobs, seed| {
            let mut team = (0..jobs)
                .map(|_| Box::new(Planted::new(Fault::TooDeepRecursion { depth: 9_999 })) as _)
                .collect();
            let mut batches: Batches = Box::new(Batch::numbered(Strategy::Guided, seed, 0..9_000));
            let found = search(&mut team, &mut batches, Budget::ALL, &());
            (found.tally, found.finding.unwrap())
        };
        for seed in 0..12 {
            assert_eq!(run(1, seed), run(5, seed));
        }
    }
}
