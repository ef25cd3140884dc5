//! Makes every loop of a candidate burn fuel, so that an endless one ends at once and by itself.

use snakediff::Case;

use crate::syntax::{Grammar, Node, Role, Splice, Tree};

/// A loop that counts is seldom the endless one, and may well clear a million cells.
const FOR_A_COUNTED_ROUND: u64 = 1;
const FOR_ANY_OTHER_ROUND: u64 = 400;

/// Enough to go over the whole board, and along the whole snake, in each second.
pub fn for_game(case: &Case, seconds: u32) -> u64 {
    1_500_000 + u64::from(seconds) * (2 * u64::from(case.size()).pow(2) + 250 * FOR_ANY_OTHER_ROUND)
}

/// The changes that every candidate gets before it runs in a batch.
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

/// A C or C++ source, with the code that counts its fuel and reads which candidate is to run.
pub fn with_header(source: &str) -> String {
    format!("{}{source}", include_str!("../program/helpers/trial.h"))
}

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
            .marks()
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
