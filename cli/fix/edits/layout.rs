//! Puts statements in and takes them out, laid out as their neighbours are.

use crate::syntax::{Grammar, Node, Role, Splice, Tree};

/// A place for a statement: just before or just after one that is there, or before the `}` of an empty block.
#[derive(Clone, Copy)]
pub struct Gap<'a> {
    pub anchor: Node<'a>,
    pub is_after: bool,
}

pub fn gaps(tree: &Tree) -> Vec<Gap<'_>> {
    let is_else_if = |node: Node<'_>| {
        node.is(Role::Choice)
            && (node.field() == "alternative" || node.parent().kind() == "else_clause")
    };
    let statements = tree.nodes().filter(|node| {
        node.is_statement() && !is_else_if(*node) && node.enclosing(Role::Block).is_some()
    });
    let around = |anchor| [false, true].map(|is_after| Gap { anchor, is_after });
    let is_reached = |gap: &Gap<'_>| {
        if gap.is_after {
            !gap.anchor.is(Role::Jump)
        } else {
            gap.neighbours()[0].is_none()
        }
    };
    let closings = tree
        .all(Role::Block)
        .filter(|block| block.parts().is_empty())
        .flat_map(Node::marks);
    statements
        .filter(|node| !node.parent().parent().is(Role::Class))
        .flat_map(around)
        .filter(is_reached)
        .chain(
            closings
                .filter(|mark| mark.text() == "}")
                .map(|anchor| Gap {
                    anchor,
                    is_after: false,
                }),
        )
        .collect()
}

impl<'a> Gap<'a> {
    pub fn offset(self) -> usize {
        if self.is_after {
            self.anchor.span().end
        } else {
            self.anchor.span().start
        }
    }

    /// The statements before and after it, in its own block.
    pub fn neighbours(self) -> [Option<Node<'a>>; 2] {
        let all = siblings(self.anchor);
        let next = all
            .iter()
            .position(|&node| node == self.anchor)
            .unwrap_or(0)
            + usize::from(self.is_after);
        [
            next.checked_sub(1).map(|before| all[before]),
            all.get(next).copied(),
        ]
    }

    /// Later lines of `statement` are indented as they would be at the left margin.
    pub fn insert(self, statement: &str) -> Splice {
        let (anchor, at) = (self.anchor, self.offset());
        let separator = if anchor.tree.grammar == Grammar::Python {
            "; "
        } else {
            " "
        };
        if anchor.is_body_without_braces() {
            let [first, second] = if self.is_after {
                [anchor.text(), statement]
            } else {
                [statement, anchor.text()]
            };
            return anchor.replaced(format!("{{ {first} {second} }}"));
        }
        let own_line = |indent: &str| {
            statement
                .lines()
                .map(|line| format!("\n{indent}{line}"))
                .collect::<String>()
        };
        match (indentation(anchor), end_of_line(anchor), self.is_after) {
            (Some(indent), ..) if anchor.text() == "}" => {
                let deeper = format!(
                    "{indent}{}",
                    if indent.contains('\t') { "\t" } else { "    " }
                );
                Splice::new(
                    at..at,
                    format!("{}\n{indent}", &own_line(&deeper)[1 + indent.len()..]),
                )
            }
            (Some(indent), _, false) => Splice::new(
                at..at,
                format!("{}\n{indent}", own_line(indent).trim_start()),
            ),
            (Some(indent), Some(end), true) => Splice::new(end..end, own_line(indent)),
            (.., false) => Splice::new(at..at, format!("{statement}{separator}")),
            (.., true) => Splice::new(at..at, format!("{separator}{statement}")),
        }
    }
}

fn siblings(statement: Node<'_>) -> Vec<Node<'_>> {
    match statement.is_body_without_braces() {
        true => vec![statement],
        false => statement
            .parent()
            .children()
            .filter(|node| node.is_statement())
            .collect(),
    }
}

/// The white space before it, if it starts its line.
pub fn indentation(node: Node<'_>) -> Option<&str> {
    node.tree.text[..node.span().start]
        .rsplit('\n')
        .next()
        .filter(|before| before.trim().is_empty())
}

/// Where its last line ends, if at most a comment follows it there.
fn end_of_line(node: Node<'_>) -> Option<usize> {
    let rest = node.tree.text[node.span().end..].split('\n').next()?;
    let comment = if node.tree.grammar == Grammar::Python {
        "#"
    } else {
        "//"
    };
    (rest.trim().is_empty() || rest.trim_start().starts_with(comment))
        .then_some(node.span().end + rest.len())
}

/// Its text as it would stand at the left margin.
pub fn at_margin(statement: Node<'_>) -> String {
    statement.text().replace(
        &format!("\n{}", indentation(statement).unwrap_or_default()),
        "\n",
    )
}

/// Takes a statement out. A comment after it stays.
pub fn removal(statement: Node<'_>) -> Splice {
    let span = statement.span();
    if statement.is_body_without_braces() {
        return statement.replaced("{}");
    }
    if statement.tree.grammar == Grammar::Python
        && (siblings(statement).len() == 1 || indentation(statement).is_none())
    {
        return statement.replaced("pass");
    }
    match (indentation(statement), end_of_line(statement)) {
        (Some(indent), Some(end))
            if statement.tree.text[span.end..end].trim().is_empty()
                && span.start > indent.len() =>
        {
            Splice::new(span.start - indent.len() - 1..end, "")
        }
        _ => statement.replaced(""),
    }
}

/// The statement under an `if`.
pub fn guarded(statement: Node<'_>, guard: &str) -> String {
    match statement.tree.grammar {
        Grammar::Python => format!("if {guard}: {}", statement.text()),
        _ if statement.is_body_without_braces() => {
            format!("{{ if ({guard}) {} }}", statement.text())
        }
        _ => format!("if ({guard}) {}", statement.text()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::spliced;

    #[test]
    fn an_empty_block_has_a_place_for_a_statement() {
        let tree = Tree::parse(Grammar::C, "void f() {\n\tif (a) {\n\t}\n}".into());
        let splice = gaps(&tree).last().unwrap().insert("b();");
        assert_eq!(
            spliced(&tree.text, 0..tree.text.len(), [&splice]),
            "void f() {\n\tif (a) {\n\t\tb();\n\t}\n}"
        );
    }
}
