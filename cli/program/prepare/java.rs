//! Adapts Java and Kotlin sources, for the table in `languages`. It finds the class to start and, for Java, the name
//! that the file must have.

use super::PreparedSource;
use crate::syntax::{Node, Role, Splice, Tree};
use crate::text::pattern;
use crate::words::SourceNote;

/// Sets the class to start, and names the file after its public class. Adds a note for whatever the judge would refuse,
/// such as a package or a main class that is not `Main`.
pub fn java(prepared: &mut PreparedSource) {
    let Some(tree) = prepared.source.tree() else {
        return;
    };
    let Outline {
        public,
        with_main,
        package,
        has_newer_main,
    } = outline(&tree);
    prepared
        .notes
        .extend(has_newer_main.then(|| SourceNote::NewerMain.into()));
    let is_preferred = |name: &&String| *name == "Main" || Some(*name) == public.as_ref();
    let entry = with_main
        .iter()
        .find(is_preferred)
        .or(with_main.first())
        .or(public.as_ref())
        .map_or("Main", String::as_str);

    if entry != "Main" && !with_main.is_empty() {
        prepared
            .notes
            .push(SourceNote::MainElsewhere(entry.into()).into());
    } else if let Some(public) = public
        .as_ref()
        .filter(|name| *name != "Main" && !with_main.is_empty())
    {
        prepared
            .notes
            .push(SourceNote::OtherPublic(public.clone()).into());
    }
    prepared.entry = match package {
        Some(package) => {
            prepared
                .notes
                .push(SourceNote::Package(package.clone()).into());
            format!("{package}.{entry}")
        }
        None => entry.to_owned(),
    };
    prepared.source.name = format!("{}.java", public.as_deref().unwrap_or("Main"));
    if cfg!(windows) {
        spell_in_ascii(prepared, &tree);
    }
}

/// Gives ASCII names to the classes and packages that go on a command line. On Windows the JDK reads its command line
/// in a code page that may have no Hangul.
fn spell_in_ascii(prepared: &mut PreparedSource, tree: &Tree) {
    let ascii = |name: &str| -> String {
        name.chars()
            .map(|c| {
                if c.is_ascii() {
                    c.into()
                } else {
                    format!("_{:x}", u32::from(c))
                }
            })
            .collect()
    };
    let on_command_line: Vec<&str> = prepared
        .entry
        .split(['.', '$'])
        .chain(prepared.source.name.split('.'))
        .collect();
    let names = tree.nodes().filter(|node| {
        node.kind().ends_with("identifier") && on_command_line.contains(&node.text())
    });
    let splices: Vec<Splice> = names
        .map(|name| name.replaced(ascii(name.text())))
        .collect();
    prepared.source.apply(&splices);
    prepared.entry = ascii(&prepared.entry);
    prepared.source.name = ascii(&prepared.source.name);
}

/// Sets the class to start. Kotlin compiles a top-level `main` into a class named after the file, here `MainKt`.
pub fn kotlin(prepared: &mut PreparedSource) {
    let package = pattern!(r"(?m)^\s*package\s+([^\s;]+)")
        .captures(&prepared.source.text)
        .map(|found| found[1].replace('`', ""));
    prepared.entry = package.map_or("MainKt".into(), |package| format!("{package}.MainKt"));
}

/// The declarations of a Java source that decide how it is named and started.
#[derive(Debug, Default, PartialEq)]
struct Outline {
    /// The name of the public top-level class.
    public: Option<String>,
    /// The classes that have a `main`, by their JVM names such as `A$B`. Top-level classes come first.
    with_main: Vec<String>,
    package: Option<String>,
    /// Set if the source has a `main`, but none of the classic form `public static void main(String[])`.
    has_newer_main: bool,
}

fn parameters(method: Node<'_>) -> Vec<Node<'_>> {
    method.child("parameters").map_or(Vec::new(), Node::parts)
}

fn outline(tree: &Tree) -> Outline {
    let name = |node: Node<'_>| Some(node.child("name")?.text().to_owned());
    let is = |node: Node<'_>, modifier: &str| {
        node.parts().first().is_some_and(|first| {
            first.kind() == "modifiers" && first.punctuation().any(|mark| mark.text() == modifier)
        })
    };
    let starts = |method: &Node<'_>| {
        name(*method).as_deref() == Some("main")
            && parameters(*method)
                .iter()
                .all(|one| one.text().contains("String"))
    };
    let mains: Vec<Node<'_>> = tree.all(Role::Function).filter(starts).collect();
    let is_classic = |main: &Node<'_>| {
        is(*main, "static")
            && parameters(*main).len() == 1
            && (is(*main, "public") || main.parent().kind() == "interface_body")
    };
    let class_of = |main: &Node<'_>| {
        let mut names: Vec<String> = main
            .upwards()
            .filter(|above| above.is(Role::Class))
            .filter_map(name)
            .collect();
        names.reverse();
        Some(names.join("$")).filter(|name| !name.is_empty())
    };
    let mut with_main: Vec<String> = mains.iter().filter_map(class_of).collect();
    with_main.sort_by_key(|name| name.contains('$'));
    let top = tree.root().parts();
    Outline {
        public: top
            .iter()
            .find(|node| node.is(Role::Class) && is(**node, "public"))
            .and_then(|class| name(*class)),
        with_main,
        package: top
            .iter()
            .find(|node| node.kind() == "package_declaration")
            .and_then(|line| Some(line.parts().pop()?.text().replace(' ', ""))),
        has_newer_main: !mains.is_empty() && !mains.iter().any(is_classic),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_main_wherever_it_stands() {
        let found = outline(&Tree::parse(
            crate::syntax::Grammar::Java,
            "class A { public class B { public static void main(String[] a) { Object o = A.class; } } } \
             public final class 뱀 { void main(int x) {} static void main(final String... a) {} }"
                .into(),
        ));
        assert_eq!(
            found,
            Outline {
                public: Some("뱀".into()),
                with_main: vec!["뱀".into(), "A$B".into()],
                ..Outline::default()
            }
        );
    }

    #[test]
    fn no_hangul_is_left_for_the_command_line() {
        let source = "package 백준; public class 뱀 { static 뱀 사과; public static void main(String[] a) { f(\"뱀\"); } }";
        let mut prepared = PreparedSource::new("a.java".as_ref(), "java", source.into(), java);
        let tree = prepared.source.tree().unwrap();
        spell_in_ascii(&mut prepared, &tree);
        assert_eq!(
            (&*prepared.entry, &*prepared.source.name),
            ("_bc31_c900._bc40", "_bc40.java")
        );
        assert_eq!(
            prepared.source.text,
            source
                .replace("백준", "_bc31_c900")
                .replacen('뱀', "_bc40", 2)
        );
    }
}
