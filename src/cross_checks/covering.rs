//! Every event at every value.

use crate::internal::{covering_set, sampled_cross_check};

#[test]
fn the_engines_pass_on_the_covering_set() {
    for case in covering_set() {
        if sampled_cross_check(case).is_err() {
            super::fail(case, "A case of the covering set fails.");
        }
    }
}
