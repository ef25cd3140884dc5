//! Decides whether a program may be edited.
//!
//! An edit can wake a line that never ran. So everything that the program takes from outside its
//! own source must be on a list of what cannot delete or move a file, start a process or use the
//! network. This guards against accidents, and not against a program that means harm.

use crate::tool::program::Draft;
use crate::tool::syntax::{Grammar, Node, Role, Tree, is_binding};
use crate::tool::text::pattern;

const PYTHON_MODULES: &str = "__future__ array bisect collections copy dataclasses decimal enum fractions functools heapq io \
    itertools math numpy operator os pprint queue random re string sys threading time typing";
const JAVASCRIPT_MODULES: &str = "assert fs path readline readline/promises util";
/// Of these modules and objects, only the members listed may be used.
const MEMBERS: [(&str, &str); 8] = [
    ("sys", "argv exit getrecursionlimit maxsize platform setrecursionlimit stderr stdin stdout"),
    ("os", "_exit environ fstat getcwd getenv linesep name path read write"),
    ("numpy", "abs all any arange array bool_ copy empty full int32 int64 int8 ndarray ones sum where zeros"),
    ("operator", "add itemgetter mul sub"),
    ("fs", "createReadStream existsSync readFileSync"),
    ("process", "argv cwd env exit exitCode platform stderr stdin stdout"),
    (
        "System",
        "arraycopy currentTimeMillis err exit gc getProperty in lineSeparator nanoTime out setIn setOut",
    ),
    ("Files", "lines newBufferedReader newInputStream readAllBytes readAllLines readString"),
];
/// A script's own built-in names are all harmless but for these, which run or find other code.
const WAYS_ROUND: &str = "__builtins__ __import__ breakpoint compile eval exec getattr globals help locals vars \
    attrgetter methodcaller modules os sys \
    EventSource Function WebSocket XMLHttpRequest constructor fetch global globalThis \
    forName getClassLoader getDeclaredMethod getMethod";
const JAVA_CLASSES: &str = r"(Abstract|Array|Linked|Hash|LinkedHash|Tree|Priority|Sorted|Navigable|Enum)?(List|Deque|Queue|Map|Set)|
    (Buffered|Data|File|ByteArray)?(Input|Output)Stream(Reader|Writer)?|(Buffered|File|String|Print)?(Reader|Writer)|PrintStream|
    String(Builder|Buffer|Tokenizer|Joiner)?|StreamTokenizer|Scanner|Arrays|Collections?|Collectors|Compar(able|ator)|(List)?Iter(able|ator)|
    (Simple)?Entry|Stack|Vector|Hashtable|BitSet|Optional\w*|(Int|Long)?Stream|(Bi)?(Function|Consumer|Predicate)|Supplier|Objects?|Math|
    Integer|Long|Short|Byte|Character|Boolean|Double|Float|Number|BigInteger|Point|Random|System|Thread|Runnable|Throwable|\w*(Exception|Error)|
    Override|SuppressWarnings|StandardCharsets|Files|Paths?|[A-Z][A-Z_0-9]*_[A-Z_0-9]+|[A-Z]";
const C_NAMES: &str = r"(f|s|sn)?(scanf|printf)(_s)?|f?(get|put)(c|s|char|line)(_unlocked)?|f(re)?open(_s)?|f(close|flush|read|write|eof)|set(v)?buf|
    std(in|out|err)|c(in|out|err|log)|endl|flush|ws|setw|ios(_base)?|sync_with_stdio|(c|m|re)alloc|free|mem\w+|str[a-z]+|ato[il]+|sto[il]+|to_string|
    to(lower|upper)|is(digit|alpha|space)|l*abs|fabs|pow|sqrt|floor|ceil|exit|abort|assert|clock|time|rand|srand|qsort|
    (min|max)(_element)?|swap|(stable_)?sort|reverse|rotate|find(_if)?|count(_if)?|fill(_n)?|copy|equal|(any|all|none)_of|for_each|accumulate|
    (lower|upper)_bound|binary_search|c?r?(begin|end)|next|prev|size|move|make_\w+|tie|ignore|npos|greater|less|hash|numeric_limits|\w+_cast|
    pair|tuple|vector|deque|(priority_)?queue|stack|list|array|bitset|(unordered_)?(multi)?(set|map)|string|\w*stream|std|int|char|bool|
    true|false|defined|[A-Z_][A-Z_0-9]+";

