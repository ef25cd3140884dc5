//! Every event at every value.

use snakediff::internal::{Checks, CrossCheck, Subject, covering_set};

#[test]
fn the_engines_pass_on_the_covering_set() {
    let mut engines = CrossCheck::new(Checks::Sampled);
    if let Some(case) = covering_set().iter().find(|case| engines.judge(case).is_some()) {
        crate::fail(case, "A case of the covering set fails.");
    }
}
