//! What Python and JavaScript sources need.

use std::path::{Path, PathBuf};

use super::{Draft, File, literals, read_text};
use crate::tool::text::pattern;

/// The copy is UTF-8, whatever the first lines declare.
pub fn python(draft: &mut Draft) {
    let declaration = pattern!(r"\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
    draft.source.text = declaration.replace(&draft.source.text, "${1}utf-8").into_owned();
}

/// Copies the modules that the source requires by a relative path.
pub fn javascript(draft: &mut Draft) {
    let is_module =
        draft.source.tree().is_some_and(|tree| tree.nodes().any(|node| node.kind() == "import_statement"));
    if is_module || draft.origin.extension().is_some_and(|extension| extension == "mjs") {
        draft.source.name = "main.mjs".into();
    }
    let (folder, mut modules) = (draft.folder().to_owned(), Vec::new());
    for name in relink(&mut draft.source, &folder, &mut modules) {
        draft.notes.push(format!(
            "The judge takes a single file, but this one requires {name}: paste that in before you submit."
        ));
    }
    while let Some(path) = modules.get(draft.companions.len()).cloned() {
        let mut file = File {
            name: copy_name(draft.companions.len(), &path),
            text: read_text(&path).unwrap_or_default(),
        };
        relink(&mut file, path.parent().unwrap_or(&folder), &mut modules);
        draft.companions.push(file);
    }
}

fn copy_name(number: usize, module: &Path) -> String {
    format!("module{number}.{}", module.extension().unwrap_or("js".as_ref()).display())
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
        let Some(path) = spellings.find(|path| path.is_file()).and_then(|path| path.canonicalize().ok())
        else {
            continue;
        };
        let number = modules.iter().position(|known| *known == path).unwrap_or(modules.len());
        changes.push((literal.range, format!("./{}", copy_name(number, &path))));
        names.push(literal.content.to_owned());
        modules.extend((number == modules.len()).then_some(path));
    }
    literals::replace(&mut file.text, changes);
    names
}
