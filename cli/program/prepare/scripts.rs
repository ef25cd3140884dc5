//! What Python and JavaScript sources need.

use std::path::{Path, PathBuf};

use super::{File, PreparedSource, literals, read_text};
use crate::syntax::{Node, Role, Splice, Tree};
use crate::text::pattern;
use crate::words::SourceNote;

/// The copy is UTF-8, whatever the first lines declare.
pub fn python(prepared: &mut PreparedSource) {
    let declaration = pattern!(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
    prepared.source.text = declaration
        .replace(&prepared.source.text, "${1}utf-8")
        .into_owned();
}

/// Copies the modules that the source requires by a relative path.
pub fn javascript(prepared: &mut PreparedSource) {
    let is_module = prepared
        .source
        .tree()
        .is_some_and(|tree| tree.nodes().any(|node| node.kind() == "import_statement"));
    if is_module
        || prepared
            .origin
            .extension()
            .is_some_and(|extension| extension == "mjs")
    {
        prepared.source.name = "main.mjs".into();
    }
    prepared
        .notes
        .extend(is_module.then(|| SourceNote::Import.into()));
    if let Some(name) = prepared
        .source
        .tree()
        .and_then(|tree| newer_than_the_judge(&tree))
    {
        prepared.notes.push(SourceNote::NewerNode(name).into());
    }
    let (folder, mut modules) = (prepared.folder().to_owned(), Vec::new());
    for name in relink(&mut prepared.source, &folder, &mut modules) {
        prepared.notes.push(SourceNote::Requires(name).into());
    }
    while let Some(path) = modules.get(prepared.companions.len()).cloned() {
        let mut file = File {
            name: copy_name(prepared.companions.len(), &path),
            text: read_text(&path).unwrap_or_default(),
        };
        relink(&mut file, path.parent().unwrap_or(&folder), &mut modules);
        prepared.companions.push(file);
    }
    // Each run gets built-in objects of its own, but these lead from a stream or a buffer to the worker's.
    let leads_out = |file: &File| {
        let is_way_out = |node: Node<'_>| match node.text() {
            "constructor" => !node.parent().is(Role::Function),
            word => node.kind() == "import" || ["__proto__", "getPrototypeOf"].contains(&word),
        };
        file.tree().is_some_and(|tree| tree.nodes().any(is_way_out))
    };
    let could_change_a_worker = prepared.files().any(leads_out);
    prepared.could_change_a_worker = could_change_a_worker;
    // Node obeys the nearest such file, which could be any above the scratch folder.
    prepared.companions.push(File {
        name: "package.json".into(),
        text: r#"{"type": "commonjs"}"#.into(),
    });
}

/// A module that Node 16 lacks, if the source loads one; or such a function, if it calls one and has none of that name itself.
fn newer_than_the_judge(tree: &Tree) -> Option<String> {
    const NEWER: &str = "findLast findLastIndex toReversed toSorted toSpliced with groupBy fromAsync structuredClone \
                         union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom";
    let is_called = |name: Node<'_>| {
        name.field() == "function" || name.is(Role::Member) && name.parent().field() == "function"
    };
    let uses = |name: &'static str| {
        tree.nodes()
            .filter(move |node| node.kind().ends_with("identifier") && node.text() == name)
    };
    let newer_module = |node: Node<'_>| {
        let by_name = pattern!(
            r#"^["'`](?:node:)?((?:readline|inspector)/promises)["'`]$|^["'`](node:(?:sqlite|sea))["'`]$"#
        );
        let as_member =
            pattern!(r#"^(?:readline|require\(["'`](?:node:)?readline["'`]\))\.promises$"#);
        match node.role() {
            Role::Text => by_name
                .captures(node.text())
                .and_then(|found| Some(found.get(1).or(found.get(2))?.as_str())),
            Role::Access => as_member
                .is_match(node.text())
                .then_some("readline.promises"),
            _ => None,
        }
        .map(String::from)
    };
    tree.nodes().find_map(newer_module).or_else(|| {
        NEWER
            .split_whitespace()
            .find(|name| uses(name).next().is_some() && uses(name).all(is_called))
            .map(Into::into)
    })
}

fn copy_name(number: usize, module: &Path) -> String {
    format!(
        "module{number}.{}",
        module.extension().unwrap_or("js".as_ref()).display()
    )
}

/// Points each relative `require` at its copy, and returns the names that it had.
fn relink(file: &mut File, folder: &Path, modules: &mut Vec<PathBuf>) -> Vec<String> {
    let (mut changes, mut names) = (Vec::new(), Vec::new());
    for literal in literals::literals(file) {
        if !literal.content.starts_with('.')
            || !pattern!(r"\b(require\s*\(|from|import)\s*$").is_match(literal.before)
        {
            continue;
        }
        let mut spellings = ["", ".js", ".json", "/index.js"]
            .iter()
            .map(|ending| folder.join(format!("{}{ending}", literal.content)));
        let Some(path) = spellings
            .find(|path| path.is_file())
            .and_then(|path| path.canonicalize().ok())
        else {
            continue;
        };
        let number = modules
            .iter()
            .position(|known| *known == path)
            .unwrap_or(modules.len());
        changes.push(Splice::new(
            literal.range,
            format!("./{}", copy_name(number, &path)),
        ));
        names.push(literal.content.to_owned());
        modules.extend((number == modules.len()).then_some(path));
    }
    file.apply(&changes);
    names
}
