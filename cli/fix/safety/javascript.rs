//! What a JavaScript program can reach: through Node's modules, and through a few global names.

use super::means::{
    Library, Means, Names, Use, arguments, has, is_standard_stream, literal, with_members,
};
use crate::syntax::{Node, Role, Tree, is_binding};

const LIBRARY: Library = Library {
    harmless: "assert buffer console events os path perf_hooks process querystring readline stream \
        string_decoder timers url util \
        fs.createReadStream fs.existsSync fs.fstatSync fs.read fs.readFile fs.readFileSync fs.readSync \
        fs.statSync fs.write fs.writeSync",
    files: "fs process.report",
    other: "process._linkedBinding process.binding process.dlopen process.execve process.getBuiltinModule \
        process.kill process.mainModule",
};
/// Global names that connect, or run or find other code.
const GLOBALS: &str = "EventSource Function WebSocket XMLHttpRequest eval fetch global globalThis";

pub fn scan<'a>(tree: &'a Tree, own: &Names<'_>) -> Vec<Use<'a>> {
    // Each expression that stands for a part of the library, with that part's path.
    let mut parts: Vec<(Node<'a>, String)> = Vec::new();
    let mut uses = Vec::new();
    for node in tree.nodes() {
        match (node.kind(), node.text()) {
            ("import_statement" | "export_statement", _) => {
                match node.child("source").map(module) {
                    Some(Module::Library(path)) => parts.extend(imported(node, &path)),
                    Some(Module::Unknown) => uses.push((Means::Other, node)),
                    Some(Module::Copied) | None => {}
                }
            }
            ("identifier", "require") => {
                match arguments(node)
                    .and_then(|mut given| given.pop())
                    .map(module)
                {
                    Some(Module::Library(path)) => parts.push((node.parent(), path)),
                    Some(Module::Copied) => {}
                    None if node.parent().text() == "require.main" => {}
                    Some(Module::Unknown) | None => uses.push((Means::Other, node.parent())),
                }
            }
            ("identifier", "process") if !is_binding(node) && arguments(node).is_none() => {
                parts.push((node, "process".into()));
            }
            _ if is_way_round(node, own) => uses.push((Means::Other, node)),
            _ => {}
        }
    }
    let mut followed = Vec::new();
    while let Some((start, path)) = parts.pop() {
        let (whole, path) = with_members(start, &path);
        match whole
            .parent()
            .child("name")
            .filter(|_| whole.field() == "value")
        {
            Some(variable) if !followed.contains(&variable) && !is_exported(variable) => {
                followed.push(variable);
                parts.extend(bound_to(variable, &path));
            }
            _ => uses.extend(means(whole, &path).map(|means| (means, whole))),
        }
    }
    uses
}

enum Module {
    Library(String),
    /// It lay beside the source, and is read too.
    Copied,
    Unknown,
}

fn module(source: Node<'_>) -> Module {
    let Some(name) = literal(source) else {
        return Module::Unknown;
    };
    let path = name.trim_start_matches("node:").replace('/', ".");
    if name.starts_with("./module") {
        Module::Copied
    } else if LIBRARY.means_at(&path) == Some(Means::Other) {
        Module::Unknown
    } else {
        Module::Library(path)
    }
}

fn is_exported(variable: Node<'_>) -> bool {
    variable
        .upwards()
        .take(4)
        .any(|above| above.kind() == "export_statement")
}

/// The uses of each name that an `import` binds. What an `export` hands on counts as used whole.
fn imported<'a>(statement: Node<'a>, path: &str) -> Vec<(Node<'a>, String)> {
    if statement.kind() == "export_statement" {
        return vec![(statement, path.into())];
    }
    let uses = |name: Node<'a>| match name.parent().child("name") {
        Some(member) => bound_to(name, &format!("{path}.{}", member.text())),
        None => bound_to(name, path),
    };
    statement.all(Role::Name).flat_map(uses).collect()
}

/// The uses of a variable, or of those in a pattern such as `{ a, b: c }`, that is given the part at `path`.
fn bound_to<'a>(variable: Node<'a>, path: &str) -> Vec<(Node<'a>, String)> {
    match variable.kind() {
        "object_pattern" => variable
            .parts()
            .into_iter()
            .flat_map(|part| bound_to(part, path))
            .collect(),
        "shorthand_property_identifier_pattern" => {
            uses_of(variable, &format!("{path}.{}", variable.text()))
        }
        "identifier" => uses_of(variable, path),
        _ => match (variable.child("key"), variable.child("value")) {
            (Some(key), Some(value)) if key.is(Role::Member) => {
                bound_to(value, &format!("{path}.{}", key.text()))
            }
            _ => vec![(variable, path.into())],
        },
    }
}

fn uses_of<'a>(variable: Node<'a>, path: &str) -> Vec<(Node<'a>, String)> {
    let is_use = |node: &Node<'_>| {
        let is_name = node.is(Role::Name) || node.kind() == "shorthand_property_identifier";
        let is_declared = node.parent().kind().contains("import")
            || node.parent().kind() == "variable_declarator";
        is_name
            && node.text() == variable.text()
            && *node != variable
            && (!is_declared || node.field() == "value")
    };
    variable
        .tree
        .nodes()
        .filter(is_use)
        .map(|node| (node, path.into()))
        .collect()
}

fn means(whole: Node<'_>, path: &str) -> Option<Means> {
    // With a `flag` among its options, a reader opens its file for writing.
    let is_plain = |option: &Node<'_>| match option.kind() {
        "string" | "arrow_function" | "function_expression" => true,
        "object" => option
            .parts()
            .iter()
            .all(|pair| pair.text().starts_with("encoding")),
        _ => false,
    };
    match (path, arguments(whole).as_deref()) {
        ("fs.createReadStream" | "fs.readFile" | "fs.readFileSync", Some([_, options @ ..])) => {
            if options.iter().all(is_plain) {
                None
            } else {
                Some(Means::Files)
            }
        }
        ("fs.appendFileSync" | "fs.writeFileSync", Some(&[file, ..]))
            if is_standard_stream(file) =>
        {
            None
        }
        _ => LIBRARY.means_of(path),
    }
}

fn is_way_round(node: Node<'_>, own: &Names<'_>) -> bool {
    let parent = node.parent();
    match (node.kind(), node.text()) {
        ("identifier", word) => has(GLOBALS, word) && !own.contains(word),
        ("property_identifier", "require") => true,
        ("property_identifier", "constructor") => {
            !parent.is(Role::Function) && parent.text() != "this.constructor"
        }
        ("import", _) => parent.is(Role::Call),
        _ => false,
    }
}
