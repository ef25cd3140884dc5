//! Proposes edits that rewrite an expression: adding or subtracting 1 (`t` becomes `t + 1`), dropping a part (`t + 1`
//! becomes `t`), swapping two parts (`(r, c)` becomes `(c, r)`), and correcting the traps listed in `dialect`.

use regex_lite::Regex;

use super::edit::{EditKind, Edits};
use super::tokens::{self, PAST_THE_END, is_called, is_negation, is_off_limits, is_size};
use super::vocabulary::{Vocabulary, is_written};
use crate::syntax::{Node, Role, is_binding};

pub fn propose(vocabulary: &Vocabulary<'_>, edits: &mut Edits) {
    let whole = |pattern: &str| {
        Regex::new(&format!("^(?:{pattern})$")).expect("the table's patterns are valid")
    };
    let traps: Vec<_> = vocabulary
        .dialect
        .traps
        .iter()
        .map(|(pattern, meant)| (whole(pattern), *meant))
        .collect();
    for node in vocabulary
        .within_budget(vocabulary.tree.nodes())
        .filter(|node| !is_off_limits(*node))
    {
        let may_be_trap = node.role() != Role::Other
            && node.field() != "arguments"
            && !matches!(node.role(), Role::Block | Role::Comment | Role::Parentheses);
        for (pattern, meant) in traps
            .iter()
            .filter(|(pattern, _)| may_be_trap && pattern.is_match(node.text()))
        {
            let meant = meant.replace("$1$2", "${1}${2}");
            edits.change(
                EditKind::Trap,
                2,
                node,
                &meant,
                pattern.replace(node.text(), &*meant).into_owned(),
            );
        }
        // The grammar does not parse the body of a macro, so `tokens` misses the number in `#define MAX 100`.
        if let ("preproc_arg", Some(digits)) = (node.kind(), node.text().split_whitespace().next())
        {
            match digits.parse::<i64>() {
                Ok(value) if digits == node.text().trim() => {
                    tokens::change_limit(node, value, edits)
                }
                _ => {}
            }
        }
        if is_value(node) {
            adjust(node, vocabulary, edits);
            simplify(node, edits);
        }
        swap(node, vocabulary, edits);
    }
}

/// Whether `node` is an expression, other than a literal, whose value is used.
fn is_value(node: Node<'_>) -> bool {
    let is_expression = matches!(
        node.role(),
        Role::Name
            | Role::Binary
            | Role::Unary
            | Role::Call
            | Role::Access
            | Role::Index
            | Role::Choice
    );
    let is_callee =
        node.field() == "function" || node.is(Role::Name) && (is_called(node) || is_binding(node));
    is_expression
        && !is_written(node)
        && !is_callee
        && !node.is_statement()
        && !node.kind().ends_with("_clause")
        && node.parent().kind() != "expression_statement"
}

/// Whether `node` looks like a boolean expression: it has a binary or unary operator that is not arithmetic.
pub fn is_test(node: Node<'_>) -> bool {
    let is_comparison = |mark: Node<'_>| !["+", "-", "*", "/", "//", "%"].contains(&mark.text());
    node.is(Role::Binary) && node.punctuation().any(is_comparison)
        || node.is(Role::Unary) && !is_negation(node)
}

/// Changes a value `x` to `x + 1`, `x - 1`, `-x`, [`PAST_THE_END`], or a conversion such as `int(x)`.
fn adjust(node: Node<'_>, vocabulary: &Vocabulary<'_>, edits: &mut Edits) {
    let (text, parent) = (node.text(), node.parent());
    let is_looked_into = parent
        .indexing()
        .or(parent.access())
        .is_some_and(|(base, _)| base == node);
    if is_test(node) || is_looked_into {
        return;
    }
    let is_number = !node.is(Role::Name)
        || vocabulary
            .variable(node)
            .is_some_and(|variable| ["int", "char"].contains(&&*variable.type_name));
    let is_operand = parent.is(Role::Binary) && !is_test(parent) || parent.is(Role::Unary);
    let kind = if is_size(node) {
        EditKind::Size
    } else {
        EditKind::Constant
    };
    if is_number && (!is_operand || is_size(node)) {
        for change in [" + 1", " - 1"] {
            let new = if is_operand {
                format!("({text}{change})")
            } else {
                format!("{text}{change}")
            };
            edits.change(
                kind,
                if node.is(Role::Binary) { 6 } else { 4 },
                node,
                change,
                new,
            );
        }
        // A minus is most often forgotten in a statement that has another, such as the turn `dx, dy = -dy, dx`.
        let negates =
            |other: Node<'_>| is_negation(other) && other.all(Role::Name).next().is_some();
        let is_beside_sign = node
            .statement()
            .is_some_and(|around| around.descendants().any(negates));
        edits.change(
            EditKind::Operator,
            if is_beside_sign { 3 } else { 8 },
            node,
            "minus",
            format!("-{text}"),
        );
        let bounds = node.is(Role::Binary) && text.contains('*') || kind == EditKind::Size;
        // This edit has no twins, since a grid with both sides this long would fill the memory.
        edits.add(
            EditKind::Size,
            if bounds { 4 } else { 7 },
            vec![node.replaced(PAST_THE_END)],
        );
    }
    if is_number && is_operand {
        edits.change(EditKind::Operator, 7, node, "minus", format!("(-{text})"));
    }
    for conversion in vocabulary
        .dialect
        .conversions
        .iter()
        .filter(|_| !node.is(Role::Binary))
    {
        let is_stored = ["value", "right"].contains(&node.field()) && !parent.is(Role::Binary);
        let is_kept = is_stored
            || matches!(
                parent.role(),
                Role::Sequence | Role::Assignment | Role::Index
            )
            || is_test(parent);
        let cost = match conversion.starts_with(['i', 'N']) {
            // `int(...)` and `Number(...)` are best added where the text is first read and stored.
            true if is_stored && (node.is(Role::Index) || node.is(Role::Call)) => 1,
            true => 4,
            false => 6,
        };
        edits.change(
            EditKind::Trap,
            if is_kept { cost } else { 9 },
            node,
            conversion,
            conversion.replace("$e", text),
        );
    }
}

