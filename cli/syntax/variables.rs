//! Finds the variables of a program, with the type and the scope of each, from its syntax alone. `fix::edits` uses them
//! to choose the names that an edit may use at a given place. `document` also calls `is_binding`.

use std::collections::HashSet;
use std::ops::Range;

use super::{Grammar, Node, Role, Tree};

/// A variable, as it is first bound in its scope.
pub struct Variable<'a> {
    pub name: &'a str,
    /// The variable's type, with a `[]` for each dimension. In a language without types it is `[]` for a container and
    /// `int` for anything else.
    pub type_name: String,
    /// The byte range of the innermost scope that holds the declaration.
    scope: Range<usize>,
    /// The offset of the declaration's last byte.
    declared: usize,
    /// The function that declares the variable. Except in C and C++, any other function in the scope can use the
    /// variable, even one that comes before the declaration.
    owner: Option<Node<'a>>,
}

impl<'a> Variable<'a> {
    /// Whether code at the byte `offset` can use the variable. `near` is a node there, which identifies the function.
    pub fn is_visible(&self, offset: usize, near: Node<'a>) -> bool {
        let is_elsewhere =
            || near.tree.grammar != Grammar::C && near.enclosing(Role::Function) != self.owner;
        self.scope.start <= offset
            && offset <= self.scope.end
            && (self.declared < offset || is_elsewhere())
    }
}

/// Whether this occurrence of `name` declares a variable or a function. In Python every plain assignment does.
pub fn is_binding(name: Node<'_>) -> bool {
    let parent = name.parent().kind();
    let lists_names =
        parent.ends_with("_pattern") || parent.ends_with("parameters") || parent == "pattern_list";
    match name.field() {
        "declarator" | "parameter" | "alias" => true,
        "name" => ![
            "method_invocation",
            "keyword_argument",
            "qualified_identifier",
            "scoped_identifier",
            "template_function",
        ]
        .contains(&parent),
        "left" => [
            "assignment",
            "for_statement",
            "for_in_clause",
            "for_in_statement",
        ]
        .contains(&parent),
        "" => {
            lists_names
                || parent.ends_with("_declarator")
                || ["typed_parameter", "preproc_params"].contains(&parent)
        }
        _ => false,
    }
}

/// Returns the variables of `tree` in source order, one for each name in each scope.
pub fn variables(tree: &Tree) -> Vec<Variable<'_>> {
    let is_variable = |name: &Node<'_>| {
        let parent = name.parent();
        let is_function =
            parent.kind() == "function_declarator" && parent.enclosing(Role::Block).is_none();
        is_binding(*name)
            && !is_function
            && !(name.field() == "name" && matches!(parent.role(), Role::Function | Role::Class))
    };
    let names = tree
        .nodes()
        .filter(|node| matches!(node.role(), Role::Name | Role::Member));
    let containers: HashSet<&str> = tree
        .nodes()
        .filter_map(looked_into)
        .map(Node::text)
        .collect();
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for name in names.filter(is_variable) {
        let is_scope = |node: &Node<'_>| match node.role() {
            Role::Function | Role::Class => true,
            Role::Block | Role::Loop => tree.grammar != Grammar::Python,
            _ => node.kind().ends_with("comprehension") || node.kind() == "generator_expression",
        };
        let scope = name
            .upwards()
            .find(is_scope)
            .map_or(0..tree.text.len(), Node::span);
        if seen.insert((name.text(), scope.clone())) {
            let declared = name
                .statement()
                .filter(|statement| statement.child("body").is_none())
                .unwrap_or(name)
                .span()
                .end
                - 1;
            found.push(Variable {
                name: name.text(),
                type_name: type_name(name, &containers),
                scope,
                declared,
                owner: name.enclosing(Role::Function),
            });
        }
    }
    found
}

/// Returns the container `a` if `node` is `a[b]`, `a.b` or `b in a`.
fn looked_into(node: Node<'_>) -> Option<Node<'_>> {
    if node.is(Role::Binary) && node.punctuation().any(|mark| mark.text().ends_with("in")) {
        return node.parts().pop();
    }
    node.indexing().or(node.access()).map(|(base, _)| base)
}

/// Works out `Variable::type_name` for the variable that `name` declares. `containers` has the text of each expression that
/// the program uses as a container. The usual integer types, `auto` and `var` all become `int`.
fn type_name(name: Node<'_>, containers: &HashSet<&str>) -> String {
    if !name.tree.grammar.has_types() {
        return if containers.contains(name.text()) {
            "[]"
        } else {
            "int"
        }
        .into();
    }
    let declared = name
        .upwards()
        .find_map(|node| node.child("type"))
        .map_or("int", Node::text);
    let wrappers = name
        .upwards()
        .filter(|node| ["array_declarator", "pointer_declarator"].contains(&node.kind()));
    let dimensions = wrappers.count()
        + name
            .parent()
            .child("dimensions")
            .map_or(0, |node| node.text().matches('[').count());
    let counts_as_int = [
        "long",
        "long long",
        "short",
        "size_t",
        "Integer",
        "auto",
        "var",
    ]
    .contains(&declared);
    (if counts_as_int { "int" } else { declared }).replace(' ', "") + &"[]".repeat(dimensions)
}
