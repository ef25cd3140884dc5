//! Edits of a statement that is there: taken out, moved, or given another keyword or a use for its result.

use super::edit::{EditKind, Edits};
use super::layout::{self, Gap};
use super::tokens::is_set_apart;
use super::vocabulary::Vocabulary;
use crate::syntax::{Grammar, Node, Role, Splice, is_binding, spliced};

pub fn propose(words: &Vocabulary<'_>, edits: &mut Edits) {
    let gaps = layout::gaps(words.tree);
    let is_editable = |node: &Node<'_>| {
        !matches!(node.role(), Role::Function | Role::Class) && !is_set_apart(*node)
    };
    for statement in words
        .in_time(words.tree.nodes())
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
        // A C declaration behind a switch would be out of sight of all that follows.
        if !statement.is(Role::Declaration) || words.tree.grammar != Grammar::C {
            move_to_each_gap(statement, &gaps, words, edits);
        }
        use_result(statement, words, edits);
        uncover(statement, words, edits);
        at_once(statement, edits);
    }
    words.tree.nodes().for_each(|node| keyword(node, edits));
    words
        .in_time(words.tree.all(Role::Function))
        .for_each(|function| recursion_and_globals(function, words, edits));
}

/// The further it goes, the less likely. Into or out of a block counts as one step.
fn move_to_each_gap<'a>(
    statement: Node<'a>,
    gaps: &[Gap<'a>],
    words: &Vocabulary<'a>,
    edits: &mut Edits,
) {
    let (span, text) = (statement.span(), layout::at_margin(statement));
    let removal = layout::removal(statement);
    let declared: Vec<&str> = statement
        .all(Role::Name)
        .filter(|name| is_binding(*name))
        .map(Node::text)
        .collect();
    let needed: Vec<&str> = words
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
        .any(|node| Some(node) == words.game);
    for gap in words.in_time(gaps).filter(|gap| {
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
            words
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

/// For a declaration that hides another variable.
fn uncover<'a>(statement: Node<'a>, words: &Vocabulary<'a>, edits: &mut Edits) {
    let is_python = words.tree.grammar == Grammar::Python;
    let declares = if is_python {
        statement.kind() == "expression_statement"
    } else {
        statement.is(Role::Declaration)
    };
    let is_twice_in_sight = |name: &Node<'a>| {
        words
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

/// For two assignments, of which the second wants the value that the first has overwritten.
fn at_once<'a>(first: Node<'a>, edits: &mut Edits) {
    let sides = |statement: Node<'a>| {
        let assignment = statement.parts().pop().filter(|node| {
            node.is(Role::Assignment) && node.marks().any(|mark| mark.text() == "=")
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

/// For a call whose result is dropped.
fn use_result<'a>(statement: Node<'a>, words: &Vocabulary<'a>, edits: &mut Edits) {
    let is_own_function = |name: &str| {
        words.tree.all(Role::Function).any(|function| {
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
        for variable in words.in_sight(statement.span().start, statement) {
            let cost = if words.names_in(call.text()).contains(&variable.name) {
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

fn keyword(node: Node<'_>, edits: &mut Edits) {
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
    // A C++ candidate is switched on as a whole statement, so the one before must be part of the edit.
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

fn recursion_and_globals<'a>(function: Node<'a>, words: &Vocabulary<'a>, edits: &mut Edits) {
    let first = function
        .child("body")
        .and_then(|body| body.parts().first().copied());
    let (Grammar::Python, Some(name), Some(first)) =
        (words.tree.grammar, function.child("name"), first)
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
        words
            .in_sight(words.tree.text.len(), words.tree.root())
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
    if let Some(&top) = words
        .tree
        .root()
        .parts()
        .iter()
        .find(|node| !node.kind().contains("import"))
        .filter(|_| recurses)
    {
        let import = if words.tree.text[..top.span().start]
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