/// Replaces an expression with one of its parts: `t + 1` becomes `t`, and `f(x)` becomes `x`.
fn simplify(node: Node<'_>, edits: &mut Edits) {
    let (parts, cost) = match (node.role(), &node.parts()[..]) {
        (Role::Binary, &[left, right]) if right.is(Role::Number) && !is_test(node) => {
            (vec![left], 2)
        }
        (Role::Binary, &[left, right])
            if is_test(left.bare()) || is_test(right.bare()) || !is_test(node) =>
        {
            (vec![left, right], 5)
        }
        (Role::Unary, &[operand]) => (vec![operand], 2),
        (Role::Call, &[_, arguments]) if arguments.parts().len() == 1 => (arguments.parts(), 5),
        (Role::Index, &[base, index]) if index.kind() == "slice" => (vec![base], 1),
        _ => return,
    };
    for part in parts {
        let needs_parentheses = node.is(Role::Call)
            && node.parent().is(Role::Binary)
            && matches!(part.role(), Role::Binary | Role::Choice);
        let text = if needs_parentheses {
            format!("({})", part.text())
        } else {
            part.text().into()
        };
        edits.change(
            EditKind::Constant,
            cost,
            node,
            &format!(
                "without {}",
                node.text().replacen(part.text(), "", 1).replace(' ', "")
            ),
            text,
        );
    }
}

/// Swaps two items of a short list, two indices of a grid, or two operands of `-` or `>>`. Also flips both signs in a
/// list such as `(-dy, dx)`, and replaces a whole pair with another.
fn swap(node: Node<'_>, vocabulary: &Vocabulary<'_>, edits: &mut Edits) {
    let mut exchange = |cost, one: Node<'_>, other: Node<'_>| {
        // Swapping two names where they are bound changes the meaning of every use, so it costs a little more.
        let cost = cost + i32::from(is_binding(one));
        let is_mirror_of_usual = vocabulary.is_more_usual([other.text(), one.text()], [one, other]);
        let cost = cost - 2 * i32::from(is_mirror_of_usual && !one.is(Role::Number));
        // Swaps of the same two positions in lists of one length are twins, so that the direction tables `dx` and `dy`
        // change together. In a list of four, even a swap of equal items is kept, to serve as a twin.
        let places = [one, other].map(|part| node.parts().iter().position(|&own| own == part));
        let change = format!("{} of {}: {places:?}", node.kind(), node.parts().len());
        if one.text() != other.text() || node.parts().len() == 4 {
            edits.add_twin(
                EditKind::Swap,
                cost,
                node,
                &change,
                vec![one.replaced(other.text()), other.replaced(one.text())],
            );
        }
    };
    let parts = node.parts();
    match (node.role(), node.pair()) {
        (Role::Sequence, _) if parts.len() <= 5 => {
            for (at, &one) in parts.iter().enumerate() {
                parts[at + 1..]
                    .iter()
                    .zip(3..)
                    .for_each(|(&other, cost)| exchange(cost, one, other));
            }
        }
        (Role::Index, Some([row, column])) => exchange(3, row, column),
        // As in `cin >> x >> y`.
        (Role::Binary, _)
            if parts.len() == 2 && node.punctuation().any(|mark| mark.text() == ">>") =>
        {
            parts[0]
                .child("right")
                .into_iter()
                .for_each(|before| exchange(4, before, parts[1]));
        }
        (Role::Binary, _)
            if parts.len() == 2 && node.punctuation().any(|mark| mark.text() == "-") =>
        {
            exchange(6, parts[0], parts[1])
        }
        _ => {}
    }
    // Turning the other way changes both signs: `(-dy, dx)` becomes `(dy, -dx)`.
    if let [one, other] = parts[..]
        && node.is(Role::Sequence)
        && is_negation(one) != is_negation(other)
    {
        let negated = |part: Node<'_>| {
            part.replaced(
                part.text()
                    .strip_prefix('-')
                    .map_or(format!("-{}", part.text()), Into::into),
            )
        };
        edits.add(EditKind::Operator, 3, vec![negated(one), negated(other)]);
    }
    // Both halves of a pair may be wrong, as when `(x, y)` is written for `(nx, ny)`.
    if let Some(own) = node
        .pair()
        .filter(|own| vocabulary.pairs.contains(&own.map(Node::text)))
    {
        let is_in_sight = |name: &&str| {
            vocabulary
                .in_sight(node.span().start, node)
                .any(|variable| variable.name == *name)
        };
        for pair in vocabulary.pairs.iter().filter(|pair| {
            **pair != own.map(Node::text)
                && vocabulary.names_in(&pair.join(" ")).iter().all(is_in_sight)
        }) {
            edits.add(
                EditKind::Name,
                5,
                vec![own[0].replaced(pair[0]), own[1].replaced(pair[1])],
            );
        }
    }
}
