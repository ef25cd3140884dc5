//! Edits of a test: a guard before it, one more clause in it, its clauses in another order.

use super::dialect::Dialect;
use super::edit::{EditKind, Edits};
use super::expressions::is_test;
use super::layout;
use super::vocabulary::{Vocabulary, distinct};
use crate::syntax::{Grammar, Node, Role};

/// Methods that fail on an empty container, or on a bad index or key.
const LOOKS: &str = "front back top pop pop_front pop_back popleft peek peekFirst peekLast getFirst getLast \
                     element poll remove removeFirst removeLast get at";

pub fn propose(words: &Vocabulary<'_>, edits: &mut Edits) {
    let conditions: Vec<Node<'_>> = words
        .tree
        .nodes()
        .filter(|node| node.field() == "condition")
        .map(Node::bare)
        .collect();
    let all_clauses: Vec<Node<'_>> = conditions
        .iter()
        .flat_map(|&condition| clauses(condition))
        .collect();
    let dialect = words.dialect;
    for &condition in words.in_time(&conditions) {
        let own = clauses(condition);
        for (at, &clause) in own.iter().enumerate() {
            for (guard, cost) in guards(clause, words) {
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
            or_on_a_cell(clause, words, edits);
            // A look into the board is safe only after the test for the wall.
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
        add_clause(condition, &all_clauses, words, edits);
        // A branch that is never taken is as good as deleted.
        if condition
            .upwards()
            .take(3)
            .any(|node| node.is(Role::Choice))
        {
            let constants = if words.tree.grammar == Grammar::C {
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
            && condition.enclosing(Role::Loop) == words.game
        {
            edits.replace(
                EditKind::Size,
                3,
                condition,
                dialect.booleans[1].replace(
                    "true",
                    if words.tree.grammar == Grammar::C {
                        "1"
                    } else {
                        "true"
                    },
                ),
            );
        }
    }
    for statement in words.in_time(words.tree.nodes()).filter(|node| {
        node.is_statement() && !node.is(Role::Declaration) && !node.is(Role::Function)
    }) {
        let is_simple = statement.all(Role::Block).next().is_none();
        for (guard, cost) in if is_simple {
            guards(statement, words)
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
    // A declaration cannot be put under an `if`, so its value gets a stand-in that is no second of any game.
    for value in words
        .in_time(words.tree.nodes())
        .filter(|node| node.field() == "value" && node.parent().kind().ends_with("_declarator"))
    {
        let sort = value
            .parent()
            .parent()
            .child("type")
            .map_or("int", Node::text);
        let is_record =
            words.tree.grammar == Grammar::C && !["int", "char", "long", "auto"].contains(&sort);
        let stand_in = if is_record {
            format!("{sort}()")
        } else {
            "-1".into()
        };
        for (guard, cost) in guards(value, words) {
            edits.replace(
                EditKind::Guard,
                cost + 3,
                value,
                format!("{guard} ? {} : {stand_in}", value.text()),
            );
        }
    }
}

/// A grid of time stamps cannot tell second 0 from never, so a look into it may have to know the start cell or the tail.
fn or_on_a_cell<'a>(clause: Node<'a>, words: &Vocabulary<'a>, edits: &mut Edits) {
    let Some([row, column]) = clause
        .all(Role::Index)
        .find_map(Node::pair)
        .map(|pair| pair.map(Node::text))
    else {
        return;
    };
    let Dialect { and, or, .. } = words.dialect;
    let is_in_sight = |name: &&str| {
        words
            .in_sight(clause.span().start, clause)
            .any(|variable| variable.name == *name)
    };
    for (at, [other_row, other_column]) in words.pairs.iter().enumerate() {
        if *other_row != row
            && words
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

fn joint(node: Node<'_>) -> Option<&str> {
    node.marks()
        .map(Node::text)
        .find(|mark| node.is(Role::Binary) && ["&&", "||", "and", "or"].contains(mark))
}

fn clauses(condition: Node<'_>) -> Vec<Node<'_>> {
    match joint(condition.bare()) {
        Some(_) => condition
            .bare()
            .parts()
            .into_iter()
            .flat_map(clauses)
            .collect(),
        None => vec![condition],
    }
}

/// Tests that would make safe what `code` looks up, each with its cost.
fn guards<'a>(code: Node<'a>, words: &Vocabulary<'a>) -> Vec<(String, i32)> {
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
                if LOOKS.split_whitespace().any(|name| name == method.text()) =>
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
        let fitting = words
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
        for count in words
            .in_sight(code.span().start, code)
            .filter(|variable| variable.sort == "int")
        {
            // The problem calls the number of turns L.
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

/// Another test of the program, as it is or for the other axis; a wall; or a look at the snake.
fn add_clause<'a>(
    condition: Node<'a>,
    all_clauses: &[Node<'a>],
    words: &Vocabulary<'a>,
    edits: &mut Edits,
) {
    let mentioned = |code: &str| {
        words
            .names_in(code)
            .iter()
            .all(|name| words.names_in(condition.text()).contains(name))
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
            words
                .partners(side.text())
                .map(move |other| side.replaced(other))
        });
        new.extend(mirrored.map(|splice| {
            (
                crate::syntax::spliced(&words.tree.text, clause.span(), [&splice]),
                2,
            )
        }));
    }
    for pair in words.pairs[2..].iter().filter(|pair| {
        pair.iter()
            .any(|part| own.iter().any(|clause| clause.text().contains(part)))
    }) {
        for (grid, values) in words.grids() {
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
    for (container, element) in words.containers().into_iter().flat_map(|container| {
        words
            .elements()
            .into_iter()
            .map(move |element| (container, element))
    }) {
        let tests = words
            .dialect
            .membership
            .iter()
            .map(|test| test.replace("$c", container).replace("$e", &element));
        new.extend(
            tests
                .filter(|_| !words.names_in(&element).is_empty() && mentioned(&element))
                .map(|test| (test, 6)),
        );
    }

    let is_in_sight = |name: &&str| {
        words
            .in_sight(condition.span().start, condition)
            .any(|variable| variable.name == *name)
    };
    let joints = joint(condition).map_or(vec![words.dialect.or, words.dialect.and], |joint| {
        vec![joint]
    });
    for (clause, cost) in words.in_time(&new).filter(|(clause, _)| {
        own.iter().all(|known| known.text() != clause)
            && words.names_in(clause).iter().all(is_in_sight)
    }) {
        for joint in &joints {
            // A look into the board comes last, and anything else before such a look.
            let text = match clause.contains('[') || !condition.text().contains('[') {
                true => format!("{} {joint} {clause}", condition.text()),
                false => format!("{clause} {joint} {}", condition.text()),
            };
            edits.add(EditKind::Guard, *cost, vec![condition.replaced(text)]);
        }
    }
}
