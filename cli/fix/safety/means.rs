//! The kinds of means, and what the scans of all languages share to tell them apart.

use std::collections::HashSet;

use crate::process::{STDERR_PATH, STDOUT_PATH};
use crate::syntax::{Node, Role};

/// The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Means {
    /// It can write, move or delete a file, which some systems can confine to the scratch folder.
    Files,
    /// It can start a process, connect or run other code, or nothing is known of it.
    Other,
}

pub type Names<'a> = HashSet<&'a str>;
pub type Use<'a> = (Means, Node<'a>);

/// The parts of a standard library, by their dotted names. The longest name that fits decides.
pub struct Library {
    pub harmless: &'static str,
    pub files: &'static str,
    /// Needed only below a part of another kind.
    pub other: &'static str,
}

impl Library {
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, Option<Means>)> {
        [
            (self.harmless, None),
            (self.files, Some(Means::Files)),
            (self.other, Some(Means::Other)),
        ]
        .into_iter()
        .flat_map(|(names, means)| names.split_whitespace().map(move |name| (name, means)))
    }

    /// The means of the part that `path` lies in.
    pub fn means_at(&self, path: &str) -> Option<Means> {
        let around = self
            .parts()
            .filter(|(name, _)| *name == path || below(name, path).is_some());
        around
            .max_by_key(|(name, _)| name.len())
            .map_or(Some(Means::Other), |(_, means)| means)
    }

    /// Whoever holds `path` has all that lies below it too.
    pub fn means_of(&self, path: &str) -> Option<Means> {
        let inside = self.parts().filter(|(name, _)| below(path, name).is_some());
        inside
            .map(|(_, means)| means)
            .fold(self.means_at(path), Ord::max)
    }

    /// The names that an import of all of `module` brings, as far as they are listed, each with its path.
    pub fn members(&self, module: &str) -> Vec<(&'static str, String)> {
        let names = self
            .parts()
            .filter_map(|(name, _)| below(module, name)?.split('.').next());
        names
            .map(|name| (name, format!("{module}.{name}")))
            .collect()
    }
}

/// The `c.d` of `a.b.c.d` below `a.b`.
fn below<'a>(parent: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(parent)?.strip_prefix('.')
}

/// The whole of `a.b.c` and its path, given `a` and the path that it stands for.
pub fn with_members<'a>(mut node: Node<'a>, path: &str) -> (Node<'a>, String) {
    let mut path = path.to_owned();
    loop {
        let parent = node.parent();
        let member = match (parent.access(), &parent.parts()[..]) {
            (Some((object, member)), _) if object == node => member,
            (_, &[scope, member]) if scope == node && parent.kind().starts_with("scoped_") => {
                member
            }
            _ => return (node, path),
        };
        path = format!("{path}.{}", member.text());
        node = parent;
    }
}

pub fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// The arguments, if `callee` is called.
pub fn arguments(callee: Node<'_>) -> Option<Vec<Node<'_>>> {
    let call = callee.parent();
    (callee.field() == "function").then(|| call.child("arguments").map(Node::parts))?
}

/// What stands between the quotes of a string.
pub fn literal(node: Node<'_>) -> Option<&str> {
    node.is(Role::Text)
        .then(|| node.text().trim_matches(['"', '\'', '`']))
}

/// Whether a file argument is standard output or standard error, as it is after a redirection.
pub fn is_standard_stream(file: Node<'_>) -> bool {
    ["1", "2"].contains(&file.text())
        || literal(file).is_some_and(|path| [STDOUT_PATH, STDERR_PATH].contains(&path))
}

/// Whether the mode of `open` or `fopen` is written out, and only reads.
pub fn is_read_mode(mode: Node<'_>) -> bool {
    literal(mode).is_some_and(|mode| ["r", "rb", "rt"].contains(&mode))
}
