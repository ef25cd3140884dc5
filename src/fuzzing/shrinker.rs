//! What must hold of the shrinker, for any case.

use crate::case::Case;
use crate::mistakes::{Mistake, Planted, catalogue};
use crate::referee::Referee;
use crate::shrink::{Size, shrink};
use crate::subject::interrupt::Deadline;
use crate::subject::{Failure, Finding, Subject, Verdict};
use crate::trace::Trace;
use crate::words::Message;

/// A case on which a mistake fails, before and after shrinking.
pub struct Shrunk {
    mistake: &'static Mistake,
    found: Finding,
    small: Finding,
}

impl Shrunk {
    /// The case itself decides which of the mistakes that fail on it is taken. `None` if none fails.
    pub fn for_some_mistake(case: &Case) -> Option<Self> {
        let first = size(case).seconds as usize + case.items();
        catalogue().iter().cycle().skip(first).take(catalogue().len()).find_map(|mistake| {
            let mut subject = Planted::new(mistake.fault);
            let found = Finding::on(&mut subject, case)?;
            let small = shrink(&found, Deadline::NEVER, &(), |case| subject.judge(case));
            Some(Self { mistake, found, small })
        })
    }

    pub fn is_valid(&self) -> Result<(), String> {
        self.demand(self.small.case.to_string().parse().as_ref() == Ok(&self.small.case), "is not valid")
    }

    pub fn is_no_larger(&self) -> Result<(), String> {
        self.demand(size(&self.small.case) <= size(&self.found.case), "is larger")
    }

    pub fn fails_in_the_same_way(&self) -> Result<(), String> {
        let Finding { case, failure } = &self.small;
        let recurs = Planted::new(self.mistake.fault).judge(case).as_ref() == Some(failure);
        self.demand(recurs && failure.is_like(&self.found.failure), "does not fail in the same way")
    }

    fn demand(&self, holds: bool, problem: &str) -> Result<(), String> {
        if holds { Ok(()) } else { Err(format!("shrunk for {}, the case {problem}", self.mistake.name)) }
    }
}

fn size(case: &Case) -> Size {
    Size::of(case, &mut Referee::default())
}

/// All three as a subject, for `repro` and `shrink`.
#[derive(Default)]
pub struct ShrinkerCheck {
    referee: Referee,
}

impl Subject for ShrinkerCheck {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        let expected = self.referee.play(case).seconds();
        let shrunk = Shrunk::for_some_mistake(case)?;
        let problem =
            shrunk.is_valid().and(shrunk.is_no_larger()).and(shrunk.fails_in_the_same_way()).err()?;
        Some(Failure::new(Verdict::RuleBroken, expected, "").because(Message::quoting(problem)))
    }

    fn true_game(&self) -> &Trace {
        self.referee.game()
    }
}
