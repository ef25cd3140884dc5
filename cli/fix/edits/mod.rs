//! Lists the small source edits that might fix a program, the likeliest first. `search` calls [`propose`] once for each
//! version of the program that it explores. An edit may be nonsense or fail to compile, which only wastes the time to
//! try it.
//!
//! Five modules, the *proposers*, walk the syntax tree and add edits. Each is written once for all languages:
//! - `tokens` replaces one operator, constant or name.
//! - `expressions` rewrites an expression.
//! - `conditions` changes a condition, or guards code with a new one.
//! - `statements` deletes, moves or rewrites a statement.
//! - `insertions` adds a missing statement.
//!
//! The proposers share `edit` (the list of edits), `vocabulary` (the program's own names and values), `dialect` (what
//! differs by language) and `layout` (indentation and braces).
//!
//! Terms used throughout:
//! - An edit's *cost* says how unlikely the edit is to be the fix. Edits with lower costs are tried first.
//! - A *guard* is a test that protects other code, like the first half of `!q.empty() && q.front() == t`.
//! - A *trap* is a well-known pitfall of a language, such as comparing Java strings with `==`.
//! - A *pair* is two expressions that may be a row and a column, like `r` and `c` in `grid[r][c]` or `(r, c)`.
//! - The *game loop* is the loop that simulates the game.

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

/// What is already known about the fault. Hints change only the order of the edits.
#[derive(Clone, Default)]
pub struct Hints {
    /// The kinds of edit that usually fix such a fault.
    pub kinds: Vec<EditKind>,
    /// The line on which the program crashes.
    pub line: Option<usize>,
    /// Whether the program reads uninitialised memory.
    pub is_uninitialised: bool,
}

/// Returns the distinct edits of `tree`, sorted by cost. The list is empty if the budget runs out meanwhile.
pub fn propose(tree: &Tree, hints: &Hints, budget: FixBudget) -> Vec<SourceEdit> {
    let (vocabulary, mut edits) = (Vocabulary::of(tree, budget), Edits::default());
    for propose in [
        tokens::propose,
        expressions::propose,
        conditions::propose,
        statements::propose,
        insertions::propose,
    ] {
        propose(&vocabulary, &mut edits);
    }
    if budget.is_spent() {
        return Vec::new();
    }
    let mut edits = edits.with_twins();
    // Find the variables, other than integers, on the line that crashes. One may be an array that is too small.
    let mut named_there: Vec<&str> = tree
        .all(Role::Name)
        .filter(|name| hints.line == Some(name.line()))
        .map(Node::text)
        .collect();
    named_there.retain(|name| {
        vocabulary
            .variables
            .iter()
            .any(|variable| variable.name == *name && variable.type_name != "int")
    });
    let lines: Vec<&str> = tree.text.split('\n').collect();
    // An edit that makes an input loop read past the end of the input can hide a fault by luck. So edits to the header
    // of such a loop are tried later, except a change to `<`, which usually reads less.
    let readers = tree
        .all(Role::Loop)
        .filter(|node| Some(*node) != vocabulary.game && vocabulary::reads_input(*node));
    let headers: Vec<_> = readers
        .filter_map(|node| Some(node.span().start..node.child("body")?.span().start))
        .collect();
    for edit in &mut edits {
        let reads_less = edit.splices[0].text == "<";
        if !reads_less && headers.iter().any(|header| edit.splices[0].lies_in(header)) {
            edit.cost += 4;
        }
        // Only valgrind can tell a fix for an uninitialised read from luck, and it is slow enough to allow few tries.
        // So the traps go first, because one of them adds a missing `= {0}`.
        if hints.is_uninitialised && edit.kind == EditKind::Trap {
            edit.cost -= 14;
        }
        // Skip leading white space, since a deletion starts at the line break before its statement.
        let span = &edit.splices[0].span;
        let line = tree.line_at(span.end - tree.text[span.clone()].trim_start().len());
        // An index out of range crashes where the array is used, but the fix belongs where the array is created.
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
        !vocabulary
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
