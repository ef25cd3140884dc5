//! Proposes edits to existing statements: deleting one, moving it, changing its keyword, or using a result that it
//! drops. It also corrects the traps that involve whole statements, such as a shadowed variable or a missing `global`.

use super::edit::{EditKind, Edits};
use super::layout::{self, Gap};
use super::tokens::is_off_limits;
use super::vocabulary::Vocabulary;
use crate::syntax::{Grammar, Node, Role, Splice, is_binding, spliced};

pub fn propose(vocabulary: &Vocabulary<'_>, edits: &mut Edits) {
    let gaps = layout::gaps(vocabulary.tree);
    let is_editable = |node: &Node<'_>| {
        !matches!(node.role(), Role::Function | Role::Class) && !is_off_limits(*node)
    };
    for statement in vocabulary
        .within_budget(vocabulary.tree.nodes())
        .filter(|node| node.is_statement())
        .filter(is_editable)
    {
        if !statement.is(Role::Declaration) {
            let cost = if statement.is(Role::Jump) {
                2
            } else {
                3 + (statement.span().len() / 100) as i32
            };
            edits.add(EditKind::Deletion, cost, vec![layout::removal(statement)]);
        }
        // A C or C++ declaration is not moved, because `switches` would put it in a block of its own, where the code
        // that follows could not see it.
        if !statement.is(Role::Declaration) || vocabulary.tree.grammar != Grammar::C {
            move_to_each_gap(statement, &gaps, vocabulary, edits);
        }
        use_result(statement, vocabulary, edits);
        remove_shadowing(statement, vocabulary, edits);
        assign_simultaneously(statement, edits);
    }
    vocabulary
        .tree
        .nodes()
        .for_each(|node| change_keyword(node, edits));
    vocabulary
        .within_budget(vocabulary.tree.all(Role::Function))
        .for_each(|function| recursion_and_globals(function, vocabulary, edits));
}

/// Moves `statement` to each nearby gap of the same function where its variables are in sight. The cost grows with the
/// number of gaps passed. For a move within one block, the gaps of nested blocks are not counted.
fn move_to_each_gap<'a>(
    statement: Node<'a>,
    gaps: &[Gap<'a>],
    vocabulary: &Vocabulary<'a>,
    edits: &mut Edits,
) {
    let (span, text) = (statement.span(), layout::at_margin(statement));
    let removal = layout::removal(statement);
    let declared: Vec<&str> = statement
        .all(Role::Name)
        .filter(|name| is_binding(*name))
        .map(Node::text)
        .collect();
    let needed: Vec<&str> = vocabulary
        .names_in(&text)
        .into_iter()
        .filter(|name| !declared.contains(name))
        .collect();
    let stays_put = |gap: &Gap<'_>| {
        span.contains(&gap.anchor.span().start) || gap.neighbours().contains(&Some(statement))
    };
    let is_in_game = statement
        .upwards()
        .skip(1)
        .any(|node| Some(node) == vocabulary.game);
    for gap in vocabulary.within_budget(gaps).filter(|gap| {
        !stays_put(gap)
            && gap.anchor.enclosing(Role::Function) == statement.enclosing(Role::Function)
    }) {
        let passed = span.end.min(gap.offset())..span.start.max(gap.offset());
        let is_sibling = gap.anchor.parent() == statement.parent();
        let is_passed = |other: &&Gap<'_>| {
            passed.contains(&other.offset())
                && !span.contains(&other.offset())
                && (!is_sibling || other.anchor.parent() == statement.parent())
        };
        let distance = gaps.iter().filter(is_passed).count() as i32;
        let splice = gap.insert(&text);
        let overlaps = splice.span.start < removal.span.end && removal.span.start < splice.span.end;
        let is_in_sight = |name: &&str| {
            vocabulary
                .in_sight(gap.offset(), gap.anchor)
                .any(|variable| variable.name == *name)
        };
        if distance <= 16 && !overlaps && needed.iter().all(is_in_sight) {
            let cost = 3
                + distance / 2
                + if is_in_game { 0 } else { 2 }
                + i32::from(statement.is(Role::Declaration));
            edits.add(EditKind::Move, cost, vec![removal.clone(), splice]);
        }
    }
}

