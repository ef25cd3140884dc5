//! Summarises each top-level statement of a block from its syntax tree: the names that it defines and needs, and
//! whether it reads, loops or prints. `assemble` chooses statements by these summaries.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Block;
use crate::syntax::{Grammar, Node, Role, Tree, is_binding};
use crate::text::pattern;

/// The part that a top-level statement plays in a program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StatementKind {
    /// A Python import that lists its names.
    Import,
    /// A statement whose users cannot be found by name, such as `import *`, `#include` or a macro.
    Wildcard,
    /// A function, a class or a constant, which does nothing by itself.
    Definition,
    /// A statement that only prints or shows a value.
    Display,
    /// A statement that does work when the program runs. In C, C++ and Java it is the one that holds `main`.
    Action,
    /// A call outside any function in C++ or Java, which only a notebook's kernel accepts.
    Stray,
}

/// The summary of one top-level statement of a block.
pub struct Statement {
    /// The statement's byte range in the block's code.
    pub span: Range<usize>,
    pub kind: StatementKind,
    /// The global names that it defines or assigns.
    pub defines: BTreeSet<String>,
    /// The global names that it uses before it gives them a value.
    pub needs: BTreeSet<String>,
    /// For an import, each imported name and the byte range of its entry in the list.
    pub imports: Vec<(String, Range<usize>)>,
    /// The single capital letters that it has as string or character literals.
    pub letters: BTreeSet<char>,
    /// Whether it has an open-ended loop, as a game does: a `while`, or a loop with `break`, `continue` or `return`.
    pub has_open_loop: bool,
    /// Whether it has a name that suggests reading input, such as `input` or `scanf`.
    pub reads: bool,
    /// Whether it has a name that suggests printing, such as `print` or `cout`.
    pub prints: bool,
    /// Whether it is an expression, whose value a notebook shows if it comes last.
    pub is_value: bool,
}

impl Statement {
    pub fn has_turn_letter(&self) -> bool {
        self.letters.contains(&'D') || self.letters.contains(&'L')
    }
}

/// Summarises the top-level statements of `block`, in order.
pub fn outline(block: &Block) -> Vec<Statement> {
    let Some(grammar) = Grammar::of_file(block.extension) else {
        return vec![unparsed(&block.code)];
    };
    let tree = Tree::parse(grammar, block.code.clone());
    let mut statements: Vec<Statement> = tree.root().parts().into_iter().map(statement).collect();
    // A constant that one of the block's actions uses is part of that work, and so counts as an action too.
    let acting = statements
        .iter()
        .filter(|statement| statement.kind == StatementKind::Action);
    let worked_with: BTreeSet<String> = acting
        .flat_map(|statement| statement.needs.clone())
        .collect();
    for (statement, node) in statements.iter_mut().zip(tree.root().parts()) {
        let is_constant =
            statement.kind == StatementKind::Definition && node.all(Role::Block).next().is_none();
        if is_constant && !statement.reads && !statement.defines.is_disjoint(&worked_with) {
            statement.kind = StatementKind::Action;
        }
    }
    statements
}

/// Summarises a whole block as one statement. Kotlin and Rust have no grammar here, so a block in either must be a
/// whole program.
fn unparsed(code: &str) -> Statement {
    let has_main = pattern!(r"\b(fun|fn) main\b").is_match(code);
    Statement {
        span: 0..code.len(),
        kind: if has_main {
            StatementKind::Action
        } else {
            StatementKind::Definition
        },
        defines: BTreeSet::new(),
        needs: BTreeSet::new(),
        imports: Vec::new(),
        letters: pattern!(r#"["'][A-Z]["']"#)
            .find_iter(code)
            .filter_map(|found| found.as_str().chars().nth(1))
            .collect(),
        has_open_loop: has_main,
        reads: has_main,
        prints: has_main,
        is_value: false,
    }
}

fn statement(top: Node<'_>) -> Statement {
    let words = || {
        top.descendants()
            .filter(|node| node.kind().ends_with("identifier"))
    };
    let imports = imports(top);
    let mut defines: BTreeSet<String> = imports.iter().map(|(name, _)| name.clone()).collect();
    let mut needs = BTreeSet::new();
    let mut names: Vec<Node<'_>> = words()
        .filter(|&name| imports.is_empty() && is_global(name))
        .collect();
    // An assignment's target is ordered after its value, so that `x = x + 1` needs `x` before it defines it.
    let assignment_end = |name: Node<'_>| {
        name.enclosing(Role::Assignment)
            .filter(|_| is_binding(name))
            .map(|node| node.span().end)
    };
    names.sort_by_key(|&name| assignment_end(name).unwrap_or(name.span().start));
    for name in names {
        if is_binding(name) {
            defines.insert(name.text().to_owned());
        } else if !defines.contains(name.text()) && !is_built_in(name) {
            needs.insert(name.text().to_owned());
        }
    }
    let letter = |text: Node<'_>| match text.text().as_bytes() {
        [_, letter, _] if letter.is_ascii_uppercase() => Some(char::from(*letter)),
        _ => None,
    };
    let is_open =
        |node: Node<'_>| node.kind() == "while_statement" || node.all(Role::Jump).next().is_some();
    let prints = words()
        .any(|word| pattern!(r"^(print\w*|cout|puts|stdout|console|write)$").is_match(word.text()));
    let is_value =
        top.kind() == "expression_statement" && top.all(Role::Assignment).next().is_none();
    let has_main = words().any(|word| word.text() == "main" && is_binding(word));
    Statement {
        span: top.span(),
        kind: kind(top, !imports.is_empty(), is_value, has_main),
        defines,
        needs,
        imports,
        letters: top.all(Role::Text).filter_map(letter).collect(),
        has_open_loop: top.all(Role::Loop).any(is_open),
        reads: words().any(|word| {
            pattern!(r"^(input|stdin|open|scanf|cin|in|getchar|fgets|read\w*)$")
                .is_match(word.text())
        }),
        prints,
        is_value,
    }
}

