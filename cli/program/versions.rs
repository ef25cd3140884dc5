//! Compares the version of this machine's Python, Java or Node with the judge's. Where the difference could change a
//! verdict, it makes a note for the report. `build` asks after a compile error, and `examine` after a test.

use snakediff::internal::{CrashKind, Failure, FailureKind};

use super::Program;
use super::language::Language;
use crate::text::pattern;
use crate::words::VersionNote;

/// The major and the minor number of a version.
type ToolVersion = (u32, u32);

/// The judge's newest versions, according to third-party copies of its page of languages.
const JUDGES_PYTHON: ToolVersion = (3, 13);
const JUDGES_JAVA: ToolVersion = (15, 0);
const JUDGES_NODE: ToolVersion = (16, 0);
/// On Windows, Node has a stack of only 1 MiB before this version.
const NODE_WITH_A_LARGE_STACK: ToolVersion = (18, 6);

/// The name of the tools, their version, and the judge's version. `identity` is what the tools print when they are
/// asked for their version. `None` if the language's version is not compared, or cannot be read.
fn versions(
    language: &Language,
    identity: &str,
) -> Option<(&'static str, ToolVersion, ToolVersion)> {
    let (name, form, judges) = match language.name {
        "Python" | "PyPy" => ("Python", pattern!(r"(?m)^(\d+)\.(\d+)\."), JUDGES_PYTHON),
        // Java 8 calls itself 1.8.
        "Java" => ("Java", pattern!(r#"version "(?:1\.)?(\d+)()"#), JUDGES_JAVA),
        "JavaScript" => ("Node", pattern!(r"(?m)^v(\d+)\.(\d+)"), JUDGES_NODE),
        _ => return None,
    };
    let found = form.captures(identity)?;
    Some((
        name,
        (found[1].parse().ok()?, found[2].parse().unwrap_or(0)),
        judges,
    ))
}

fn shown(name: &str, version: ToolVersion) -> String {
    match version {
        (major, 0) => format!("{name} {major}"),
        (major, minor) => format!("{name} {major}.{minor}"),
    }
}

/// A note that the tools are older than the judge's, if they are. It is meant for a failure that a missing feature
/// could cause.
pub fn older_than_the_judges(language: &Language, identity: &str) -> Option<VersionNote> {
    let (name, own, judges) = versions(language, identity)?;
    (own < judges).then(|| VersionNote::Older(shown(name, own), shown(name, judges)))
}

impl Program {
    /// A note on the version of the tools, if that version could explain `failure`, or the pass if there is no failure.
    pub fn version_note(&self, failure: Option<&Failure>) -> Option<VersionNote> {
        let build = self.build.as_ref()?;
        let tools = (build.language, build.identity_of_tools());
        note(tools, &build.prepared.source.text, failure, cfg!(windows))
    }
}

/// Chooses the note on the tools' version, if one applies to this source and this failure. It takes the system as an
/// argument, so that tests can try both.
fn note(
    (language, identity): (&Language, &str),
    source: &str,
    failure: Option<&Failure>,
    is_on_windows: bool,
) -> Option<VersionNote> {
    let (name, own, judges) = versions(language, identity)?;
    let crash = failure.filter(|failure| failure.kind == FailureKind::RuntimeError);
    let may_lack_a_feature =
        pattern!("^(Attribute|Import|ModuleNotFound|Name|Reference|Syntax|Type)Error$");
    let removed_from_python = pattern!(
        r"(?m)^\s*(?:import|from) +(?:[\w.]+ *, *)*(aifc|asynchat|asyncore|audioop|cgi|cgitb|chunk|crypt|distutils|imghdr|imp|lib2to3|mailcap|nis|nntplib|pipes|smtpd|sndhdr|sunau|telnetlib|uu|xdrlib)\b"
    );
    match (name, crash) {
        ("Python", _) if own > judges => {
            Some(VersionNote::Newer(shown(name, own), shown(name, judges)))
        }
        ("Node", Some(crash))
            if is_on_windows
                && own < NODE_WITH_A_LARGE_STACK
                && crash.crash == Some(CrashKind::TooDeep) =>
        {
            Some(VersionNote::SmallStack(
                shown(name, own),
                shown(name, NODE_WITH_A_LARGE_STACK),
            ))
        }
        (_, Some(crash)) if may_lack_a_feature.is_match(&crash.signature) => {
            older_than_the_judges(language, identity)
        }
        ("Python", _) if own < judges => {
            let module = removed_from_python.captures(source)?[1].into();
            Some(VersionNote::Removed(module, shown(name, judges)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::language_of;
    use crate::words::Say;

    fn said(
        file: &str,
        identity: &str,
        source: &str,
        crash: Option<(&str, CrashKind)>,
    ) -> Option<String> {
        let failure = crash.map(|(kind, crash)| {
            Failure::new(FailureKind::RuntimeError, 2, "")
                .with_signature(kind)
                .with_crash(crash)
        });
        let tools = (language_of(file.as_ref()).unwrap(), identity);
        note(tools, source, failure.as_ref(), true).map(|note| note.english())
    }

    #[test]
    fn an_old_node_on_windows_is_named_for_a_stack_overflow() {
        let overflow = Some(("Crashed", CrashKind::TooDeep));
        let note = said("a.js", "node.exe\nv16.13.2", "", overflow).unwrap();
        assert!(note.contains("Node 16.13 has a small stack"), "{note}");
        assert_eq!(said("a.js", "node.exe\nv18.6.0", "", overflow), None);
    }

    #[test]
    fn an_older_python_is_named_only_where_it_can_be_the_cause() {
        let python = |source, crash| said("a.py", "/bin/python\n3.8.10 (default)", source, crash);
        assert!(
            python("", Some(("TypeError", CrashKind::Other)))
                .unwrap()
                .contains("Python 3.8")
        );
        assert!(python("import sys, imp", None).unwrap().contains("`imp`"));
        assert_eq!(
            python(
                "import importlib",
                Some(("IndexError", CrashKind::BadLookup))
            ),
            None
        );
    }

    #[test]
    fn java_8_is_older_than_the_judges_newest() {
        let java =
            |identity| older_than_the_judges(language_of("a.java".as_ref()).unwrap(), identity);
        let older = VersionNote::Older("Java 8".into(), "Java 15".into());
        assert_eq!(java("openjdk full version \"1.8.0_412-b08\""), Some(older));
        assert_eq!(java("openjdk full version \"17.0.15+6\""), None);
    }
}
