//! What a subject does on many cases, asked on several threads and only once for each.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::case::Case;
use crate::referee::solve;
use crate::subject::Deadline;
use crate::subject::{Failure, Team};

/// A case, its right answer, and how the subject fails on it if it does.
#[derive(Clone, Debug)]
pub struct Observation {
    pub case: Case,
    pub expected: u32,
    pub failure: Option<Failure>,
}

pub struct Observer<'a, 'b> {
    team: &'a mut Team<'b>,
    deadline: Deadline,
    seen: HashMap<Case, Option<Observation>>,
}

impl<'a, 'b> Observer<'a, 'b> {
    pub fn new(team: &'a mut Team<'b>, deadline: Deadline) -> Self {
        Self {
            team,
            deadline,
            seen: HashMap::new(),
        }
    }

    /// One observation for each case, in order, up to the first that the deadline cuts off.
    /// It is `None` where the subject's answer could not be seen.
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
            for subject in self.team.iter_mut() {
                scope.spawn(|| {
                    while let Some(case) = next() {
                        let failure = subject.judge_hastily(case);
                        if subject.is_halted() {
                            break;
                        }
                        let is_unchecked =
                            failure.as_ref().is_some_and(|failure| failure.is_unchecked);
                        let seen = (!is_unchecked).then(|| Observation {
                            case: case.clone(),
                            expected: solve(case),
                            failure: failure.filter(Failure::is_wrong),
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
