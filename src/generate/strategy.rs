//! Implements proptest's `any::<Case>()` with the pilot.
//!
//! proptest shrinks a case by its bytes, in up to a thousand steps, and runs the test at each step. A test that calls
//! `Check::run_case` has already shrunk the case by its meaning, and would do so again at every step. So `run_case`
//! leaves its result in this file's thread-local variable, and the strategy offers that case as its only step.

use std::cell::RefCell;

use proptest::collection::vec;
use proptest::prelude::{Arbitrary, BoxedStrategy, Strategy, any};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;

use super::from_fuzzer_input;
use crate::case::Case;

thread_local! {
    /// The last case that failed on this thread, and what it was shrunk to. proptest passes a test nothing but its
    /// value, so there is no other way back to the strategy. It is only a hint: proptest runs the test on it.
    static LAST_SHRUNK: RefCell<Option<(Case, Case)>> = const { RefCell::new(None) };
}

/// Tells the strategy that `failing` has been shrunk to `shrunk`.
pub fn suggest_to_proptest(failing: &Case, shrunk: &Case) {
    LAST_SHRUNK.set(Some((failing.clone(), shrunk.clone())));
}

/// `any::<Case>()` is a guided case. It shrinks by its choices, or straight to the case that
/// [`Check::run_case`](crate::Check::run_case) has found.
impl Arbitrary for Case {
    type Parameters = ();
    type Strategy = BoxedStrategy<Self>;

    fn arbitrary_with((): ()) -> Self::Strategy {
        AnyCase.boxed()
    }
}

/// The strategy behind `any::<Case>()`.
#[derive(Debug)]
struct AnyCase;

impl Strategy for AnyCase {
    type Tree = CaseTree;
    type Value = Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let by_bytes = vec(any::<u8>(), 0..512).prop_map(|bytes| from_fuzzer_input(&bytes));
        Ok(CaseTree {
            by_bytes: Box::new(by_bytes.new_tree(runner)?),
            suggested: None,
        })
    }
}

/// One generated case, and the ways in which proptest can shrink it.
struct CaseTree {
    by_bytes: Box<dyn ValueTree<Value = Case>>,
    /// The shrunk case, while it is the current value.
    suggested: Option<Case>,
}

impl ValueTree for CaseTree {
    type Value = Case;

    fn current(&self) -> Case {
        self.suggested
            .clone()
            .unwrap_or_else(|| self.by_bytes.current())
    }

    fn simplify(&mut self) -> bool {
        if self.suggested.is_some() {
            return false;
        }
        let hint = LAST_SHRUNK
            .take()
            .filter(|(failing, _)| *failing == self.by_bytes.current());
        self.suggested = hint.map(|(_, shrunk)| shrunk);
        self.suggested.is_some() || self.by_bytes.simplify()
    }

    fn complicate(&mut self) -> bool {
        self.suggested.take().is_some() || self.by_bytes.complicate()
    }
}
