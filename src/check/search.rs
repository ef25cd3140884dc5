//! Searches for the first failing case, on several threads. `CheckPlan::run` calls it.
//!
//! The threads take batches of cases in order, and the batches' results are added up in that same order. So the result
//! is the same with any number of threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::result::Tally;
use crate::deadline::{CancelToken, Deadline, TimeLimit};
use crate::generate::{CaseBatch, Generator};
use crate::progress::{Progress, Stage};
use crate::referee::true_game;
use crate::subject::{Finding, Subject};

/// The cases of a search, in order. The sequence may be endless.
pub type CaseBatches = Box<dyn Iterator<Item = CaseBatch> + Send>;

/// When a search stops, if its cases do not run out first.
#[derive(Clone, Copy, Debug)]
pub struct SearchBudget {
    /// The most time that the search may take. `None` means no limit.
    pub time: Option<TimeLimit>,
    /// How many batches are tried, however long they take.
    pub at_least: usize,
    /// A number of batches and a shorter time. The search stops early once it has reached both.
    pub enough: Option<(usize, TimeLimit)>,
}

impl SearchBudget {
    /// The budget that tries every case.
    pub const ALL: Self = Self::within(None);

    /// A budget of `time`. The first batch is tried however short that is.
    pub const fn within(time: Option<TimeLimit>) -> Self {
        Self {
            time,
            at_least: 1,
            enough: None,
        }
    }
}

/// What a search, or one batch of it, has found.
#[derive(Debug, Default)]
pub struct SearchResult<D> {
    /// The counts of the cases up to and including that of `finding`.
    pub tally: Tally,
    pub finding: Option<Finding<D>>,
    /// The first minor failure, with the number of its case. The search goes on past it.
    pub first_minor: Option<(u64, Finding<D>)>,
    /// Whether the deadline came before the last case.
    pub cut_short: bool,
}

impl<D> SearchResult<D> {
    /// Adds the result of the next batch, unless a failure has already ended the search.
    fn append(&mut self, later: Self) {
        if self.finding.is_some() {
            return;
        }
        if let Some((number, finding)) = later.first_minor {
            self.first_minor
                .get_or_insert((self.tally.cases + number, finding));
        }
        self.finding = later.finding;
        self.cut_short |= later.cut_short;
        self.tally.add(&later.tally);
    }
}

/// Adds up the results of batches in the order of their numbers, in whatever order the threads finish them.
#[derive(Default)]
struct OrderedResults<D> {
    total: SearchResult<D>,
    /// The number of the batch that `total` is waiting for.
    next: usize,
    /// The batches that were finished before an earlier one.
    early: BTreeMap<usize, SearchResult<D>>,
}

impl<D> OrderedResults<D> {
    fn add(&mut self, number: usize, result: SearchResult<D>) {
        self.early.insert(number, result);
        while let Some(result) = self.early.remove(&self.next) {
            self.total.append(result);
            self.next += 1;
        }
    }
}

/// Judges the cases of `batches` until one fails, they run out, or `budget` is spent. Each subject gets one thread.
pub fn search<S: Subject>(
    subjects: &mut [S],
    batches: &mut CaseBatches,
    budget: SearchBudget,
    cancel: CancelToken,
    progress: &dyn Progress,
) -> SearchResult<S::Details> {
    let no_limit = Deadline::only_if(cancel);
    let end = budget.time.map_or(no_limit, |time| time.start(cancel));
    let early_end = budget
        .enough
        .map(|(batches, time)| (batches, time.start(cancel)));
    let deadline_of = |batch: usize| match early_end {
        _ if batch < budget.at_least => no_limit,
        Some((enough, early_end)) if batch >= enough => early_end,
        _ => end,
    };
    let batches = Mutex::new(batches.enumerate());
    let results = Mutex::new(OrderedResults::default());
    // Once a batch has ended the search, the batches after it are no longer needed.
    let last_needed = AtomicUsize::new(usize::MAX);
    let is_needed = |number: usize| number <= last_needed.load(Relaxed);
    let next_batch = || batches.lock().expect("no thread panics").next();
    std::thread::scope(|scope| {
        for subject in subjects {
            scope.spawn(|| {
                let mut generator = Generator::default();
                while let Some((number, batch)) =
                    next_batch().filter(|&(number, _)| is_needed(number))
                {
                    let deadline = deadline_of(number);
                    let result = try_batch(subject, batch, &mut generator, deadline, || {
                        is_needed(number)
                    });
                    if result.finding.is_some() || result.cut_short {
                        last_needed.fetch_min(number, Relaxed);
                    }
                    let mut results = results.lock().expect("no thread panics");
                    results.add(number, result);
                    progress.update(Stage::Searching {
                        cases: results.total.tally.cases,
                    });
                }
            });
        }
    });
    results.into_inner().expect("no thread panics").total
}

/// Judges the cases of one batch, up to the first failure that is not a minor one.
///
/// Confirming a failure can be slow, so it is skipped once `is_needed` says that an earlier batch has ended the search.
fn try_batch<S: Subject>(
    subject: &mut S,
    batch: CaseBatch,
    generator: &mut Generator,
    deadline: Deadline,
    is_needed: impl Fn() -> bool,
) -> SearchResult<S::Details> {
    let mut result = SearchResult::default();
    let _ = batch.each(generator, |case| {
        // Reading the clock for every case would show in the profile.
        if result.tally.cases % 64 == 0 && deadline.has_passed() {
            result.cut_short = true;
            return ControlFlow::Break(());
        }
        let game = true_game(case);
        let failure = match subject.judge(&game) {
            Some(minor) if !minor.is_serious() => Some(minor),
            Some(failure) if is_needed() => subject.confirm(&game, failure),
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
            tally.cases += 1;
            tally.seconds += u64::from(game.answer());
            for situation in game.situations().iter() {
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
        if !finding.failure.is_serious() {
            result.first_minor.get_or_insert((number, finding));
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
    use crate::mistakes::{Fault, FaultySubject};

    #[test]
    fn any_number_of_threads_comes_to_the_same_result() {
        let run = |jobs, seed| {
            let mut subjects: Vec<_> = (0..jobs)
                .map(|_| FaultySubject::new(Fault::TooDeepRecursion { depth: 9_999 }))
                .collect();
            let mut batches: CaseBatches =
                Box::new(CaseBatch::numbered(Strategy::Guided, seed, 0..9_000));
            let found = search(
                &mut subjects,
                &mut batches,
                SearchBudget::ALL,
                CancelToken::NEVER,
                &(),
            );
            (found.tally, found.finding.unwrap())
        };
        for seed in 0..12 {
            assert_eq!(run(1, seed), run(5, seed));
        }
    }
}
