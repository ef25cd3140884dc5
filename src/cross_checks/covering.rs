//! Every event at every value.

use crate::internal::{covering_set, sampled_cross_check};

#[test]
fn the_engines_pass_on_the_covering_set() {
    for case in covering_set() {
        if let Err(failure) = sampled_cross_check(case) {
            super::fail(case, "A case of the covering set fails.", failure);
        }
    }
}
