//! Proposes edits to conditions: guarding, negating, reordering or adding a clause, or making the whole condition
//! constant. It also puts guards around statements and initial values. A *clause* is an operand of `&&` or `||`, or a
//! whole condition that has neither.

use super::dialect::Dialect;
use super::edit::{EditKind, Edits};
use super::expressions::is_test;
use super::layout;
use super::vocabulary::{Vocabulary, distinct};
use crate::syntax::{Grammar, Node, Role};

/// Methods that fail on an empty container, or on a bad index or key.
const LOOKUP_METHODS: &str = "front back top pop pop_front pop_back popleft peek peekFirst peekLast getFirst getLast \
                     element poll remove removeFirst removeLast get at";

pub fn propose(vocabulary: &Vocabulary<'_>, edits: &mut Edits) {
    let conditions: Vec<Node<'_>> = vocabulary
        .tree
        .nodes()
        .filter(|node| node.field() == "condition")
        .map(Node::bare)
        .collect();
    let all_clauses: Vec<Node<'_>> = conditions
        .iter()
        .flat_map(|&condition| clauses(condition))
        .collect();
    let dialect = vocabulary.dialect;
    for &condition in vocabulary.within_budget(&conditions) {
        let own = clauses(condition);
        for (at, &clause) in own.iter().enumerate() {
            for (guard, cost) in guards(clause, vocabulary) {
                edits.replace(
                    EditKind::Guard,
                    cost,
                    clause,
                    format!("{guard} {} {}", dialect.and, clause.text()),
                );
            }
            let operand = if clause.is(Role::Binary) && dialect.not == "!" {
                format!("({})", clause.text())
            } else {
                clause.text().into()
            };
            edits.replace(
                EditKind::Operator,
                if is_test(clause) { 8 } else { 4 },
                clause,
                format!("{}{operand}", dialect.not),
            );
            or_on_a_cell(clause, vocabulary, edits);
            // Move a clause that indexes to the end, since indexing the board is safe only after the wall test.
            if at + 1 < own.len() && clause.all(Role::Index).next().is_some() {
                let rotated = own[at + 1..].iter().chain([&clause]);
                edits.add(
                    EditKind::Guard,
                    3,
                    own[at..]
                        .iter()
                        .zip(rotated)
                        .map(|(old, new)| old.replaced(new.text()))
                        .collect(),
                );
            }
        }
        add_clause(condition, &all_clauses, vocabulary, edits);
        // A constant condition has the effect of deleting one branch of the `if`.
        if condition
            .upwards()
            .take(3)
            .any(|node| node.is(Role::Choice))
        {
            let constants = if vocabulary.tree.grammar == Grammar::C {
                ["0", "1"]
            } else {
                dialect.booleans
            };
            for constant in constants {
                edits.add(EditKind::Deletion, 4, vec![condition.replaced(constant)]);
            }
        }
        if condition
            .upwards()
            .take(3)
            .any(|node| node.kind() == "while_statement" || node.kind() == "for_statement")
            && condition.enclosing(Role::Loop) == vocabulary.game
        {
            edits.replace(
                EditKind::Size,
                3,
                condition,
                dialect.booleans[1].replace(
                    "true",
                    if vocabulary.tree.grammar == Grammar::C {
                        "1"
                    } else {
                        "true"
                    },
                ),
            );
        }
    }
    for statement in vocabulary
        .within_budget(vocabulary.tree.nodes())
        .filter(|node| {
            node.is_statement() && !node.is(Role::Declaration) && !node.is(Role::Function)
        })
    {
        let is_simple = statement.all(Role::Block).next().is_none();
        for (guard, cost) in if is_simple {
            guards(statement, vocabulary)
        } else {
            Vec::new()
        } {
            edits.replace(
                EditKind::Guard,
                cost + 3,
                statement,
                layout::guarded(statement, &guard),
            );
        }
    }
    // A declaration cannot go under an `if`, so its value is guarded instead: `guard ? value : -1`. The fallback, -1 or
    // an empty record, matches no second of any game.
    for value in vocabulary
        .within_budget(vocabulary.tree.nodes())
        .filter(|node| node.field() == "value" && node.parent().kind().ends_with("_declarator"))
    {
        let type_name = value
            .parent()
            .parent()
            .child("type")
            .map_or("int", Node::text);
        let is_record = vocabulary.tree.grammar == Grammar::C
            && !["int", "char", "long", "auto"].contains(&type_name);
        let fallback = if is_record {
            format!("{type_name}()")
        } else {
            "-1".into()
        };
        for (guard, cost) in guards(value, vocabulary) {
            edits.replace(
                EditKind::Guard,
                cost + 3,
                value,
                format!("{guard} ? {} : {fallback}", value.text()),
            );
        }
    }
}

