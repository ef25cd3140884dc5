//! Runs a subject on many cases, on several threads, and remembers each result so that no case runs twice.
//!
//! Both kinds of diagnosis get their results from an [`Observer`].

use std::collections::HashMap;
use std::sync::Mutex;

use crate::case::Case;
use crate::deadline::Deadline;
use crate::referee::true_game;
use crate::subject::{Failure, Subject};

/// A case, its right answer, and how the subject fails on it if it does.
#[derive(Clone, Debug)]
pub struct Observation {
    pub case: Case,
    pub expected: u32,
    pub failure: Option<Failure>,
}

/// Runs cases on the copies of a subject, one copy to a thread, until a deadline.
pub struct Observer<'a, S> {
    subjects: &'a mut [S],
    deadline: Deadline,
    /// The result of each case that has been run. It is `None` if the run was cut off before its answer.
    seen: HashMap<Case, Option<Observation>>,
}

impl<'a, S: Subject> Observer<'a, S> {
    pub fn new(subjects: &'a mut [S], deadline: Deadline) -> Self {
        Self {
            subjects,
            deadline,
            seen: HashMap::new(),
        }
    }

    /// Returns the subject's result on each of `cases`, in order. The list is shorter if the deadline passes. An entry
    /// is `None` if that run was cut off before its answer.
    pub fn observe(&mut self, cases: &[Case]) -> Vec<Option<Observation>> {
        let unseen = Mutex::new(cases.iter().filter(|case| !self.seen.contains_key(case)));
        let next = || {
            unseen
                .lock()
                .expect("no thread panics")
                .next()
                .filter(|_| !self.deadline.has_passed())
        };
        let new = Mutex::new(Vec::new());
        std::thread::scope(|scope| {
            for subject in self.subjects.iter_mut() {
                scope.spawn(|| {
                    while let Some(case) = next() {
                        let game = true_game(case);
                        let failure = subject
                            .judge_with_short_timeout(&game)
                            .map(|failure| failure.split().0);
                        if subject.is_halted() {
                            break;
                        }
                        let is_unchecked =
                            failure.as_ref().is_some_and(|failure| failure.is_unchecked);
                        let seen = (!is_unchecked).then(|| Observation {
                            case: case.clone(),
                            expected: game.answer(),
                            failure: failure.filter(Failure::is_serious),
                        });
                        new.lock()
                            .expect("no thread panics")
                            .push((case.clone(), seen));
                    }
                });
            }
        });
        self.seen
            .extend(new.into_inner().expect("no thread panics"));
        cases
            .iter()
            .map_while(|case| self.seen.get(case).cloned())
            .collect()
    }
}
