//! An edit, and the list that the proposers add to.

use std::collections::HashMap;

use crate::syntax::{Node, Splice};

/// More than any budget gets through. Only a very long source has as many.
const MOST_EDITS: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EditKind {
    Operator,
    Constant,
    /// The size of an array, or a limit.
    Size,
    Name,
    Swap,
    Guard,
    /// A statement that is put in before the game.
    SetUp,
    Insertion,
    Move,
    Deletion,
    Trap,
}

#[derive(Clone, Debug)]
pub struct SourceEdit {
    pub splices: Vec<Splice>,
    pub kind: EditKind,
    /// How unlikely it is: about 1 for the commonest slips, and 10 for a long shot.
    pub cost: i32,
}

impl SourceEdit {
    pub fn none() -> Self {
        Self {
            splices: Vec::new(),
            kind: EditKind::Constant,
            cost: 0,
        }
    }
}

/// Collects edits.
#[derive(Default)]
pub struct Edits {
    all: Vec<SourceEdit>,
    /// The places in `all` of the edits that make the same change, in one statement or anywhere.
    twins: HashMap<(Option<usize>, String), Vec<usize>>,
}

impl Edits {
    pub fn add(&mut self, kind: EditKind, cost: i32, splices: Vec<Splice>) {
        if self.all.len() < MOST_EDITS {
            self.all.push(SourceEdit {
                splices,
                kind,
                cost,
            });
        }
    }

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

    /// People repeat a slip for the row and the column, so edits with the same `change` are also tried together.
    pub fn add_twin(
        &mut self,
        kind: EditKind,
        cost: i32,
        node: Node<'_>,
        change: &str,
        splices: Vec<Splice>,
    ) {
        if self.all.len() < MOST_EDITS {
            let statement = node.statement().map(|statement| statement.span().start);
            for place in statement.map(Some).into_iter().chain([None]) {
                let twins = self.twins.entry((place, change.into())).or_default();
                // Two families of tokens may propose the very same edit, which is not its own twin.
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
                    // A board that is too small is so both ways.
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
