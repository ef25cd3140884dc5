//! Finds the class to start and the name that its file must have.

use super::{Draft, lexer};
use crate::tool::text::pattern;

const NEWER_MAIN: &str = "This form of main needs Java 25. The judge has Java 8, 11 and 15: \
                          write public static void main(String[] args) before you submit.";

pub fn java(draft: &mut Draft) {
    let code = lexer::code_only(&draft.source).replace(|c: char| c.is_whitespace() || c == '\u{200b}', " ");
    let Outline { public, with_main } = outline(&code);
    let classic = pattern!(r"\b(public|interface)\b[^;=]*\bvoid +main *\( *(final +)?(java\.lang\.)?String");
    let is_classic = classic.is_match(&code) && pattern!(r"\bstatic\b[\w ]*\bvoid +main\b").is_match(&code);
    if pattern!(r"\bvoid +main *\(").is_match(&code) && !is_classic {
        draft.notes.push(NEWER_MAIN.into());
    }
    let is_preferred = |name: &&String| *name == "Main" || Some(*name) == public.as_ref();
    let entry = with_main
        .iter()
        .find(is_preferred)
        .or(with_main.first())
        .or(public.as_ref())
        .map_or("Main", String::as_str);

    if entry != "Main" && !with_main.is_empty() {
        draft.notes.push(format!(
            "The judge starts the class Main, but main() is in {entry}: rename it before you submit."
        ));
    } else if let Some(public) = public.as_ref().filter(|name| *name != "Main" && !with_main.is_empty()) {
        draft.notes.push(format!("The judge allows only Main to be public, but {public} is."));
    }
    draft.entry = match pattern!(r"^[ ;]*package +([^;]+);").captures(&code) {
        Some(package) => {
            let package = package[1].replace(' ', "");
            draft.notes.push(format!(
                "The judge refuses a package line: remove \"package {package};\" before you submit."
            ));
            format!("{package}.{entry}")
        }
        None => entry.to_owned(),
    };
    draft.source.name = format!("{}.java", public.as_deref().unwrap_or("Main"));
}

/// A top-level `main` is compiled into a class named after the file.
pub fn kotlin(draft: &mut Draft) {
    let package = pattern!(r"(?m)^\s*package\s+([^\s;]+)")
        .captures(&draft.source.text)
        .map(|found| found[1].replace('`', ""));
    draft.entry = package.map_or("MainKt".into(), |package| format!("{package}.MainKt"));
}

#[derive(Debug, Default, PartialEq)]
struct Outline {
    public: Option<String>,
    /// By the names that the JVM knows them by, outer classes first.
    with_main: Vec<String>,
}

fn outline(code: &str) -> Outline {
    let landmarks = pattern!(
        r"[{};]|\bpublic\b|(?:\b(?:class|interface|enum|record)) +((?:[\w$]|[^\x00-\x7f])+)|\bvoid +main *\( *(?:\)|(?:final +)?(?:java\.lang\.)?String)"
    );
    let mut outline = Outline::default();
    let mut blocks: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut public) = (None, false);
    for found in landmarks.captures_iter(code) {
        match (&found[0], found.get(1)) {
            (_, Some(name)) => {
                declared = Some(name.as_str());
                if public && blocks.is_empty() {
                    outline.public.get_or_insert_with(|| name.as_str().to_owned());
                }
            }
            ("public", _) => public = true,
            ("{", _) => blocks.push(declared.take()),
            (end @ ("}" | ";"), _) => {
                blocks.pop_if(|_| end == "}");
                (declared, public) = (None, false);
            }
            _ => outline.with_main.push(blocks.iter().flatten().copied().collect::<Vec<_>>().join("$")),
        }
    }
    outline.with_main.retain(|name| !name.is_empty());
    outline.with_main.sort_by_key(|name| name.contains('$'));
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_main_wherever_it_stands() {
        let found = outline(
            "class A { public class B { public static void main(String[] a) { Object o = A.class; } } } \
             public final class 뱀 { void main(int x) {} static void main(final String... a) {} }",
        );
        assert_eq!(found, Outline { public: Some("뱀".into()), with_main: vec!["뱀".into(), "A$B".into()] });
    }
}
