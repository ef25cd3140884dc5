//! Proposes edits that replace one token: an operator (`a < b` becomes `a <= b`), a constant (`0` becomes `1`) or a
//! name (`x` becomes `nx`). It also has some predicates on nodes that the other proposers share.

use super::edit::{EditKind, Edits};
use super::vocabulary::{Vocabulary, distinct, is_written};
use crate::syntax::{Grammar, Node, Role, is_binding};

/// Families of tokens that are easily confused, each with the cost of replacing one member with another.
const FAMILIES: [(&str, i32); 15] = [
    ("< <=", 1),
    ("> >=", 1),
    ("== !=", 2),
    ("< <= > >= == !=", 4),
    ("=== !== == >=", 3),
    ("and or", 2),
    ("&& ||", 2),
    ("+ -", 2),
    ("+ - * %", 6),
    ("/ // %", 4),
    ("+= -= =", 4),
    ("++ --", 3),
    ("is ==", 2),
    ("True False", 2),
    ("true false", 2),
];

/// A number of seconds just past the latest possible turn. Edits use it as a size, a bound or a time that never comes.
pub const PAST_THE_END: &str = "10001";

pub fn propose(vocabulary: &Vocabulary<'_>, edits: &mut Edits) {
    let small = |node: &Node<'_>| node.text().parse().is_ok_and(|value: i64| value.abs() < 20);
    let numbers = distinct(
        vocabulary
            .tree
            .all(Role::Number)
            .filter(small)
            .map(Node::text)
            .chain(["0", "1", "-1"]),
    );
    let letters = distinct(vocabulary.tree.nodes().filter_map(letter).chain(["L", "D"]));
    let members = distinct(
        vocabulary
            .tree
            .all(Role::Member)
            .filter(|member| !is_called(*member))
            .map(Node::text),
    );
    for node in vocabulary
        .within_budget(vocabulary.tree.nodes())
        .filter(|node| !is_off_limits(*node))
    {
        match node.role() {
            Role::Binary | Role::Assignment => {
                node.punctuation().for_each(|mark| operator(mark, edits))
            }
            Role::Boolean => operator(node, edits),
            Role::Number => number(node, &numbers, vocabulary, edits),
            Role::Text if letter(node).is_some() => {
                let quote = &node.text()[..1];
                letters.iter().for_each(|other| {
                    edits.replace(
                        EditKind::Constant,
                        3,
                        node,
                        format!("{quote}{other}{quote}"),
                    )
                });
            }
            // A sentinel at the end of the turns often has its time as a string, like the turns that were read.
            Role::Text if node.text().trim_matches(['"', '\'']).parse::<u32>().is_ok() => {
                let quote = &node.text()[..1];
                edits.replace(
                    EditKind::Size,
                    4,
                    node,
                    format!("{quote}{PAST_THE_END}{quote}"),
                );
            }
            Role::Name
                if !(is_called(node)
                    || is_binding(node) && vocabulary.tree.grammar.has_types()) =>
            {
                name(node, vocabulary, edits)
            }
            Role::Member if !is_binding(node) => member(node, &members, vocabulary, edits),
            _ => {}
        }
    }
}

/// Whether `node` is inside code that should not be edited: an import, a package declaration, `process.platform`, or a
/// call that opens a file.
pub fn is_off_limits(node: Node<'_>) -> bool {
    let opens = |node: Node<'_>| {
        node.child("function").is_some_and(|name| {
            ["open", "require", "readFileSync"]
                .iter()
                .any(|opens| name.text().ends_with(opens))
        })
    };
    node.upwards().any(|node| {
        node.kind().contains("import")
            || node.kind() == "package_declaration"
            || node.text() == "process.platform"
            || opens(node)
    })
}

/// Whether `node` is a unary minus, such as `-x`.
pub fn is_negation(node: Node<'_>) -> bool {
    node.is(Role::Unary) && node.text().starts_with('-')
}

/// Whether `name` is the function or method of a call.
pub fn is_called(name: Node<'_>) -> bool {
    let callee = if name.is(Role::Member) && name.parent().is(Role::Access) {
        name.parent()
    } else {
        name
    };
    callee.parent().is(Role::Call) && ["function", "name", "constructor"].contains(&callee.field())
}