/// Something that a program uses, and that is not known to be harmless.
#[derive(Debug, PartialEq, Eq)]
pub struct Reach {
    pub name: String,
    /// `None` if it is in a header or a module.
    pub line: Option<usize>,
}

pub fn reach(draft: &Draft, grammar: Grammar) -> Option<Reach> {
    let is_code = |name: &str| Grammar::of_file(name).is_some() && name != "bits/stdc++.h";
    let trees: Vec<Tree> = draft
        .files()
        .filter(|file| is_code(&file.name))
        .map(|file| Tree::parse(grammar, file.text.clone()))
        .collect();
    let defines = |node: &Node<'_>| {
        let is_prototype = node.parent().kind() == "function_declarator"
            && node.upwards().take(4).all(|above| !above.is(Role::Function));
        is_binding(*node) && !(is_prototype && node.enclosing(Role::Block).is_none())
            || node.field() == "label"
            || node.parent().kind() == "type_parameter"
    };
    let declared: Vec<&str> = trees.iter().flat_map(Tree::nodes).filter(defines).map(Node::text).collect();
    trees.iter().enumerate().find_map(|(number, tree)| {
        let found = tree.nodes().find(|&node| writes_elsewhere(node) || !is_allowed(node, &declared))?;
        Some(Reach {
            name: crate::tool::text::clipped(found.text()),
            line: (number == 0).then(|| found.line()),
        })
    })
}

fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

fn is_allowed(node: Node<'_>, declared: &[&str]) -> bool {
    match node.tree.grammar {
        Grammar::Python => python_allows(node, declared),
        Grammar::JavaScript => javascript_allows(node, declared),
        Grammar::Java => java_allows(node, declared),
        Grammar::C => c_allows(node, declared),
    }
}

