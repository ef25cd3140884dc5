//! Stops a candidate's endless loop without waiting for a timeout. Each run gets an amount of *fuel*, every iteration
//! of a loop burns some, and the run aborts when none is left. Python's `for` loops are exempt.
//!
//! `screen` adds the calls that burn fuel to every candidate in a batch. The functions that they call are in
//! `program/helpers/`.

use snakediff::Case;

use crate::syntax::{Grammar, Node, Role, Splice, Tree};

/// The fuel for one iteration of a `for` loop with a condition or a range. It is small, because such a loop is seldom
/// the endless one, and may well clear a million cells.
const FOR_A_COUNTED_ROUND: u64 = 1;
/// The fuel for one iteration of a `while`, `do` or `for (;;)` loop.
const FOR_ANY_OTHER_ROUND: u64 = 400;

/// The fuel for a game that lasts `seconds`: a fixed amount for setting up, and for each second enough to scan the
/// board twice and to run 250 iterations of a `while` loop.
pub fn for_game(case: &Case, seconds: u32) -> u64 {
    1_500_000 + u64::from(seconds) * (2 * u64::from(case.size()).pow(2) + 250 * FOR_ANY_OTHER_ROUND)
}

/// The splices that every candidate gets before it runs in a batch. They make the loops burn fuel, and remove any
/// package declaration and very long comments.
pub fn instrumentation(tree: &Tree) -> Vec<Splice> {
    // Each copy of a Java program gets a package of its own, and long comments would slow every run.
    let is_left_out = |node: &Node<'_>| {
        node.kind() == "package_declaration"
            || node.is(Role::Comment) && node.starts_line() && node.span().len() > 1_000
    };
    tree.nodes()
        .filter(is_left_out)
        .map(|node| node.replaced(""))
        .chain(burners(tree))
        .collect()
}

/// Prefixes a C or C++ source with the code that counts fuel and reads which candidate to run.
pub fn with_header(source: &str) -> String {
    format!("{}{source}", include_str!("../program/helpers/trial.h"))
}

/// One splice for each loop, which burns fuel on every iteration. In C, `while (c) body` becomes
/// `while (c) if (snakediff_burn(400)); else body`, which needs no new braces.
fn burners(tree: &Tree) -> Vec<Splice> {
    let burner = |node: Node<'_>| {
        let counts = node.kind() != "while_statement" && node.kind() != "do_statement";
        let is_bounded = node
            .child("condition")
            .is_some_and(|test| test.text() != ";")
            || node.kind() != "for_statement";
        let amount = if counts && is_bounded {
            FOR_A_COUNTED_ROUND
        } else {
            FOR_ANY_OTHER_ROUND
        };
        let body = node.child("body")?;
        let header_end = node
            .punctuation()
            .filter(|mark| mark.span().end <= body.span().start)
            .chain(
                node.child("condition")
                    .filter(|test| test.span().end <= body.span().start),
            )
            .map(|part| part.span().end)
            .max()?;
        let (at, text) = match tree.grammar {
            Grammar::Python if counts => return None,
            Grammar::Python => (
                node.span().start + "while".len(),
                format!(" snakediff_burn({amount}) and "),
            ),
            Grammar::Java => (
                header_end,
                format!(" if (snakediff.Trial.burn({amount})); else "),
            ),
            Grammar::JavaScript | Grammar::C => {
                (header_end, format!(" if (snakediff_burn({amount})); else "))
            }
        };
        Some(Splice::new(at..at, text))
    };
    tree.all(Role::Loop).filter_map(burner).collect()
}