/// Extends a clause that reads `grid[r][c]` with `|| (r == a && c == b)`, for each other pair `(a, b)`. A grid of visit
/// times cannot tell second 0 from never, so it may need a special case for the start cell or the tail.
fn or_on_a_cell<'a>(clause: Node<'a>, vocabulary: &Vocabulary<'a>, edits: &mut Edits) {
    let Some([row, column]) = clause
        .all(Role::Index)
        .find_map(Node::pair)
        .map(|pair| pair.map(Node::text))
    else {
        return;
    };
    let Dialect { and, or, .. } = vocabulary.dialect;
    let is_in_sight = |name: &&str| {
        vocabulary
            .in_sight(clause.span().start, clause)
            .any(|variable| variable.name == *name)
    };
    for (at, [other_row, other_column]) in vocabulary.pairs.iter().enumerate() {
        if *other_row != row
            && vocabulary
                .names_in(&format!("{other_row} {other_column}"))
                .iter()
                .all(is_in_sight)
        {
            let text = format!(
                "{} {or} ({row} == {other_row} {and} {column} == {other_column})",
                clause.text()
            );
            let text = if clause.parent().is(Role::Binary) {
                format!("({text})")
            } else {
                text
            };
            edits.replace(EditKind::Guard, if at < 2 { 4 } else { 5 }, clause, text);
        }
    }
}

/// The operator of `node`, if it is a logical "and" or "or".
fn logical_operator(node: Node<'_>) -> Option<&str> {
    node.punctuation()
        .map(Node::text)
        .find(|mark| node.is(Role::Binary) && ["&&", "||", "and", "or"].contains(mark))
}

/// Splits `condition` into its clauses, at every level of nesting.
fn clauses(condition: Node<'_>) -> Vec<Node<'_>> {
    match logical_operator(condition.bare()) {
        Some(_) => condition
            .bare()
            .parts()
            .into_iter()
            .flat_map(clauses)
            .collect(),
        None => vec![condition],
    }
}

/// Returns the guards that could make the container lookups in `code` safe, each with its cost. For `turns[i]` they
/// include `i < turns.size()`, and `i < n` for each integer variable `n` in sight.
fn guards<'a>(code: Node<'a>, vocabulary: &Vocabulary<'a>) -> Vec<(String, i32)> {
    let looks = code
        .descendants()
        .filter_map(|node| match (node.indexing(), node.access()) {
            (Some((base, index)), _)
                if !base.is(Role::Index)
                    && node
                        .parent()
                        .indexing()
                        .is_none_or(|(_, next)| next.is(Role::Number)) =>
            {
                Some((base, Some(index)))
            }
            (_, Some((object, method)))
                if LOOKUP_METHODS
                    .split_whitespace()
                    .any(|name| name == method.text()) =>
            {
                Some((
                    object,
                    method
                        .enclosing(Role::Call)
                        .and_then(|call| call.child("arguments")?.parts().pop()),
                ))
            }
            _ => None,
        });
    let mut guards = Vec::new();
    for (container, index) in looks {
        let index = index
            .map(Node::text)
            .filter(|index| index.parse::<i64>().is_err());
        let fitting = vocabulary
            .dialect
            .guards
            .iter()
            .filter(|guard| guard.contains("$i") == index.is_some());
        guards.extend(fitting.map(|guard| {
            (
                guard
                    .replace("$c", container.text())
                    .replace("$i", index.unwrap_or_default()),
                2,
            )
        }));
        for count in vocabulary
            .in_sight(code.span().start, code)
            .filter(|variable| variable.type_name == "int")
        {
            // The problem statement calls the number of turns L, so a variable with that name is the likeliest bound.
            let cost = if count.name.eq_ignore_ascii_case("l") {
                2
            } else {
                5
            };
            for (index, (test, more)) in index
                .into_iter()
                .flat_map(|index| [(index, ("<", 0)), (index, ("<=", 2))])
            {
                guards.push((format!("{index} {test} {}", count.name), cost + more));
            }
        }
    }
    distinct(guards)
}

