//! Defines an edit ([`SourceEdit`]) and the list to which the proposers add edits ([`Edits`]).
//!
//! People often repeat a mistake for the row and the column. So edits that make the same change in different places,
//! called *twins*, are also combined into one edit: `r < n && c < n` becomes `r <= n && c <= n`.

use std::collections::HashMap;

use crate::syntax::{Node, Splice};

/// The limit on the edits collected. It is more than any budget can try, and only a very long source reaches it.
const MAX_PROPOSED_EDITS: usize = 200_000;

/// The category of an edit. Hints favour some kinds, and the kind of a fix can rule out a suspected mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EditKind {
    /// Changes an operator, a sign, a boolean or a keyword: `a < b` becomes `a <= b`.
    Operator,
    /// Changes a literal, adds or subtracts 1, or drops part of an expression: `t + 1` becomes `t`.
    Constant,
    /// Changes the size of an array or a limit: `board[100]` becomes `board[101]`.
    Size,
    /// Replaces a variable, a field or a method, or exchanges a variable for a number: `x` becomes `nx`.
    Name,
    /// Exchanges two expressions: `board[r][c]` becomes `board[c][r]`.
    Swap,
    /// Adds a test, reorders the clauses of a condition, or adds a sentinel to the list of turns.
    Guard,
    /// Inserts a statement outside the game loop, usually before it.
    SetUp,
    /// Inserts a statement in the game loop, or in a function that the loop calls.
    Insertion,
    /// Moves a statement.
    Move,
    /// Deletes a statement, or makes the condition of an `if` constant.
    Deletion,
    /// Corrects a pitfall of the language, such as a missing `global`, `break` or `int(...)`.
    Trap,
}

/// One proposed change to a source.
#[derive(Clone, Debug)]
pub struct SourceEdit {
    /// The replacements that make up the edit. All their spans refer to the text before the edit.
    pub splices: Vec<Splice>,
    pub kind: EditKind,
    /// How unlikely the edit is to be the fix: about 1 for the commonest mistakes, and 10 for a long shot.
    pub cost: i32,
}

impl SourceEdit {
    /// The edit that changes nothing, which is used to run a version of the program as it is.
    pub fn none() -> Self {
        Self {
            splices: Vec::new(),
            kind: EditKind::Constant,
            cost: 0,
        }
    }
}

/// The edits proposed so far.
#[derive(Default)]
pub struct Edits {
    all: Vec<SourceEdit>,
    /// The groups of twins, as indices into `all`. A key is the offset of the statement that holds the twins, or `None`
    /// for the whole program, and a description of their change.
    twins: HashMap<(Option<usize>, String), Vec<usize>>,
}

impl Edits {
    /// Adds an edit that is never combined with twins.
    pub fn add(&mut self, kind: EditKind, cost: i32, splices: Vec<Splice>) {
        if self.all.len() < MAX_PROPOSED_EDITS {
            self.all.push(SourceEdit {
                splices,
                kind,
                cost,
            });
        }
    }

    /// Adds an edit that replaces `node` with `text`. Its twins replace the same old text with the same new text.
    pub fn replace(&mut self, kind: EditKind, cost: i32, node: Node<'_>, text: impl Into<String>) {
        let text = text.into();
        self.change(
            kind,
            cost,
            node,
            &format!("{} to {text}", node.text()),
            text,
        );
    }

    /// Like [`Self::replace`], but the twins are the edits with the same description `change`, such as `" + 1"`.
    pub fn change(
        &mut self,
        kind: EditKind,
        cost: i32,
        node: Node<'_>,
        change: &str,
        text: String,
    ) {
        if text != node.text() {
            self.add_twin(kind, cost, node, change, vec![node.replaced(text)]);
        }
    }

    /// Adds an edit, and records it as a twin of the other edits with the description `change`, both in the statement
    /// around `node` and in the whole program.
    pub fn add_twin(
        &mut self,
        kind: EditKind,
        cost: i32,
        node: Node<'_>,
        change: &str,
        splices: Vec<Splice>,
    ) {
        if self.all.len() < MAX_PROPOSED_EDITS {
            let statement = node.statement().map(|statement| statement.span().start);
            for place in statement.map(Some).into_iter().chain([None]) {
                let twins = self.twins.entry((place, change.into())).or_default();
                // Two families of operators may propose the same edit, which must not become its own twin.
                if twins
                    .last()
                    .is_none_or(|&last| self.all[last].splices != splices)
                {
                    twins.push(self.all.len());
                }
            }
            self.add(kind, cost, splices);
        }
    }

    /// Returns all the edits, plus one combined edit for each group of two to six twins that do not overlap.
    pub fn with_twins(mut self) -> Vec<SourceEdit> {
        let mut groups: Vec<_> = self
            .twins
            .into_iter()
            .filter(|(_, group)| (2..=6).contains(&group.len()))
            .collect();
        groups.sort();
        for ((statement, _), group) in groups {
            let first = self.all[group[0]].clone();
            let splices: Vec<Splice> = group
                .iter()
                .flat_map(|&at| self.all[at].splices.clone())
                .collect();
            if splices.is_sorted_by(|one, next| one.span.end <= next.span.start) {
                let more = match statement {
                    // A board that is too small is usually too small in both dimensions.
                    Some(_) if first.kind == EditKind::Size => -1,
                    Some(_) => 1,
                    None => 3,
                };
                self.all.push(SourceEdit {
                    splices,
                    cost: first.cost + more,
                    ..first
                });
            }
        }
        self.all
    }
}