/// The character inside `node`, if it is a literal of one character, such as `'L'` or `"D"`.
fn letter(node: Node<'_>) -> Option<&str> {
    Some(node.text())
        .filter(|text| {
            node.is(Role::Text) && text.len() == 3 && text.as_bytes()[1].is_ascii_graphic()
        })
        .map(|text| &text[1..2])
}

/// Replaces an operator or a boolean with each other member of its families. Also corrects `==` written for `=` and the
/// reverse, and exchanges `in` and `not in`.
fn operator(token: Node<'_>, edits: &mut Edits) {
    for (family, cost) in FAMILIES
        .into_iter()
        .filter(|(family, _)| family.split(' ').any(|member| member == token.text()))
    {
        let is_foreign = |other: &&str| match *other {
            "//" | "is" => token.tree.grammar != Grammar::Python,
            "===" | "!==" => token.tree.grammar != Grammar::JavaScript,
            _ => false,
        };
        family
            .split(' ')
            .filter(|other| !is_foreign(other))
            .for_each(|other| edits.replace(EditKind::Operator, cost, token, other));
    }
    let stands_alone =
        token.parent().is_statement() || token.parent().parent().kind() == "expression_statement";
    match (token.text(), stands_alone) {
        ("==" | "===", true) => edits.replace(EditKind::Operator, -2, token, "="),
        ("=", false) => edits.replace(EditKind::Operator, 0, token, "=="),
        ("in", _) => edits.replace(EditKind::Operator, 3, token, "not in"),
        ("not in", _) => edits.replace(EditKind::Operator, 3, token, "in"),
        _ => {}
    }
}

/// Whether `node` is part of an array's size, as `n` is in `int a[n]`, `[0] * n` and `[0 for _ in range(n)]`.
pub fn is_size(node: Node<'_>) -> bool {
    let says_size = |node: Node<'_>| {
        let is_repeat = node.parent().is(Role::Binary)
            && node.parent().text().starts_with('[')
            && node.field() == "right";
        is_repeat
            || node.field() == "size"
            || node.kind() == "dimensions_expr"
            || node.kind() == "for_in_clause"
    };
    node.upwards().any(says_size)
}

/// Replaces an integer literal with its neighbours, its negation, each of the small `numbers`, and each integer
/// variable in sight. A literal of 20 or more is treated as a limit instead.
fn number(node: Node<'_>, numbers: &[&str], vocabulary: &Vocabulary<'_>, edits: &mut Edits) {
    let Ok(value) = node.text().parse::<i64>() else {
        return;
    };
    if value >= 20 {
        return change_limit(node, value, edits);
    }
    // A small array, such as a table of directions, can only be fixed by making it larger.
    if is_size(node) && vocabulary.tree.grammar.has_types() {
        return edits.replace(EditKind::Size, 5, node, (value + 1).to_string());
    }
    let (node, value) = if is_negation(node.parent()) {
        (node.parent(), -value)
    } else {
        (node, value)
    };
    let mut to = |cost, new: i64| {
        // Skip `x + 0`, because `expressions` already proposes plain `x`.
        let adds_nothing = new == 0
            && node.field() == "right"
            && node
                .parent()
                .punctuation()
                .any(|mark| ["+", "-"].contains(&mark.text()));
        if !adds_nothing {
            edits.replace(EditKind::Constant, cost, node, new.to_string());
        }
    };
    [value + 1, value - 1]
        .into_iter()
        .for_each(|new| to(2, new));
    to(3, -value);
    numbers
        .iter()
        .filter_map(|number| number.parse().ok())
        .for_each(|new| to(4, new));
    for variable in vocabulary
        .in_sight(node.span().start, node)
        .filter(|variable| variable.type_name == "int")
    {
        let is_look_alike = value == 1 && ["l", "i", "I", "L"].contains(&variable.name);
        let is_named_constant =
            variable.name.len() > 2 && variable.name.to_uppercase() == variable.name;
        edits.replace(
            EditKind::Name,
            if is_look_alike || is_named_constant {
                5
            } else {
                10
            },
            node,
            variable.name,
        );
    }
}