/// Deletes a declaration that shadows another variable. In Python, the assignment is replaced with `global name`.
fn remove_shadowing<'a>(statement: Node<'a>, vocabulary: &Vocabulary<'a>, edits: &mut Edits) {
    let is_python = vocabulary.tree.grammar == Grammar::Python;
    let declares = if is_python {
        statement.kind() == "expression_statement"
    } else {
        statement.is(Role::Declaration)
    };
    let is_twice_in_sight = |name: &Node<'a>| {
        vocabulary
            .in_sight(statement.span().end, statement)
            .filter(|variable| variable.name == name.text())
            .count()
            > 1
    };
    let names: Vec<Node<'a>> = statement
        .all(Role::Name)
        .filter(|name| is_binding(*name))
        .collect();
    if !declares || names.is_empty() || !names.iter().all(is_twice_in_sight) {
        return;
    }
    if is_python {
        let names: Vec<&str> = names.into_iter().map(Node::text).collect();
        edits.replace(
            EditKind::Trap,
            1,
            statement,
            format!("global {}", names.join(", ")),
        );
    } else {
        edits.add(EditKind::Trap, 2, vec![layout::removal(statement)]);
    }
}

/// Rewrites `first` and the assignment after it, if the second reads what the first has overwritten. In Python,
/// `dx = dy; dy = -dx` becomes `dx, dy = dy, -dx`. The other languages get a temporary variable.
fn assign_simultaneously<'a>(first: Node<'a>, edits: &mut Edits) {
    let sides = |statement: Node<'a>| {
        let assignment = statement.parts().pop().filter(|node| {
            node.is(Role::Assignment) && node.punctuation().any(|mark| mark.text() == "=")
        })?;
        assignment.child("left").zip(assignment.child("right"))
    };
    let Some(second) = (Gap {
        anchor: first,
        is_after: true,
    })
    .neighbours()[1] else {
        return;
    };
    let (Some((one, its_value)), Some((other, value))) = (sides(first), sides(second)) else {
        return;
    };
    let uses: Vec<_> = value
        .descendants()
        .filter(|node| node.text() == one.text() && node.role() == one.role())
        .map(|node| node.replaced("before"))
        .collect();
    if uses.is_empty() {
        return;
    }
    let span = first.span().start..second.span().end;
    let [one, its_value, other, value] = [one, its_value, other, value].map(Node::text);
    let text = match first.tree.grammar {
        Grammar::Python => format!("{one}, {other} = {its_value}, {value}"),
        Grammar::JavaScript => format!(
            "{{ const before = {one}; {} }}",
            spliced(&first.tree.text, span.clone(), &uses)
        ),
        Grammar::Java | Grammar::C => format!(
            "{{ int before = {one}; {} }}",
            spliced(&first.tree.text, span.clone(), &uses)
        ),
    };
    edits.add(EditKind::Trap, 2, vec![Splice::new(span, text)]);
}

/// Uses the dropped result of a call to one of the program's own functions: `turn(d)` becomes `d = turn(d)` or
/// `return turn(d)`.
fn use_result<'a>(statement: Node<'a>, vocabulary: &Vocabulary<'a>, edits: &mut Edits) {
    let is_own_function = |name: &str| {
        vocabulary.tree.all(Role::Function).any(|function| {
            function
                .descendants()
                .take(12)
                .any(|node| node.text() == name && is_binding(node))
        })
    };
    let Some(call) = statement
        .descendants()
        .take(2)
        .find(|node| node.is(Role::Call))
    else {
        return;
    };
    if call
        .descendants()
        .take(6)
        .any(|name| is_own_function(name.text()))
    {
        edits.replace(
            EditKind::Trap,
            2,
            statement,
            format!("return {}", statement.text()),
        );
        for variable in vocabulary.in_sight(statement.span().start, statement) {
            let cost = if vocabulary.names_in(call.text()).contains(&variable.name) {
                1
            } else {
                6
            };
            edits.replace(
                EditKind::Trap,
                cost,
                statement,
                format!("{} = {}", variable.name, statement.text()),
            );
        }
    }
}