/// A file that is opened for writing must lie in the scratch folder.
fn writes_elsewhere(node: Node<'_>) -> bool {
    let is_path = node.is(Role::Text)
        && pattern!(r#"^\w*["'`](/\w|~|\w:[/\\]|.*\.\.[/\\])"#).is_match(node.text())
        && !node.text().contains("/dev/");
    let writes = |code: &str| {
        pattern!(r#"["'](w|a|r\+)[bt+]*["']|Writer|OutputStream|PrintStream|[o ]fstream"#).is_match(code)
    };
    let is_plain_read = || {
        node.parent().parent().is(Role::Call)
            && !node.statement().is_some_and(|statement| writes(statement.text()))
    };
    is_path && !is_plain_read() && writes(&node.tree.text)
}

/// Whether `node`, which stands for `owner`, is only asked for members that are allowed.
fn uses_allowed_members(node: Node<'_>, owner: &str) -> bool {
    let Some((_, members)) = MEMBERS.iter().find(|(name, _)| *name == owner) else { return true };
    let taken_apart = node.parent().child("name").filter(|pattern| pattern.kind() == "object_pattern");
    match (node.parent().access(), taken_apart) {
        (Some((object, member)), _) if object == node => has(members, member.text()),
        (_, Some(pattern)) => {
            pattern.parts().iter().all(|part| has(members, part.child("key").unwrap_or(*part).text()))
        }
        _ => false,
    }
}

/// Whether every use of the name that `binding` gives to `owner` is allowed.
fn is_used_harmlessly(binding: Node<'_>, owner: &str) -> bool {
    let is_use = |name: &Node<'_>| {
        name.text() == binding.text()
            && *name != binding
            && name.upwards().all(|above| !above.kind().contains("import"))
    };
    binding.tree.all(Role::Name).filter(is_use).all(|name| uses_allowed_members(name, owner))
}

fn is_way_round(node: Node<'_>, declared: &[&str]) -> bool {
    let is_own = !node.is(Role::Member) && declared.contains(&node.text());
    matches!(node.role(), Role::Name | Role::Member) && has(WAYS_ROUND, node.text()) && !is_own
}

fn python_allows(node: Node<'_>, declared: &[&str]) -> bool {
    let names =
        || node.children().filter(|child| child.field() == "name" || child.kind() == "wildcard_import");
    match node.kind() {
        "import_statement" => names().all(|name| {
            let module = name.child("name").unwrap_or(name).text();
            let root = module.split('.').next().unwrap_or_default();
            let binding = name.child("alias").or(name.all(Role::Name).next()).unwrap_or(name);
            has(PYTHON_MODULES, root) && is_used_harmlessly(binding, root)
        }),
        "import_from_statement" => {
            let module = node.child("module_name").map_or("", Node::text);
            let members = MEMBERS
                .iter()
                .find(|(name, _)| *name == module && (module != "sys" || !node.text().ends_with('*')));
            let is_listed = |name: &str| {
                members.is_none_or(|(_, members)| has(members, name))
                    && !has(WAYS_ROUND, name)
                    && !name.starts_with('_')
            };
            (has(PYTHON_MODULES, module) || module == "os.path")
                && names().all(|name| is_listed(name.child("name").unwrap_or(name).text()))
        }
        _ if node.is(Role::Name) && ["os", "sys"].contains(&node.text()) => true,
        _ if node.is(Role::Member) && node.text() == "compile" => true,
        _ => {
            let is_private = pattern!(
                r"^(_os|_sys|__(class|dict|globals|subclasses|loader|spec|self|bases?|mro|getattribute)__)$"
            )
            .is_match(node.text());
            !is_way_round(node, declared) && !is_private
        }
    }
}

fn javascript_allows(node: Node<'_>, declared: &[&str]) -> bool {
    let module = |source: Node<'_>| {
        let name = source.text().trim_matches(['"', '\'', '`']).trim_start_matches("node:").to_owned();
        // A module beside the source has been copied, and is read too.
        (source.is(Role::Text) && (has(JAVASCRIPT_MODULES, &name) || name.starts_with("./module")))
            .then_some(name)
    };
    match (node.kind(), node.text()) {
        ("import_statement", _) => node.child("source").and_then(module).is_some_and(|name| {
            let is_listed = |member: &str| name != "fs" || has(MEMBERS[4].1, member);
            node.all(Role::Name).all(|own| {
                if own.field() == "name" {
                    is_listed(own.text())
                } else {
                    own.field() == "alias" || is_used_harmlessly(own, &name)
                }
            })
        }),
        ("identifier", "require") => {
            let call = node.parent();
            let Some(name) = call.child("arguments").and_then(|list| list.parts().pop()).and_then(module)
            else {
                return call.text() == "require.main";
            };
            match call.parent().parts().first().filter(|first| first.is(Role::Name) && **first != call) {
                Some(&binding) if !call.parent().is(Role::Call) => is_used_harmlessly(binding, &name),
                _ => uses_allowed_members(call, &name),
            }
        }
        ("identifier", "process") if !declared.contains(&"process") => uses_allowed_members(node, "process"),
        ("property_identifier", "require") => false,
        ("property_identifier", "constructor") if node.parent().is(Role::Function) => true,
        ("import", _) => !node.parent().is(Role::Call),
        _ => !is_way_round(node, declared),
    }
}

/// Whether `name` is one of the alternatives of `list`.
fn matches_one(list: &'static str, name: &str) -> bool {
    static PATTERNS: std::sync::LazyLock<[regex_lite::Regex; 2]> = std::sync::LazyLock::new(|| {
        [JAVA_CLASSES, C_NAMES].map(|list| {
            regex_lite::Regex::new(&format!("(?x)^(?:{list})$")).expect("the list is a valid pattern")
        })
    });
    PATTERNS[usize::from(list == C_NAMES)].is_match(name)
}

fn java_allows(node: Node<'_>, declared: &[&str]) -> bool {
    let (name, is_word) = (node.text(), node.kind().ends_with("identifier") && node.parts().is_empty());
    let heading =
        node.upwards().find(|above| ["import_declaration", "package_declaration"].contains(&above.kind()));
    // Importing a class does nothing by itself.
    if !is_word || heading.is_some_and(|line| !line.text().contains("static")) || declared.contains(&name) {
        return true;
    }
    match name {
        "System" | "Files" if heading.is_some() => name == "System",
        "System" | "Files" => {
            uses_allowed_members(if node.is(Role::Member) { node.parent() } else { node }, name)
        }
        // A `File` can delete itself, so it may only be handed straight to a reader.
        "File" => {
            node.parent().parent().field() == "arguments"
                && node.parent().parent().parent().kind() == "object_creation_expression"
        }
        "toFile" | "getFileSystem" => false,
        _ if name.starts_with(|first: char| first.is_ascii_uppercase()) => matches_one(JAVA_CLASSES, name),
        _ => node.is(Role::Name) || !is_way_round(node, declared),
    }
}

