//! What a Java program can reach: through the classes that it names, and through a few methods.

use super::means::{Library, Means, Names, Use, has, is_standard_stream, with_members};
use crate::syntax::{Node, Role, Tree, is_binding};

const LIBRARY: Library = Library {
    harmless: "java.awt java.io java.lang java.math java.nio java.text java.time java.util \
        java.nio.file.Files.exists java.nio.file.Files.lines java.nio.file.Files.newBufferedReader \
        java.nio.file.Files.readAllBytes java.nio.file.Files.readAllLines java.nio.file.Files.readString",
    files: "java.io.FileOutputStream java.io.FileWriter java.io.PrintStream java.io.PrintWriter \
        java.io.RandomAccessFile java.nio.channels.FileChannel java.nio.file.FileSystems java.nio.file.Files \
        java.util.Formatter java.util.jar java.util.prefs java.util.zip",
    other: "java.awt.Desktop java.awt.Robot java.awt.Toolkit java.awt.print java.lang.ClassLoader \
        java.lang.ProcessBuilder java.lang.ProcessHandle java.lang.System.load java.lang.System.loadLibrary \
        java.lang.foreign java.lang.invoke java.lang.management java.lang.reflect java.nio.channels \
        java.util.ServiceLoader java.util.logging java.util.spi",
};
/// How a full name can start.
const TOP_PACKAGES: [&str; 6] = ["com", "java", "javax", "jdk", "org", "sun"];
/// Writers that open a file if they are given its name, and otherwise wrap a stream.
const WRITERS: &str = "FileOutputStream FileWriter Formatter PrintStream PrintWriter";
/// Methods of objects that are otherwise harmless, each after the words that lead to such an object.
const METHODS: [(&str, &str, Means); 5] = [
    (
        "File toFile",
        "createNewFile createTempFile delete deleteOnExit mkdir mkdirs renameTo setExecutable setLastModified \
         setReadOnly setReadable setWritable",
        Means::Files,
    ),
    ("getFileSystem", "provider", Means::Files),
    ("toURI toUri toURL", "toURL", Means::Other),
    ("Runtime", "exec load loadLibrary", Means::Other),
    (
        "Class class getClass",
        "forName getClassLoader invoke newInstance",
        Means::Other,
    ),
];

pub fn scan<'a>(tree: &'a Tree, own: &Names<'_>) -> Vec<Use<'a>> {
    let mut imported = LIBRARY.members("java.lang");
    imported.extend(TOP_PACKAGES.map(|name| (name, name.to_owned())));
    imported.retain(|(name, _)| !own.contains(name));
    let mut uses = Vec::new();
    let mut words = Vec::new();
    for part in tree.root().parts() {
        match part.kind() {
            "import_declaration" => {
                uses.extend(read_import(part, &mut imported).map(|means| (means, part)))
            }
            "package_declaration" => {}
            _ => words.extend(
                part.descendants()
                    .filter(|node| node.kind().ends_with("identifier")),
            ),
        }
    }
    for &word in &words {
        // Only a static import can stand for a member, and then nothing stands before it.
        let is_first = word.parent().parts().first() == Some(&word);
        let is_member = word.is(Role::Member) || word.parent().kind().starts_with("scoped_");
        for (_, path) in imported
            .iter()
            .filter(|(name, _)| *name == word.text() && (is_first || !is_member))
        {
            let (whole, path) = with_members(word, path);
            uses.extend(means(whole, &path).map(|means| (means, whole)));
        }
    }
    for (holders, methods, means) in METHODS {
        if tree.nodes().any(|node| has(holders, node.text())) {
            uses.extend(
                words
                    .iter()
                    .filter(|word| has(methods, word.text()))
                    .map(|&word| (means, word)),
            );
        }
    }
    uses
}

/// Adds each name that `import` binds, with its path. Returns the means of a package that is taken whole.
fn read_import<'a>(import: Node<'a>, imported: &mut Vec<(&'a str, String)>) -> Option<Means> {
    let name = *import.parts().first()?;
    let path: String = name.text().split_whitespace().collect();
    if import.text().contains('*') {
        // A subpackage is not imported, and its name starts in lower case.
        let is_brought =
            |name: &str| import.text().contains("static") || name.starts_with(char::is_uppercase);
        imported.extend(
            LIBRARY
                .members(&path)
                .into_iter()
                .filter(|(name, _)| is_brought(name)),
        );
        return LIBRARY.means_at(&path);
    }
    imported.push((name.child("name").unwrap_or(name).text(), path));
    None
}

fn means(whole: Node<'_>, path: &str) -> Option<Means> {
    let parent = whole.parent();
    if !has(WRITERS, path.rsplit('.').next()?) {
        return LIBRARY.means_at(path);
    }
    let opens = match parent.kind() {
        "object_creation_expression" => !parent
            .child("arguments")?
            .parts()
            .first()
            .copied()
            .is_none_or(is_stream),
        "method_reference" | "superclass" => true,
        _ => false,
    };
    if opens { LIBRARY.means_at(path) } else { None }
}

/// Whether the first argument of a writer is sure to be a stream or a buffer, and no file.
fn is_stream(argument: Node<'_>) -> bool {
    let has_stream_type = |node: Node<'_>| {
        let class = node
            .upwards()
            .find_map(|above| above.child("type"))
            .map_or("", Node::text);
        ["Writer", "Stream", "StringBuilder"]
            .iter()
            .any(|ending| class.ends_with(ending))
    };
    let mut declarations = argument
        .tree
        .all(Role::Name)
        .filter(|name| name.text() == argument.text() && is_binding(*name))
        .peekable();
    match argument.kind() {
        "object_creation_expression" => has_stream_type(argument),
        "identifier" => declarations.peek().is_some() && declarations.all(has_stream_type),
        "field_access" => has(
            "System.out System.err FileDescriptor.out FileDescriptor.err",
            argument.text(),
        ),
        _ => is_standard_stream(argument),
    }
}