/// Exchanges `break` and `continue`, turns `else if` into `if`, and turns an `if` that follows another into `else if`.
fn change_keyword(node: Node<'_>, edits: &mut Edits) {
    let is_python = node.tree.grammar == Grammar::Python;
    let follows_if = || {
        Gap {
            anchor: node.parent(),
            is_after: false,
        }
        .neighbours()[0]
            .is_some_and(|before| before.is(Role::Choice))
    };
    let new = match node.kind() {
        "break" => "continue",
        "continue" => "break",
        "elif" => "if",
        "if" if node.parent().is_statement() && follows_if() => {
            if is_python {
                "elif"
            } else {
                "else if"
            }
        }
        "else"
            if !is_python
                && node.tree.text[node.span().end..]
                    .trim_start()
                    .starts_with("if") =>
        {
            ""
        }
        _ => return,
    };
    // `switches` copies whole statements, and a new `else` must be in the same copy as its `if`. So the splice also
    // covers the statement before.
    match (Gap {
        anchor: node.parent(),
        is_after: false,
    })
    .neighbours()[0]
        .filter(|_| new == "else if")
    {
        Some(before) => {
            let span = before.span().start..node.span().end;
            let text = format!("{}{new}", &node.tree.text[span.start..node.span().start]);
            edits.add(EditKind::Operator, 3, vec![Splice::new(span, text)]);
        }
        None => edits.replace(EditKind::Operator, 3, node, new),
    }
}

/// For a Python function, adds a `global` statement for names that it assigns, and raises the recursion limit if it
/// calls itself.
fn recursion_and_globals<'a>(function: Node<'a>, vocabulary: &Vocabulary<'a>, edits: &mut Edits) {
    let first = function
        .child("body")
        .and_then(|body| body.parts().first().copied());
    let (Grammar::Python, Some(name), Some(first)) =
        (vocabulary.tree.grammar, function.child("name"), first)
    else {
        return;
    };
    let is_assigned = |name: &Node<'_>| {
        is_binding(*name) || name.field() == "left" && name.parent().is(Role::Assignment)
    };
    let assigned = super::vocabulary::distinct(
        first
            .parent()
            .all(Role::Name)
            .filter(is_assigned)
            .map(Node::text),
    );
    let is_global = |name: &&str| {
        vocabulary
            .in_sight(vocabulary.tree.text.len(), vocabulary.tree.root())
            .any(|variable| variable.name == *name)
    };
    let globals: Vec<&str> = assigned.iter().copied().filter(is_global).collect();
    let at_start = Gap {
        anchor: first,
        is_after: false,
    };
    for names in assigned
        .chunks(1)
        .chain(globals.windows(2))
        .chain([&globals[..]])
        .filter(|names| !names.is_empty())
    {
        let cost = if names.iter().all(is_global) { 2 } else { 6 };
        edits.add(
            EditKind::Trap,
            cost,
            vec![at_start.insert(&format!("global {}", names.join(", ")))],
        );
    }
    let recurses = first
        .parent()
        .descendants()
        .any(|node| node.text() == name.text());
    if let Some(&top) = vocabulary
        .tree
        .root()
        .parts()
        .iter()
        .find(|node| !node.kind().contains("import"))
        .filter(|_| recurses)
    {
        let import = if vocabulary.tree.text[..top.span().start]
            .lines()
            .any(|line| line.trim_end() == "import sys")
        {
            ""
        } else {
            "import sys\n"
        };
        edits.add(
            EditKind::Trap,
            1,
            vec![
                Gap {
                    anchor: top,
                    is_after: false,
                }
                .insert(&format!("{import}sys.setrecursionlimit(100000)")),
            ],
        );
    }
}