/// Adds one clause to `condition`. The new clause is a copy of one of `all_clauses`, one of the condition's own clauses
/// for the other axis (`c < 0` from `r < 0`), a test of a grid's cell, or a test for membership in a container.
fn add_clause<'a>(
    condition: Node<'a>,
    all_clauses: &[Node<'a>],
    vocabulary: &Vocabulary<'a>,
    edits: &mut Edits,
) {
    let mentioned = |code: &str| {
        vocabulary
            .names_in(code)
            .iter()
            .all(|name| vocabulary.names_in(condition.text()).contains(name))
    };
    let own = clauses(condition);
    let mut new: Vec<(String, i32)> = all_clauses
        .iter()
        .map(|clause| {
            (
                clause.text().into(),
                if mentioned(clause.text()) { 5 } else { 8 },
            )
        })
        .collect();
    for clause in own.iter().filter(|clause| clause.is(Role::Binary)) {
        let mirrored = clause.parts().into_iter().flat_map(|side| {
            vocabulary
                .partners(side.text())
                .map(move |other| side.replaced(other))
        });
        new.extend(mirrored.map(|splice| {
            (
                crate::syntax::spliced(&vocabulary.tree.text, clause.span(), [&splice]),
                2,
            )
        }));
    }
    for pair in vocabulary.pairs[2..].iter().filter(|pair| {
        pair.iter()
            .any(|part| own.iter().any(|clause| clause.text().contains(part)))
    }) {
        for (grid, values) in vocabulary.grids() {
            let tests = values.iter().flat_map(|value| {
                ["==", "!="].map(|test| format!("{grid}[{}][{}] {test} {value}", pair[0], pair[1]))
            });
            new.extend(tests.map(|test| {
                (
                    test,
                    if own.len() > 1 && mentioned(&pair.join(" ")) {
                        5
                    } else {
                        9
                    },
                )
            }));
        }
    }
    for (container, element) in vocabulary.containers().into_iter().flat_map(|container| {
        vocabulary
            .elements()
            .into_iter()
            .map(move |element| (container, element))
    }) {
        let tests = vocabulary
            .dialect
            .membership
            .iter()
            .map(|test| test.replace("$c", container).replace("$e", &element));
        new.extend(
            tests
                .filter(|_| !vocabulary.names_in(&element).is_empty() && mentioned(&element))
                .map(|test| (test, 6)),
        );
    }

    let is_in_sight = |name: &&str| {
        vocabulary
            .in_sight(condition.span().start, condition)
            .any(|variable| variable.name == *name)
    };
    let joints = logical_operator(condition).map_or(
        vec![vocabulary.dialect.or, vocabulary.dialect.and],
        |joint| vec![joint],
    );
    for (clause, cost) in vocabulary.within_budget(&new).filter(|(clause, _)| {
        own.iter().all(|known| known.text() != clause)
            && vocabulary.names_in(clause).iter().all(is_in_sight)
    }) {
        for joint in &joints {
            // Indexing must follow the bounds tests. So the new clause goes first if only the old condition indexes,
            // and last otherwise.
            let text = match clause.contains('[') || !condition.text().contains('[') {
                true => format!("{} {joint} {clause}", condition.text()),
                false => format!("{clause} {joint} {}", condition.text()),
            };
            edits.add(EditKind::Guard, *cost, vec![condition.replaced(text)]);
        }
    }
}
