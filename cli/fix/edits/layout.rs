//! Makes the splices that insert, remove or guard a statement, with the indentation and braces that the surrounding
//! code needs. `statements`, `insertions` and `conditions` use it, so that a fix looks like the user's own code.

use crate::syntax::{Grammar, Node, Role, Splice, Tree};

/// A place where a statement can be inserted: just before or just after `anchor`.
#[derive(Clone, Copy)]
pub struct Gap<'a> {
    /// An existing statement, or the `}` of an empty block.
    pub anchor: Node<'a>,
    pub is_after: bool,
}

/// Returns every gap in the program's blocks, except those that follow a `break`, `continue` or `return`. The gap
/// between two statements is listed once, as the gap after the first.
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
        .flat_map(Node::punctuation);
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
    /// The gap's byte offset in the source.
    pub fn offset(self) -> usize {
        if self.is_after {
            self.anchor.span().end
        } else {
            self.anchor.span().start
        }
    }

    /// The statements just before and just after the gap, in the same block.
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

    /// Returns the splice that puts `statement` in this gap. A statement of several lines must be indented as if it
    /// started at the left margin; see [`at_margin`].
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

/// The statements of the block that holds `statement`, including `statement` itself.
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

/// The white space before `node` on its line. `None` if other code comes before it.
pub fn indentation(node: Node<'_>) -> Option<&str> {
    node.tree.text[..node.span().start]
        .rsplit('\n')
        .next()
        .filter(|before| before.trim().is_empty())
}

/// The offset of the end of the last line of `node`. `None` if anything but a line comment follows the node there.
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

/// The text of `statement`, with its own indentation removed from every line.
pub fn at_margin(statement: Node<'_>) -> String {
    statement.text().replace(
        &format!("\n{}", indentation(statement).unwrap_or_default()),
        "\n",
    )
}

/// Returns the splice that deletes `statement`, and its line if nothing else is on it. It leaves `{}` or `pass` where
/// the syntax needs a statement.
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

/// The text of `statement` wrapped in an `if` with the condition `guard`.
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