/// Replaces a size or a bound, which is nearly always too small if it is wrong. The new values are `value` plus 1 or 2,
/// sizes that hold the largest board or the latest turn, and lastly `value` minus 1.
pub fn change_limit(node: Node<'_>, value: i64, edits: &mut Edits) {
    let enough = [101, 102, 10_001, 10_002]
        .into_iter()
        .filter(|&size| size > value);
    let is_grid_side = is_size(node)
        && node
            .upwards()
            .take(3)
            .any(|above| above.text().contains("]["));
    for (new, cost) in distinct([value + 1, value + 2].into_iter().chain(enough))
        .into_iter()
        .zip([2, 3, 4, 4, 5, 5])
    {
        if !(is_grid_side && new > 1_000 && value < 1_000) {
            edits.replace(EditKind::Size, cost, node, new.to_string());
        }
    }
    edits.replace(EditKind::Constant, 6, node, (value - 1).to_string());
}

/// Replaces a name with each variable in sight, at a lower cost if the two are similar and of the same type. An integer
/// variable that is read may also become `0` or `1`.
fn name(node: Node<'_>, vocabulary: &Vocabulary<'_>, edits: &mut Edits) {
    let own = vocabulary.variable(node);
    let is_declared = vocabulary
        .variables
        .iter()
        .any(|variable| variable.name == node.text());
    if !is_declared
        && (vocabulary.tree.grammar.has_types()
            || node.parent().is(Role::Function)
            || node.parent().is(Role::Class))
    {
        return;
    }
    let is_other_sort = |type_name: &str| own.is_some_and(|own| own.type_name != type_name);
    for variable in vocabulary.in_sight(node.span().start, node) {
        let cost = match (
            vocabulary.are_similar(node.text(), variable.name),
            is_other_sort(&variable.type_name),
        ) {
            (_, true) if vocabulary.tree.grammar.has_types() => continue,
            _ if makes_usual_pair(node, variable.name, vocabulary) => 1,
            _ if vocabulary.unused.contains(&variable.name) => 3,
            (true, false) => 3,
            (false, false)
                if variable.type_name != "int" && vocabulary.tree.grammar.has_types() =>
            {
                4
            }
            (false, false) | (true, true) => 7,
            (false, true) => 11,
        };
        edits.replace(
            EditKind::Name,
            cost + i32::from(is_binding(node)),
            node,
            variable.name,
        );
    }
    // In `x, x = ...`, the intended `y` is never set and so is not in sight. Look for it among the partners of `x`.
    for partner in vocabulary
        .partners(node.text())
        .filter(|_| is_binding(node))
    {
        if makes_usual_pair(node, partner, vocabulary) {
            edits.replace(EditKind::Name, 1, node, partner);
        }
    }
    if own.is_some_and(|own| own.type_name == "int") && node.field() != "left" && !is_written(node)
    {
        let is_look_alike = ["l", "I", "i", "L"].contains(&node.text());
        edits.replace(EditKind::Name, if is_look_alike { 3 } else { 7 }, node, "1");
        edits.replace(EditKind::Name, 7, node, "0");
    }
}

/// Whether replacing `name` with `other` turns a pair that occurs only once into one that the program has elsewhere.
fn makes_usual_pair(name: Node<'_>, other: &str, vocabulary: &Vocabulary<'_>) -> bool {
    let mut around = name.upwards().take(3).filter_map(Node::pair);
    let Some(own) = around.find(|pair| pair.contains(&name)) else {
        return false;
    };
    let new = own.map(|half| if half == name { other } else { half.text() });
    vocabulary.is_more_usual(new, own)
}

/// Replaces a member with the others of its family (`pop` becomes `popleft`), and a field with each of `fields`.
fn member(node: Node<'_>, fields: &[&str], vocabulary: &Vocabulary<'_>, edits: &mut Edits) {
    for family in vocabulary
        .dialect
        .methods
        .iter()
        .filter(|family| family.split(' ').any(|name| name == node.text()))
    {
        family
            .split(' ')
            .for_each(|other| edits.replace(EditKind::Name, 2, node, other));
    }
    for other in fields
        .iter()
        .filter(|_| !is_called(node) && !["in", "out", "stdin"].contains(&node.text()))
    {
        let is_similar =
            vocabulary.are_similar(node.text(), other) || node.text().len() == other.len();
        edits.replace(EditKind::Name, if is_similar { 3 } else { 8 }, node, *other);
    }
}
