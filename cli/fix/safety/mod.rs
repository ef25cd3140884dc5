//! Finds the means that a program has to reach outside itself.
//!
//! An edit can wake a line that never ran, so what counts is what the source could do, and never
//! which path it names. Whatever it takes from a library is looked up in a table, and what the table
//! does not know is refused. This guards against accidents, and not against a program that means harm.

mod c;
mod java;
mod javascript;
mod python;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use crate::document::Place;
use crate::process::{self, STDERR_PATH, STDOUT_PATH};
use crate::program::Draft;
use crate::syntax::{Grammar, Node, Role, Tree, is_binding};
use crate::text::clipped;

/// The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Means {
    /// It can write, move or delete a file, which some systems can confine to the scratch folder.
    Files,
    /// It can start a process, connect or run other code, or nothing is known of it.
    Other,
}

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
    let own: Names<'_> =
        trees().flat_map(Tree::nodes).filter(|node| defines(*node)).map(Node::text).collect();
    let scan = match source.grammar {
        Grammar::Python => python::scan,
        Grammar::JavaScript => javascript::scan,
        Grammar::Java => java::scan,
        Grammar::C => c::scan,
    };
    let uses = trees().flat_map(|tree| scan(tree, &own));
    let (means, node) = uses.min_by_key(|&(means, node)| (std::cmp::Reverse(means), node.line()))?;
    Some(Reach {
        means,
        name: clipped(node.text()),
        place: std::ptr::eq(node.tree, source).then(|| Place::of(&source.text, node.line())),
        line: clipped(node.tree.text.lines().nth(node.line() - 1).unwrap_or_default()),
    })
}

/// Whether `draft` may not run on this system, with `text` as its main file.
pub fn is_refused(draft: &Draft, grammar: Grammar, text: &str) -> bool {
    reach(draft, &Tree::parse(grammar, text.into())).is_some_and(|reach| reach.is_refused())
}

type Names<'a> = HashSet<&'a str>;
type Use<'a> = (Means, Node<'a>);

/// A prototype in C only names a function that is defined elsewhere.
fn defines(node: Node<'_>) -> bool {
    let is_prototype = node.parent().kind() == "function_declarator"
        && node.upwards().take(4).all(|above| !above.is(Role::Function))
        && (node.enclosing(Role::Block).is_none() || node.parent().parent().text().starts_with("extern"));
    is_binding(node) && !is_prototype || node.field() == "label" || node.parent().kind() == "type_parameter"
}

/// The parts of a standard library, by their dotted names. The longest name that fits decides.
struct Library {
    harmless: &'static str,
    files: &'static str,
    /// Needed only below a part of another kind.
    other: &'static str,
}

impl Library {
    fn parts(&self) -> impl Iterator<Item = (&'static str, Option<Means>)> {
        [(self.harmless, None), (self.files, Some(Means::Files)), (self.other, Some(Means::Other))]
            .into_iter()
            .flat_map(|(names, means)| names.split_whitespace().map(move |name| (name, means)))
    }

    /// The means of the part that `path` lies in.
    fn means_at(&self, path: &str) -> Option<Means> {
        let around = self.parts().filter(|(name, _)| *name == path || below(name, path).is_some());
        around.max_by_key(|(name, _)| name.len()).map_or(Some(Means::Other), |(_, means)| means)
    }

    /// Whoever holds `path` has all that lies below it too.
    fn means_of(&self, path: &str) -> Option<Means> {
        let inside = self.parts().filter(|(name, _)| below(path, name).is_some());
        inside.map(|(_, means)| means).fold(self.means_at(path), Ord::max)
    }

    /// The names that an import of all of `module` brings, as far as they are listed, each with its path.
    fn members(&self, module: &str) -> Vec<(&'static str, String)> {
        let names = self.parts().filter_map(|(name, _)| below(module, name)?.split('.').next());
        names.map(|name| (name, format!("{module}.{name}"))).collect()
    }
}

/// The `c.d` of `a.b.c.d` below `a.b`.
fn below<'a>(parent: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(parent)?.strip_prefix('.')
}

/// The whole of `a.b.c` and its path, given `a` and the path that it stands for.
fn with_members<'a>(mut node: Node<'a>, path: &str) -> (Node<'a>, String) {
    let mut path = path.to_owned();
    loop {
        let parent = node.parent();
        let member = match (parent.access(), &parent.parts()[..]) {
            (Some((object, member)), _) if object == node => member,
            (_, &[scope, member]) if scope == node && parent.kind().starts_with("scoped_") => member,
            _ => return (node, path),
        };
        path = format!("{path}.{}", member.text());
        node = parent;
    }
}

fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// The arguments, if `callee` is called.
fn arguments(callee: Node<'_>) -> Option<Vec<Node<'_>>> {
    let call = callee.parent();
    (callee.field() == "function").then(|| call.child("arguments").map(Node::parts))?
}

/// What stands between the quotes of a string.
fn literal(node: Node<'_>) -> Option<&str> {
    node.is(Role::Text).then(|| node.text().trim_matches(['"', '\'', '`']))
}

/// Whether a file argument is standard output or standard error, as it is after a redirection.
fn is_standard_stream(file: Node<'_>) -> bool {
    ["1", "2"].contains(&file.text())
        || literal(file).is_some_and(|path| [STDOUT_PATH, STDERR_PATH].contains(&path))
}

/// Whether the mode of `open` or `fopen` is written out, and only reads.
fn is_read_mode(mode: Node<'_>) -> bool {
    literal(mode).is_some_and(|mode| ["r", "rb", "rt"].contains(&mode))
}
