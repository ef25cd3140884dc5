//! The saved cases in `reference/cases`, on every engine.

use std::fs;

use crate::Case;
use crate::internal::{CHECKOUT_COMMAND, cross_check};

use super::regressions;

#[test]
fn every_saved_case_passes_the_referee_and_the_relations() {
    let files = fs::read_dir(regressions())
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .collect();
    assert!(!inputs.is_empty());
    for input in inputs {
        let name = shlex::try_quote(input.to_str().unwrap()).unwrap();
        let read = |path| {
            fs::read_to_string(path).unwrap_or_else(|error| panic!("{name}, or its .ans: {error}"))
        };
        let case: Case = read(input.clone())
            .parse()
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(
            read(input.with_extension("ans")).trim(),
            crate::solve(&case).to_string(),
            "the .ans of {name}"
        );
        if let Err(fault) = cross_check(&case) {
            panic!("{name}\n{fault}\nReplay: {CHECKOUT_COMMAND} repro {name}\n");
        }
    }
}