fn kind(top: Node<'_>, has_imports: bool, is_value: bool, has_main: bool) -> StatementKind {
    let kind = top.kind();
    let has_types = top.tree.grammar.has_types();
    let callees: Vec<&str> = top
        .all(Role::Call)
        .filter_map(|call| Some(call.child("function")?.text()))
        .collect();
    let only_displays = callees
        .iter()
        .all(|name| ["print", "display", "console.log", "len"].contains(name));
    let is_constant = (kind == "expression_statement" || top.is(Role::Declaration))
        && callees.iter().all(|&name| name == "require")
        && top.all(Role::Assignment).all(|node| {
            node.child("left")
                .is_some_and(|left| left.is(Role::Name) && is_binding(left))
        });
    let is_function =
        kind == "decorated_definition" || matches!(top.role(), Role::Function | Role::Class);
    // Following names never finds a raised recursion limit or a redefined `input`, so both count as wildcards.
    let is_setting = callees
        .iter()
        .any(|name| name.ends_with("setrecursionlimit"))
        || !has_types && is_constant && pattern!(r"^input *=").is_match(top.text());
    if has_imports {
        StatementKind::Import
    } else if is_setting
        || kind.contains("import")
        || kind.starts_with("preproc")
        || kind == "using_declaration"
    {
        StatementKind::Wildcard
    } else if has_types {
        match (has_main, is_value) {
            (true, _) => StatementKind::Action,
            (_, true) => StatementKind::Stray,
            _ => StatementKind::Definition,
        }
    } else if is_value && only_displays {
        StatementKind::Display
    } else if is_function || is_constant {
        StatementKind::Definition
    } else {
        StatementKind::Action
    }
}

/// Whether `name` is called as one of Python's built-in functions. Other code may use the same name for a variable, and
/// the call must not be taken to need that variable.
fn is_built_in(name: Node<'_>) -> bool {
    let names = pattern!(
        r"^(input|map|list|dict|set|tuple|len|min|max|sum|range|str|int|next|iter|dir|type|id|all|any|abs|exit|open)$"
    );
    name.tree.grammar == Grammar::Python
        && name.field() == "function"
        && names.is_match(name.text())
}

/// Returns the names that a Python import defines, each with the byte range of its entry in the list.
fn imports(top: Node<'_>) -> Vec<(String, Range<usize>)> {
    let is_import = top.tree.grammar == Grammar::Python && top.kind().starts_with("import");
    let listed = top
        .children()
        .filter(|part| is_import && part.field() == "name");
    let name = |part: Node<'_>| {
        Some((
            part.child("alias")
                .or(part.all(Role::Name).next())?
                .text()
                .to_owned(),
            part.span(),
        ))
    };
    listed.filter_map(name).collect()
}

/// Whether `name` is global to the document, and not a member, a keyword argument or a local name.
fn is_global(name: Node<'_>) -> bool {
    let is_scope = |node: &Node<'_>| {
        matches!(node.role(), Role::Function | Role::Class)
            || node.kind().ends_with("comprehension")
            || node.kind() == "generator_expression"
    };
    // A function's name lies inside the function's node, but belongs to the enclosing scope.
    let names_scope = |node: Node<'_>| {
        node.field() == "name" && is_scope(&node.parent())
            || node.parent().kind() == "function_declarator"
    };
    let is_its_own = |scope: Node<'_>| {
        let same = || {
            scope
                .descendants()
                .filter(|other| other.text() == name.text())
        };
        let is_inside =
            |other: Node<'_>| !names_scope(other) || other.upwards().find(is_scope) != Some(scope);
        same().any(|other| is_binding(other) && is_inside(other))
            && same().all(|other| other.parent().kind() != "global_statement")
    };
    let is_keyword = name.parent().kind() == "keyword_argument" && name.field() == "name";
    !name.is(Role::Member) && !is_keyword && !name.upwards().filter(is_scope).any(is_its_own)
}