fn c_allows(node: Node<'_>, declared: &[&str]) -> bool {
    let is_known = |name: &str| declared.contains(&name) || matches_one(C_NAMES, name);
    let arguments = || node.enclosing(Role::Call).and_then(|call| call.child("arguments"));
    match (node.kind(), node.text()) {
        // By now `system("pause")` has lost its command.
        ("identifier", "system")
            if arguments().is_some_and(|list| list.text().replace(' ', "") == "(\"\")") =>
        {
            true
        }
        ("identifier", "remove" | "remove_if") if arguments().is_some_and(|list| list.parts().len() == 3) => {
            true
        }
        ("identifier", name) => {
            is_known(name) || node.upwards().take(3).any(|above| above.kind().starts_with("preproc_if"))
        }
        ("namespace_identifier", name) => is_known(name) || name == "chrono",
        ("gnu_asm_expression", _) => false,
        // The grammar does not look into a macro.
        ("preproc_arg", text) if node.parent().kind() != "preproc_call" => {
            let is_harmless = |name: &str| {
                is_known(name)
                    || node.tree.all(Role::Member).any(|member| member.text() == name) && name != "remove"
            };
            let called = pattern!(r"(?:^|[^.>\w])([A-Za-z_]\w*)\s*(?:\(|$)")
                .captures_iter(text.split("//").next().unwrap_or_default().trim());
            !text.contains("##")
                && called.into_iter().all(|found| {
                    is_harmless(&found[1])
                        || has(
                            "for if while sizeof long unsigned double first second push_back emplace_back",
                            &found[1],
                        )
                })
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_refused(extension: &str, source: &str) -> bool {
        let draft = Draft::new("a".as_ref(), extension, source.into(), |_| ());
        reach(&draft, Grammar::of_file(extension).unwrap()).is_some()
    }

    #[test]
    fn what_solvers_write_is_allowed() {
        for (extension, source) in [
            (
                "py",
                "import sys, os\nsys.stdin = open('input.txt')\nsys.setrecursionlimit(9)\nos.read(0, 9)\n[1].remove(1)",
            ),
            (
                "js",
                "const fs = require('fs'); fs.readFileSync(process.platform ? '/dev/stdin' : 'in.txt'); process.exit()",
            ),
            (
                "java",
                "import java.io.*; class Main { void f() { System.setIn(new FileInputStream(\"in.txt\")); } }",
            ),
            (
                "cpp",
                "#define pb push_back\nint main() { freopen(\"input.txt\", \"r\", stdin); system(\"\"); }",
            ),
        ] {
            assert!(!is_refused(extension, source), "{source}");
        }
    }

    #[test]
    fn what_could_reach_outside_is_refused() {
        for (extension, sources) in [
            (
                "py",
                &[
                    "import shutil",
                    "import os as o\no.remove('a')",
                    "from os import *",
                    "__import__('os')",
                    "open('/a/b', 'w')",
                ][..],
            ),
            (
                "js",
                &[
                    "require('child_process')",
                    "require('fs').rmSync('a')",
                    "const { unlinkSync } = require('fs')",
                    "fetch('a')",
                ],
            ),
            (
                "java",
                &[
                    "class A { void f() { new File(\"a\").delete(); } }",
                    "class A { Object o = Runtime.getRuntime(); }",
                ],
            ),
            (
                "cpp",
                &[
                    "int main() { remove(\"a\"); }",
                    "int main() { system(\"ls\"); }",
                    "#define GO unlink(\"a\")\n",
                    "int fork();\nint main() { fork(); }",
                ],
            ),
        ] {
            sources.iter().for_each(|source| assert!(is_refused(extension, source), "{source}"));
        }
    }
}
