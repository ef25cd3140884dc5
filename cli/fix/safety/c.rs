//! What a C or C++ program can reach: through each name that it uses and does not define.
//!
//! All of `std::` is harmless but for `FILES` and `PROCESSES`. A name without it may as well be one of
//! the operating system's, so it must be among those of the harmless headers.

use super::means::{Means, Names, Use, arguments, has, is_read_mode, is_standard_stream, literal};
use crate::syntax::{Node, Role, Tree};
use crate::text::pattern;

const FILES: &str = "filesystem fopen fopen_s freopen freopen_s remove rename tmpfile \
    filebuf fstream ofstream wfilebuf wfstream wofstream basic_filebuf basic_fstream basic_ofstream \
    creat mkdir rmdir truncate unlink";
const PROCESSES: &str = "fork popen system";

/// The names that each harmless header declares.
const HARMLESS: &str = include_str!("harmless_in_c.txt");

pub fn scan<'a>(tree: &'a Tree, own: &Names<'_>) -> Vec<Use<'a>> {
    let harmless: Names<'_> = HARMLESS.split_whitespace().collect();
    let is_known = |name: &str| {
        let is_constant = !name.contains(char::is_lowercase);
        let is_of_a_family =
            pattern!(r"^(__builtin_(pop|c[lt]z|ffs)\w+|make_\w+|is_\w+|\w+_(cast|t))$")
                .is_match(name);
        own.contains(name) || harmless.contains(name) || is_constant || is_of_a_family
    };
    let means = |node: Node<'_>| match node.kind() {
        "gnu_asm_expression" => Some(Means::Other),
        "preproc_arg" if node.parent().kind() != "preproc_call" => in_macro(node.text(), is_known),
        "identifier" | "namespace_identifier" | "type_identifier" => of_name(node, own, is_known),
        _ => None,
    };
    tree.nodes()
        .filter_map(|node| Some((means(node)?, node)))
        .collect()
}

fn listed(name: &str) -> Option<Means> {
    if has(PROCESSES, name) {
        Some(Means::Other)
    } else {
        has(FILES, name).then_some(Means::Files)
    }
}

fn of_name(node: Node<'_>, own: &Names<'_>, is_known: impl Fn(&str) -> bool) -> Option<Means> {
    let name = node.text();
    let is_part =
        |above: &Node<'_>| ["qualified_identifier", "template_function"].contains(&above.kind());
    let whole = node
        .upwards()
        .skip(1)
        .take_while(is_part)
        .last()
        .unwrap_or(node);
    let scope = whole
        .text()
        .rsplit_once("::")
        .map(|(scope, _)| scope.trim_start_matches(':'));
    let given = arguments(whole);
    if let Some(means) = listed(name) {
        // A function of the program's own may stand beside the library's of the same name.
        let is_variable =
            own.contains(name) && given.is_none() && scope.is_none() && node.is(Role::Name);
        let is_harmless = is_variable || is_harmless_use(node, whole, &given.unwrap_or_default());
        return if is_harmless { None } else { Some(means) };
    }
    match scope {
        // With these modes even an `ifstream` writes.
        Some(scope) if scope != "std" && has("app out trunc", name) && !own.contains(scope) => {
            Some(Means::Files)
        }
        Some(scope)
            if !scope.is_empty() && scope.split([':', '<']).next().is_some_and(&is_known) =>
        {
            None
        }
        _ if node.kind() == "type_identifier" || is_known(name) => None,
        _ if node.upwards().take(5).any(is_preprocessor_test) => None,
        _ => Some(Means::Other),
    }
}

fn is_preprocessor_test(node: Node<'_>) -> bool {
    node.parent().kind().starts_with("preproc_") && ["name", "condition"].contains(&node.field())
}

/// Whether a name of `FILES` or `PROCESSES` is used in a way that touches no file.
fn is_harmless_use(node: Node<'_>, whole: Node<'_>, given: &[Node<'_>]) -> bool {
    match (node.text(), given) {
        ("fopen" | "freopen", &[file, mode, ..])
        | ("fopen_s" | "freopen_s", &[_, file, mode, ..]) => {
            is_read_mode(mode) || is_standard_stream(file)
        }
        // By now `system("pause")` has lost its command.
        ("system", &[command]) => literal(command) == Some(""),
        // The one that deletes a file takes its name alone.
        ("remove", _) if whole.field() == "function" => given.len() != 1,
        ("ofstream", _) => {
            let declared = whole.parent().parts();
            let file = declared
                .last()
                .and_then(|only| only.child("value")?.parts().pop());
            let is_reopened = node
                .tree
                .all(Role::Member)
                .any(|member| member.text() == "open");
            declared.len() == 2 && file.is_some_and(is_standard_stream) && !is_reopened
        }
        _ => false,
    }
}

/// The grammar does not look into a macro, so this goes by its words. Only a call or the last word can be a function.
fn in_macro(body: &str, is_known: impl Fn(&str) -> bool) -> Option<Means> {
    let reading = pattern!(r#"\bf(re)?open\s*\([^,()]*,\s*"r[bt]?""#);
    let body = reading.replace_all(body, "(");
    let code = pattern!(r#""(\\.|[^"\\])*"|'(\\.|[^'\\])'|//.*"#).replace_all(&body, "0");
    let words = pattern!(r"(\.|->)?\s*\b([A-Za-z_]\w*)\s*(\(|$)?").captures_iter(&code);
    let means = |found: regex_lite::Captures<'_>| {
        let may_be_function = found.get(3).is_some() && !is_known(&found[2]);
        let unknown = (may_be_function && !has(MEMBERS, &found[2])).then_some(Means::Other);
        if found.get(1).is_some() {
            None
        } else {
            listed(&found[2]).or(unknown)
        }
    };
    if code.contains("##") {
        Some(Means::Other)
    } else {
        words.filter_map(means).max()
    }
}

/// What a macro such as `#define pb push_back` abbreviates.
const MEMBERS: &str = "back emplace emplace_back erase first front insert pop pop_back pop_front push \
    push_back push_front second top";
