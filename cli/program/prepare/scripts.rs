//! Adapts Python and JavaScript sources, for the table in `languages`.

use std::path::{Path, PathBuf};

use super::{File, PreparedSource, literals, read_text};
use crate::syntax::{Node, Role, Splice, Tree};
use crate::text::pattern;
use crate::words::SourceNote;

/// Changes any declared encoding to UTF-8, since the copy is always written in UTF-8.
pub fn python(prepared: &mut PreparedSource) {
    let declaration = pattern!(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
    prepared.source.text = declaration
        .replace(&prepared.source.text, "${1}utf-8")
        .into_owned();
}

/// Chooses between CommonJS and an ES module, and copies the modules that the source loads by a relative path. It also
/// notes what the judge's Node would refuse, and checks whether the program could change a warm worker.
pub fn javascript(prepared: &mut PreparedSource) {
    let is_module = prepared
        .source
        .tree()
        .is_some_and(|tree| tree.nodes().any(|node| node.kind() == "import_statement"));
    if is_module
        || prepared
            .user_path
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
    let (folder, mut modules) = (prepared.user_folder().to_owned(), Vec::new());
    for name in relink(&mut prepared.source, &folder, &mut modules) {
        prepared.notes.push(SourceNote::Requires(name).into());
    }
    while let Some(path) = modules.get(prepared.companions.len()).cloned() {
        let mut file = File {
            name: name_of_copy(prepared.companions.len(), &path),
            text: read_text(&path).unwrap_or_default(),
        };
        relink(&mut file, path.parent().unwrap_or(&folder), &mut modules);
        prepared.companions.push(file);
    }
    // Each warm run gets its own built-in objects. But these words can lead from a stream or a buffer to the worker's
    // own, which outlive the run.
    let leads_out = |file: &File| {
        let is_way_out = |node: Node<'_>| match node.text() {
            "constructor" => !node.parent().is(Role::Function),
            word => node.kind() == "import" || ["__proto__", "getPrototypeOf"].contains(&word),
        };
        file.tree().is_some_and(|tree| tree.nodes().any(is_way_out))
    };
    let could_change_a_worker = prepared.files().any(leads_out);
    prepared.could_change_a_worker = could_change_a_worker;
    // Node obeys the nearest `package.json`. Without this one, that could be any file above the scratch folder.
    prepared.companions.push(File {
        name: "package.json".into(),
        text: r#"{"type": "commonjs"}"#.into(),
    });
}

/// The name of a module or function that the source uses and the judge's Node 16 lacks. A function counts only if every
/// mention of its name is a call, since the source may otherwise define it itself.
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

/// The file name for the copy of `module`. `number` tells the copied modules apart.
fn name_of_copy(number: usize, module: &Path) -> String {
    format!(
        "module{number}.{}",
        module.extension().unwrap_or("js".as_ref()).display()
    )
}

/// Points each relative `require` or `import` in `file` at the module's copy, and adds new modules to `modules`.
/// Returns the paths as they were written.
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
            format!("./{}", name_of_copy(number, &path)),
        ));
        names.push(literal.content.to_owned());
        modules.extend((number == modules.len()).then_some(path));
    }
    file.apply(&changes);
    names
}
