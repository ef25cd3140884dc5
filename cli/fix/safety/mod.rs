//! Finds the means that a program has to reach outside itself.
//!
//! An edit can wake a line that never ran, so what counts is what the source could do, and never
//! which path it names. Whatever it takes from a library is looked up in a table, and what the table
//! does not know is refused. This guards against accidents, and not against a program that means harm.

mod c;
mod java;
mod javascript;
mod means;
mod python;
#[cfg(test)]
mod tests;

pub use means::Means;
use means::Names;

use crate::document::Place;
use crate::process;
use crate::program::Draft;
use crate::syntax::{Grammar, Node, Role, Tree, is_binding};
use crate::text::clipped;

/// A means, and where the program has it.
#[derive(Debug, PartialEq, Eq)]
pub struct Reach {
    pub means: Means,
    pub name: String,
    /// `None` if it is in a header or a module.
    pub place: Option<Place>,
    pub line: String,
}

impl Reach {
    /// Whether an edited copy that has it may not run on this system.
    pub fn is_refused(&self) -> bool {
        self.means == Means::Other || !process::can_confine()
    }
}

/// The first of the worst means that `draft` has, with `source` as the text of its main file.
pub fn reach(draft: &Draft, source: &Tree) -> Option<Reach> {
    let companions: Vec<Tree> = draft
        .companions
        .iter()
        .filter(|file| !file.name.ends_with(".json") && file.name != "bits/stdc++.h")
        .map(|file| Tree::parse(source.grammar, file.text.clone()))
        .collect();
    let trees = || std::iter::once(source).chain(&companions);
    let own: Names<'_> = trees()
        .flat_map(Tree::nodes)
        .filter(|node| defines(*node))
        .map(Node::text)
        .collect();
    let scan = match source.grammar {
        Grammar::Python => python::scan,
        Grammar::JavaScript => javascript::scan,
        Grammar::Java => java::scan,
        Grammar::C => c::scan,
    };
    let uses = trees().flat_map(|tree| scan(tree, &own));
    let (means, node) =
        uses.min_by_key(|&(means, node)| (std::cmp::Reverse(means), node.line()))?;
    Some(Reach {
        means,
        name: clipped(node.text()),
        place: std::ptr::eq(node.tree, source).then(|| Place::of(&source.text, node.line())),
        line: clipped(
            node.tree
                .text
                .lines()
                .nth(node.line() - 1)
                .unwrap_or_default(),
        ),
    })
}

/// Whether `draft` may not run on this system, with `text` as its main file.
pub fn is_refused(draft: &Draft, grammar: Grammar, text: &str) -> bool {
    reach(draft, &Tree::parse(grammar, text.into())).is_some_and(|reach| reach.is_refused())
}

/// A prototype in C only names a function that is defined elsewhere.
fn defines(node: Node<'_>) -> bool {
    let is_prototype = node.parent().kind() == "function_declarator"
        && node
            .upwards()
            .take(4)
            .all(|above| !above.is(Role::Function))
        && (node.enclosing(Role::Block).is_none()
            || node.parent().parent().text().starts_with("extern"));
    is_binding(node) && !is_prototype
        || node.field() == "label"
        || node.parent().kind() == "type_parameter"
}
