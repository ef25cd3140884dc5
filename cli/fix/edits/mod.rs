//! The edits that might fix a program, the likeliest first.
//!
//! Each kind is written once, against the syntax tree. `dialect.rs` has what differs by language.
//! An edit may well be nonsense, which costs only the time to try it.

mod conditions;
mod dialect;
mod expressions;
mod insertions;
mod layout;
mod statements;
mod tokens;
mod vocabulary;

use std::collections::{HashMap, HashSet};

use vocabulary::Vocabulary;

use super::Budget;
use crate::syntax::{Node, Role, Splice, Tree};

/// More than any budget gets through. Only a very long source has as many.
const MOST_EDITS: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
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
pub struct Edit {
    pub splices: Vec<Splice>,
    pub kind: Kind,
    /// How unlikely it is: about 1 for the commonest slips, and 10 for a long shot.
    pub cost: i32,
}

impl Edit {
    pub fn none() -> Self {
        Self { splices: Vec::new(), kind: Kind::Constant, cost: 0 }
    }
}

/// What is known of the fault. It changes only the order of the edits.
#[derive(Clone, Default)]
pub struct Hints {
    pub kinds: Vec<Kind>,
    /// Where the program crashes.
    pub lines: Vec<usize>,
    /// It reads memory that was never given a value.
    pub is_uninitialised: bool,
}

/// Collects edits.
#[derive(Default)]
struct Edits {
    all: Vec<Edit>,
    /// The places in `all` of the edits that make the same change, in one statement or anywhere.
    twins: HashMap<(Option<usize>, String), Vec<usize>>,
}

impl Edits {
    fn add(&mut self, kind: Kind, cost: i32, splices: Vec<Splice>) {
        if self.all.len() < MOST_EDITS {
            self.all.push(Edit { splices, kind, cost });
        }
    }

    fn replace(&mut self, kind: Kind, cost: i32, node: Node<'_>, text: impl Into<String>) {
        let text = text.into();
        self.change(kind, cost, node, &format!("{} to {text}", node.text()), text);
    }

    /// People repeat a slip for the row and the column, so edits with the same `change` are also tried together.
    fn change(&mut self, kind: Kind, cost: i32, node: Node<'_>, change: &str, text: String) {
        if text != node.text() && self.all.len() < MOST_EDITS {
            for place in [node.statement().map(|statement| statement.span().start), None] {
                self.twins.entry((place, change.into())).or_default().push(self.all.len());
            }
            self.add(kind, cost, vec![node.replaced(text)]);
        }
    }

    fn with_twins(mut self) -> Vec<Edit> {
        let mut groups: Vec<_> =
            self.twins.into_iter().filter(|(_, group)| (2..=6).contains(&group.len())).collect();
        groups.sort();
        for ((statement, _), group) in groups {
            let first = self.all[group[0]].clone();
            let splices: Vec<Splice> = group.iter().map(|&at| self.all[at].splices[0].clone()).collect();
            if splices.is_sorted_by(|one, next| one.span.end <= next.span.start) {
                let more = match statement {
                    // A board that is too small is so both ways.
                    Some(_) if first.kind == Kind::Size => -1,
                    Some(_) => 1,
                    None => 3,
                };
                self.all.push(Edit { splices, cost: first.cost + more, ..first });
            }
        }
        self.all
    }
}

/// None are returned if the budget is spent on the way.
pub fn propose(tree: &Tree, hints: &Hints, budget: Budget) -> Vec<Edit> {
    let (words, mut edits) = (Vocabulary::of(tree, budget), Edits::default());
    for propose in
        [tokens::propose, expressions::propose, conditions::propose, statements::propose, insertions::propose]
    {
        propose(&words, &mut edits);
    }
    if budget.is_spent() {
        return Vec::new();
    }
    let mut edits = edits.with_twins();
    let mut named_there: Vec<&str> =
        tree.all(Role::Name).filter(|name| hints.lines.contains(&name.line())).map(Node::text).collect();
    named_there.retain(|name| {
        words.variables.iter().any(|variable| variable.name == *name && variable.sort != "int")
    });
    let lines: Vec<&str> = tree.text.split('\n').collect();
    // A loop that reads past the end of the input can hide a fault, by the luck of what it then stores.
    let readers = tree.all(Role::Loop).filter(|node| Some(*node) != words.game && tokens::reads_input(*node));
    let headers: Vec<_> =
        readers.filter_map(|node| Some(node.span().start..node.child("body")?.span().start)).collect();
    for edit in &mut edits {
        edit.cost += 4 * i32::from(headers.iter().any(|header| edit.splices[0].lies_in(header)));
        // Only valgrind can tell such a fix from luck, and it is slow. So the traps come first: one is a missing `= {0}`.
        edit.cost -= 10 * i32::from(hints.is_uninitialised && edit.kind == Kind::Trap);
        let line = tree.line_at(edit.splices[0].span.start);
        // An index that is out of range is blamed where it is used, and fixed where the array is made.
        let sizes_suspect =
            edit.kind == Kind::Size && named_there.iter().any(|name| lines[line - 1].contains(name));
        let is_there = hints.lines.contains(&line) || sizes_suspect;
        edit.cost -= 2 * i32::from(is_there) + 2 * i32::from(hints.kinds.contains(&edit.kind));
    }
    let is_outside_game = |edit: &Edit| !words.game.is_some_and(|game| edit.splices[0].lies_in(&game.span()));
    edits.sort_by_key(|edit| (edit.cost, edit.splices.len(), is_outside_game(edit)));
    let mut seen = HashSet::new();
    edits.retain(|edit| seen.insert(edit.splices.clone()));
    edits
}
