//! The shrinker as a subject.

use crate::harness::case::Case;
use crate::harness::mistakes::{Planted, catalogue};
use crate::harness::oracle::Referee;
use crate::harness::shrink::{Size, shrink};
use crate::harness::subject::interrupt::Deadline;
use crate::harness::subject::{Failure, Finding, Subject, Verdict};
use crate::harness::trace::Trace;

#[derive(Default)]
pub struct ShrinkerCheck {
    referee: Referee,
}

impl Subject for ShrinkerCheck {
    fn judge(&mut self, case: &Case) -> Option<Failure> {
        let size = Size::of(case, &mut self.referee);
        let mut mistakes =
            catalogue().iter().cycle().skip(size.seconds as usize + size.items).take(catalogue().len());
        let (mistake, mut subject, found) = mistakes.find_map(|mistake| {
            let mut subject = Planted::new(mistake.fault);
            Finding::on(&mut subject, case).map(|found| (mistake, subject, found))
        })?;
        let small = shrink(&found, Deadline::NEVER, &(), |case| subject.judge(case));

        let problem = if small.case.to_string().parse().as_ref() != Ok(&small.case) {
            "is not valid"
        } else if Size::of(&small.case, &mut Referee::default()) > size {
            "is larger"
        } else if !small.failure.is_like(&found.failure) || subject.judge(&small.case) != Some(small.failure)
        {
            "does not fail in the same way"
        } else {
            return None;
        };
        let detail = format!("shrunk for {}, the case {problem}", mistake.name);
        Some(Failure::new(Verdict::RuleBroken, size.seconds, "").of_kind(problem).because(detail))
    }

    fn true_game(&self) -> &Trace {
        self.referee.game()
    }
}
