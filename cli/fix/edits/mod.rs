//! The edits that might fix a program, the likeliest first.
//!
//! Each kind is written once, against the syntax tree. `dialect.rs` has what differs by language.
//! An edit may well be nonsense, which costs only the time to try it.

mod conditions;
mod dialect;
mod edit;
mod expressions;
mod insertions;
mod layout;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;

use std::collections::HashSet;

use edit::Edits;
pub use edit::{EditKind, SourceEdit};
use vocabulary::Vocabulary;

use super::FixBudget;
use crate::syntax::{Node, Role, Tree};

/// What is known of the fault. It changes only the order of the edits.
#[derive(Clone, Default)]
pub struct Hints {
    pub kinds: Vec<EditKind>,
    /// Where the program crashes.
    pub line: Option<usize>,
    /// It reads memory that was never given a value.
    pub is_uninitialised: bool,
}

/// None are returned if the budget is spent on the way.
pub fn propose(tree: &Tree, hints: &Hints, budget: FixBudget) -> Vec<SourceEdit> {
    let (words, mut edits) = (Vocabulary::of(tree, budget), Edits::default());
    for propose in [
        tokens::propose,
        expressions::propose,
        conditions::propose,
        statements::propose,
        insertions::propose,
    ] {
        propose(&words, &mut edits);
    }
    if budget.is_spent() {
        return Vec::new();
    }
    let mut edits = edits.with_twins();
    let mut named_there: Vec<&str> = tree
        .all(Role::Name)
        .filter(|name| hints.line == Some(name.line()))
        .map(Node::text)
        .collect();
    named_there.retain(|name| {
        words
            .variables
            .iter()
            .any(|variable| variable.name == *name && variable.sort != "int")
    });
    let lines: Vec<&str> = tree.text.split('\n').collect();
    // A loop that reads past the end of the input can hide a fault, by the luck of what it then stores.
    let readers = tree
        .all(Role::Loop)
        .filter(|node| Some(*node) != words.game && vocabulary::reads_input(*node));
    let headers: Vec<_> = readers
        .filter_map(|node| Some(node.span().start..node.child("body")?.span().start))
        .collect();
    for edit in &mut edits {
        let reads_less = edit.splices[0].text == "<";
        if !reads_less && headers.iter().any(|header| edit.splices[0].lies_in(header)) {
            edit.cost += 4;
        }
        // Only valgrind can tell such a fix from luck, and it is slow. So the traps come first: one is a missing `= {0}`.
        if hints.is_uninitialised && edit.kind == EditKind::Trap {
            edit.cost -= 14;
        }
        // A removal starts with the line break before its statement.
        let span = &edit.splices[0].span;
        let line = tree.line_at(span.end - tree.text[span.clone()].trim_start().len());
        // An index that is out of range is blamed where it is used, and fixed where the array is made.
        let sizes_suspect = edit.kind == EditKind::Size
            && named_there
                .iter()
                .any(|name| lines[line - 1].contains(name));
        if hints.line == Some(line) || sizes_suspect {
            edit.cost -= 2;
        }
        if hints.kinds.contains(&edit.kind) {
            edit.cost -= 2;
        }
    }
    let is_outside_game = |edit: &SourceEdit| {
        !words
            .game
            .is_some_and(|game| edit.splices[0].lies_in(&game.span()))
    };
    edits.sort_by_key(|edit| (edit.cost, edit.splices.len(), is_outside_game(edit)));
    let mut seen = HashSet::new();
    let changes = |edit: &SourceEdit| {
        edit.splices
            .iter()
            .any(|splice| tree.text[splice.span.clone()] != splice.text)
    };
    edits.retain(|edit| changes(edit) && seen.insert(edit.splices.clone()));
    edits
}
