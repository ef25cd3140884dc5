//! What a Python program can reach: through its imports, and through a few built-in names.

use super::means::{
    Library, Means, Names, Use, arguments, has, is_read_mode, is_standard_stream, with_members,
};
use crate::syntax::{Node, Role, Tree};

const LIBRARY: Library = Library {
    harmless: "__future__ abc array atexit bisect calendar cmath collections contextlib copy dataclasses datetime \
        decimal enum fractions functools gc graphlib heapq io itertools json math numbers numpy operator pprint \
        queue random re resource statistics string struct sys textwrap threading time traceback types typing \
        unicodedata warnings weakref \
        os._exit os.devnull os.environ os.fstat os.getcwd os.getenv os.isatty os.linesep os.listdir os.name \
        os.path os.read os.sep os.stat os.write \
        os.O_APPEND os.O_CREAT os.O_RDONLY os.O_RDWR os.O_TRUNC os.O_WRONLY",
    files: "codecs fileinput io.FileIO io.open logging pathlib shutil tempfile \
        numpy.load numpy.memmap numpy.save numpy.savetxt numpy.savez numpy.savez_compressed \
        os.fdopen os.makedirs os.mkdir os.open os.remove os.rename os.replace os.rmdir os.truncate os.unlink",
    other: "logging.config logging.handlers numpy.DataSource numpy.ctypeslib numpy.distutils numpy.f2py \
        numpy.genfromtxt numpy.lib numpy.loadtxt numpy.rec numpy.testing \
        sys.breakpointhook sys.meta_path sys.modules sys._getframe",
};
/// Built-in names that run or find other code.
const BUILT_IN: &str =
    "__builtins__ __import__ __loader__ breakpoint compile eval exec globals help locals vars";
/// Attributes that lead from anything to another module.
const ATTRIBUTES: &str =
    "os _os sys _sys __builtins__ __globals__ __loader__ __self__ __spec__ __subclasses__";
/// The methods by which an array of numpy saves itself.
const ARRAY_METHODS: &str = "dump tofile";

pub fn scan<'a>(tree: &'a Tree, own: &Names<'_>) -> Vec<Use<'a>> {
    let is_import =
        |node: Node<'_>| ["import_statement", "import_from_statement"].contains(&node.kind());
    let (mut uses, mut imported) = (Vec::new(), Vec::new());
    for import in tree.nodes().filter(|node| is_import(*node)) {
        uses.extend(read_import(import, &mut imported).map(|means| (means, import)));
    }
    let has_numpy = imported.iter().any(|(_, path)| path.starts_with("numpy"));
    for name in tree.all(Role::Name) {
        if name.upwards().take(4).any(is_import) || name.field() == "name" {
            continue;
        }
        for (_, path) in imported.iter().filter(|(bound, _)| *bound == name.text()) {
            let (whole, path) = with_members(name, path);
            uses.extend(LIBRARY.means_of(&path).map(|means| (means, whole)));
        }
        uses.extend(built_in(name, own).map(|means| (means, name)));
    }
    for member in tree.all(Role::Member) {
        if has(ATTRIBUTES, member.text()) {
            uses.push((Means::Other, member));
        } else if has_numpy && has(ARRAY_METHODS, member.text()) {
            uses.push((Means::Files, member));
        }
    }
    uses
}

/// Adds each name that `import` binds, with its path. Returns the means that the line has by itself.
///
/// An import at the top has run in every test, so only the uses of its names count. Any other may not have.
fn read_import<'a>(import: Node<'a>, imported: &mut Vec<(&'a str, String)>) -> Option<Means> {
    let module = import.child("module_name").map(Node::text);
    if import
        .children()
        .any(|child| child.kind() == "wildcard_import")
    {
        imported.extend(LIBRARY.members(module?));
        return LIBRARY.means_at(module?);
    }
    let mut is_known = true;
    for item in import.children().filter(|child| child.field() == "name") {
        let name = item.child("name").unwrap_or(item).text();
        let path = module.map_or(name.to_owned(), |module| format!("{module}.{name}"));
        let package = path.split('.').next().unwrap_or_default();
        is_known &= LIBRARY
            .parts()
            .any(|(part, _)| part.split('.').next() == Some(package));
        imported.push(match (item.child("alias"), module) {
            (Some(alias), _) => (alias.text(), path),
            (None, Some(_)) => (name, path),
            (None, None) => (name.split('.').next()?, package.to_owned()),
        });
    }
    let is_at_top = import.parent() == import.tree.root();
    if is_known || is_at_top {
        None
    } else {
        Some(Means::Other)
    }
}

fn built_in(name: Node<'_>, own: &Names<'_>) -> Option<Means> {
    match (name.text(), arguments(name)) {
        ("open", Some(given)) if only_reads(&given) => None,
        ("open", Some(_)) => Some(Means::Files),
        // A parameter such as `open=open` gives the built-in function to a variable of its own name.
        (word, _) if own.contains(word) && name.field() != "value" => None,
        ("open", None) => Some(Means::Files),
        (word, _) => has(BUILT_IN, word).then_some(Means::Other),
    }
}

/// Whether `open` with these arguments leaves every file as it is.
fn only_reads(given: &[Node<'_>]) -> bool {
    let is_harmless =
        |(place, argument): (usize, &Node<'_>)| match argument.child("name").map(Node::text) {
            Some("mode") => argument.child("value").is_some_and(is_read_mode),
            Some(keyword) => keyword != "opener",
            None if argument.kind().ends_with("_splat") => false,
            None => place != 1 || is_read_mode(*argument),
        };
    given.first().is_some_and(|file| is_standard_stream(*file))
        || given.iter().enumerate().all(is_harmless)
}
