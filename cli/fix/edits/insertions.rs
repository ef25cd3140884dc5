//! Proposes edits that insert a missing statement. It lists plausible statements, many of them copies of the program's
//! own with other values, and offers each at every gap where its variables are in sight. The cost of an insertion is
//! the cost of the statement plus a cost for how badly it fits the gap.

use super::edit::{EditKind, Edits};
use super::layout::{self, Gap};
use super::tokens::{PAST_THE_END, is_off_limits};
use super::vocabulary::{Vocabulary, distinct, is_written, reads_input, with_pair};
use crate::syntax::{Node, Role, is_binding, spliced};
use crate::text::pattern;

/// Insertions with a higher cost are too unlikely to be worth keeping in memory.
const MAX_COST: i32 = 12;

pub fn propose(vocabulary: &Vocabulary<'_>, edits: &mut Edits) {
    let mut statements = [
        copies(vocabulary),
        grid_writes(vocabulary),
        common_statements(vocabulary),
    ]
    .concat();
    statements.sort_by_key(|statement| statement.1);
    let statements: Vec<_> = vocabulary
        .within_budget(&statements)
        .map(|(text, cost)| (text, *cost, vocabulary.names_in(text)))
        .collect();
    for gap in vocabulary.within_budget(layout::gaps(vocabulary.tree)) {
        let place = InsertionPoint::of(gap, vocabulary);
        for (text, cost, names) in vocabulary
            .within_budget(&statements)
            .filter(|statement| statement.2.iter().all(|name| place.in_sight.contains(name)))
        {
            let is_of_start = ["[0][0]", "[1][1]", "0, 0", "1, 1", "0,0", "1,1"]
                .iter()
                .any(|start| text.contains(start));
            let distance = place.cost(names, is_of_start);
            // A statement that uses an unused variable is likely to be the missing one, wherever it goes.
            let is_awaited = names.iter().any(|name| vocabulary.unused.contains(name));
            let cost =
                cost + if is_awaited {
                    distance.min(1)
                } else {
                    distance
                } - 2 * i32::from(place.is_empty_block);
            if cost <= MAX_COST
                && gap
                    .neighbours()
                    .iter()
                    .flatten()
                    .all(|neighbour| neighbour.text() != *text)
            {
                edits.add(
                    if place.is_in_game {
                        EditKind::Insertion
                    } else {
                        EditKind::SetUp
                    },
                    cost,
                    vec![gap.insert(text)],
                );
            }
        }
        jumps(gap, vocabulary, edits);
    }
    sentinels(vocabulary, edits);
}

/// The facts about a gap that decide how well a statement fits there.
struct InsertionPoint<'a> {
    in_sight: Vec<&'a str>,
    /// The variables in the nearest enclosing condition.
    tested: Vec<&'a str>,
    /// The variables in the neighbouring statements, except those statements that contain a block.
    beside: Vec<&'a str>,
    /// Whether the gap is in the game loop, in a function that the loop calls, or in a recursive function.
    is_in_game: bool,
    is_in_other_loop: bool,
    /// Whether the gap is just before the game loop, or just after a short statement that mentions the start cell.
    is_at_start: bool,
    /// Whether the gap is at the start or the end of its block.
    is_at_edge: bool,
    is_empty_block: bool,
}

impl<'a> InsertionPoint<'a> {
    fn of(gap: Gap<'a>, vocabulary: &Vocabulary<'a>) -> Self {
        let around = gap.anchor.parent();
        let simple = gap
            .neighbours()
            .into_iter()
            .flatten()
            .filter(|node| node.all(Role::Block).next().is_none());
        let tests = around
            .upwards()
            .filter_map(|node| node.child("condition"))
            .take(1);
        let game_function = vocabulary
            .game
            .and_then(|game| game.enclosing(Role::Function));
        let is_called_in_game = around.enclosing(Role::Function).is_some_and(|function| {
            let name = function
                .descendants()
                .find(|node| matches!(node.role(), Role::Name | Role::Member))
                .map(Node::text);
            let caller = vocabulary
                .game
                .filter(|_| Some(function) != game_function)
                .or(function.child("body"));
            caller.is_some_and(|caller| caller.descendants().any(|node| Some(node.text()) == name))
        });
        let is_in_game =
            is_called_in_game || around.upwards().any(|node| Some(node) == vocabulary.game);
        let sets_up_snake = |node: &Node<'_>| {
            node.descendants()
                .filter_map(Node::pair)
                .any(|pair| vocabulary.pairs[..2].contains(&pair.map(Node::text)))
        };
        Self {
            in_sight: vocabulary
                .in_sight(gap.offset(), gap.anchor)
                .map(|variable| variable.name)
                .collect(),
            tested: tests
                .flat_map(|test| vocabulary.names_in(test.text()))
                .collect(),
            beside: simple
                .clone()
                .flat_map(|node| vocabulary.names_in(node.text()))
                .collect(),
            is_in_game,
            is_in_other_loop: !is_in_game && around.enclosing(Role::Loop).is_some(),
            is_at_start: gap.neighbours()[1] == vocabulary.game
                || gap.neighbours()[0]
                    .filter(|node| node.span().len() < 80)
                    .is_some_and(|node| sets_up_snake(&node)),
            is_at_edge: gap.neighbours().contains(&None),
            is_empty_block: gap
                .neighbours()
                .iter()
                .flatten()
                .all(|node| node.kind() == "pass_statement"),
        }
    }

    /// The extra cost of inserting here a statement that uses the variables `names`. `is_of_start` says whether the
    /// statement mentions the start cell, in which case it belongs before the game and not in a loop.
    fn cost(&self, names: &[&str], is_of_start: bool) -> i32 {
        let strangers = names
            .iter()
            .filter(|name| !self.tested.contains(name) && !self.beside.contains(name))
            .count() as i32;
        match (self.is_in_game, self.is_in_other_loop) {
            (true, _) | (_, true) if is_of_start => MAX_COST,
            (true, _) if names.iter().all(|name| self.tested.contains(name)) => -1,
            (true, _) => strangers.min(3) + i32::from(!self.is_at_edge),
            (_, true) => 3 + strangers.min(3),
            _ => match (self.is_at_start, is_of_start) {
                (true, true) => -1,
                (true, false) => 1,
                (false, true) => 2,
                (false, false) => 5,
            },
        }
    }
}

/// Copies of the program's simple statements and short `if`s, each with its cost. A simple statement is also copied
/// with each other pair in place of its own, and for the other axis.
fn copies(vocabulary: &Vocabulary<'_>) -> Vec<(String, i32)> {
    let is_short_if = |node: Node<'_>| {
        node.is(Role::Choice) && node.child("alternative").is_none() && node.span().len() < 300
    };
    let is_simple = |node: Node<'_>| {
        node.kind() == "expression_statement" || node.is(Role::Assignment) || node.is(Role::Call)
    };
    let mut copies = Vec::new();
    for statement in vocabulary
        .within_budget(vocabulary.tree.nodes())
        .filter(|&node| node.is_statement() && !is_off_limits(node) && !reads_input(node))
    {
        if is_short_if(statement) {
            let ends_game = statement.all(Role::Jump).next().is_some();
            copies.push((layout::at_margin(statement), if ends_game { 4 } else { 5 }));
        } else if is_simple(statement) && !statement.text().contains('\n') {
            copies.push((statement.text().into(), 4));
            if let Some(own) = statement
                .descendants()
                .find_map(Node::pair)
                .filter(|own| vocabulary.pairs.contains(&own.map(Node::text)))
            {
                copies.extend(vocabulary.pairs.iter().map(|&pair| {
                    (
                        with_pair(statement, own, pair),
                        if statement.all(Role::Call).next().is_some() {
                            4
                        } else {
                            6
                        },
                    )
                }));
            }
            // A statement for the row may lack its counterpart for the column: `x += dx` suggests `y += dy`.
            let mirrored: Vec<_> = statement
                .descendants()
                .filter_map(|node| Some(node.replaced(other_axis(node, vocabulary)?)))
                .collect();
            copies.extend((!mirrored.is_empty()).then(|| {
                (
                    spliced(&vocabulary.tree.text, statement.span(), &mirrored),
                    4,
                )
            }));
        }
    }
    copies
}

/// The program's name for the counterpart of `node` on the other axis, such as `ny` for `nx` or `col` for `row`.
fn other_axis(node: Node<'_>, vocabulary: &Vocabulary<'_>) -> Option<String> {
    let name = Some(node.text()).filter(|_| matches!(node.role(), Role::Name | Role::Member))?;
    let spellings = [
        ("x", "y"),
        ("X", "Y"),
        ("row", "col"),
        ("r", "c"),
        ("R", "C"),
        ("first", "second"),
    ]
    .into_iter()
    .flat_map(|(a, b)| [(a, b), (b, a)]);
    let respelt = spellings
        .filter(|(old, _)| name.contains(old))
        .map(|(old, new)| name.replace(old, new));
    respelt
        .into_iter()
        .find(|other| vocabulary.tree.nodes().any(|node| node.text() == other))
        .or(vocabulary.partner(name).map(Into::into))
}

/// Statements of the form `grid[row][column] = value`, for each grid, pair and value, each with its cost.
fn grid_writes(vocabulary: &Vocabulary<'_>) -> Vec<(String, i32)> {
    let cells: Vec<(String, bool)> = vocabulary
        .tree
        .all(Role::Index)
        .map(|cell| (cell.text().replace(' ', ""), is_written(cell)))
        .collect();
    let (mut grid_writes, spare) = (Vec::new(), vocabulary.spare_pairs());
    for (grid, values) in vocabulary.within_budget(vocabulary.grids()) {
        for (value, [row, column]) in vocabulary
            .within_budget(&values)
            .flat_map(|value| spare.iter().map(move |pair| (value, pair)))
        {
            grid_writes.push((
                format!(
                    "{grid}[{row}][{column}] = {value}{}",
                    vocabulary.dialect.end
                ),
                2,
            ));
        }
        for (value, [row, column]) in vocabulary
            .within_budget(&values)
            .flat_map(|value| vocabulary.pairs.iter().map(move |pair| (value, pair)))
        {
            let cell = format!("{grid}[{row}][{column}]");
            let packed = cell.replace(' ', "");
            let uses = || cells.iter().filter(|(text, _)| *text == packed);
            let cost = match uses().next() {
                _ if ["0", "1"].contains(row) => 3,
                // If a cell is read and never set, the missing statement is likely to be the one that sets it.
                Some(_) if !uses().any(|(_, is_set)| *is_set) => 1,
                Some(_) => 3,
                None => 5,
            };
            grid_writes.push((format!("{cell} = {value}{}", vocabulary.dialect.end), cost));
        }
    }
    grid_writes
}

/// Statements that nearly every solution needs, each with its cost: counting a second (`t += 1`), storing the head
/// (`body.append(head)`), dropping the tail (`body.popleft()`) and advancing the position (`x = nx`).
fn common_statements(vocabulary: &Vocabulary<'_>) -> Vec<(String, i32)> {
    let numbers = distinct(
        vocabulary
            .variables
            .iter()
            .filter(|variable| variable.type_name == "int")
            .map(|variable| variable.name),
    );
    let elements = vocabulary.elements();
    let is_changed = |name: &str| {
        vocabulary
            .tree
            .all(Role::Assignment)
            .filter(|node| node.parts()[0].text() == name)
            .any(|node| node.enclosing(Role::Loop).is_some())
    };
    let is_input = |name: &str| {
        let set = vocabulary.tree.all(Role::Name);
        set.filter(|node| node.text() == name && (is_written(*node) || is_binding(*node)))
            .filter_map(Node::statement)
            .any(reads_input)
    };
    let mut statements: Vec<(String, i32)> = Vec::new();
    for template in vocabulary.dialect.statements {
        let method = template.split('(').next().unwrap_or_default();
        if template.contains("$v") {
            statements.extend(numbers.iter().map(|name| {
                (
                    template.replace("$v", name),
                    if is_changed(name) || is_input(name) {
                        8
                    } else {
                        2
                    },
                )
            }));
            continue;
        }
        for container in vocabulary.within_budget(vocabulary.containers()) {
            // If no loop removes from the container, a removal is probably missing. If loops only remove from it, an
            // addition is probably missing.
            let empties =
                |code: &str| pattern!(r"\.(pop|poll|shift|remove|erase|delete)").is_match(code);
            let fills =
                |code: &str| pattern!(r"\.(app|push|add|offer|ins|emp|unsh)").is_match(code);
            let calls: Vec<&str> = vocabulary
                .tree
                .all(Role::Call)
                .filter(|call| call.enclosing(Role::Loop).is_some())
                .filter_map(|call| call.text().strip_prefix(container))
                .collect();
            let is_emptied = calls.iter().any(|call| empties(call));
            let is_filled = calls.iter().any(|call| fills(call));
            let is_lacking =
                empties(template) && !is_emptied || fills(template) && !is_filled && is_emptied;
            let cost = match vocabulary
                .tree
                .text
                .contains(&method.replace("$c", container))
            {
                _ if is_lacking => 2,
                true => 7,
                false => 5,
            };
            let filled = elements
                .iter()
                .map(String::as_str)
                .chain((!template.contains("$e")).then_some(""))
                .map(|element| template.replace("$c", container).replace("$e", element));
            statements.extend(distinct(filled).into_iter().map(|text| (text, cost)));
        }
    }
    for (old, new) in vocabulary
        .within_budget(&numbers)
        .flat_map(|old| numbers.iter().map(move |new| (old, new)))
    {
        if old != new && vocabulary.are_similar(old, new) && vocabulary.partner(old) != Some(new) {
            statements.push((
                format!("{old} = {new}"),
                if is_changed(old) { 7 } else { 4 },
            ));
        }
    }
    for (old, new) in vocabulary
        .within_budget(&vocabulary.pairs[2..])
        .flat_map(|old| vocabulary.pairs[2..].iter().map(move |new| (old, new)))
    {
        let [first, second] = [0, 1].map(|axis| format!("{} = {}", old[axis], new[axis]));
        let both = if vocabulary.dialect.end.is_empty() {
            format!("{}, {} = {}, {}", old[0], old[1], new[0], new[1])
        } else {
            format!("{first}; {second}")
        };
        statements.extend(
            (old != new && numbers.contains(&old[0]) && !is_changed(old[0])).then_some((both, 5)),
        );
    }
    statements
        .into_iter()
        .map(|(text, cost)| (text + vocabulary.dialect.end, cost))
        .collect()
}

/// Inserts a `break`, a `continue` or a `return`, if `gap` is at the end of a block.
fn jumps<'a>(gap: Gap<'a>, vocabulary: &Vocabulary<'a>, edits: &mut Edits) {
    if gap.neighbours()[1].is_some() {
        return;
    }
    let (end, around) = (vocabulary.dialect.end, gap.anchor.parent());
    let is_in_case = around.kind().contains("case") || around.kind().contains("switch");
    if is_in_case || around.enclosing(Role::Loop).is_some() {
        edits.add(
            EditKind::Trap,
            if is_in_case { 0 } else { 3 },
            vec![gap.insert(&format!("break{end}"))],
        );
        edits.add(
            EditKind::Trap,
            6,
            vec![gap.insert(&format!("continue{end}"))],
        );
    }
    if around.enclosing(Role::Function).is_some() {
        let numbers = vocabulary
            .in_sight(gap.offset(), gap.anchor)
            .filter(|variable| variable.type_name == "int")
            .map(|variable| (variable.name, 5));
        for (value, cost) in [
            ("", 4),
            ("0", 3),
            (vocabulary.dialect.booleans[0], 4),
            (vocabulary.dialect.booleans[1], 4),
        ]
        .into_iter()
        .chain(numbers)
        {
            edits.add(
                EditKind::Trap,
                cost,
                vec![gap.insert(&format!("{}{end}", format!("return {value}").trim_end()))],
            );
        }
    }
}

/// Adds a sentinel turn, so that the list of turns never runs out: `turns.append((10001, 'D'))`. Any loop other than
/// the game loop that stores a pair may be the one that reads the turns, so each gets the sentinel after it.
fn sentinels(vocabulary: &Vocabulary<'_>, edits: &mut Edits) {
    let letter = vocabulary
        .tree
        .all(Role::Text)
        .map(Node::text)
        .find(|text| text.len() == 3 && text.contains(['D', 'L']))
        .unwrap_or("'D'");
    for statement in vocabulary
        .tree
        .nodes()
        .filter(|node| node.is_statement() && node.all(Role::Block).next().is_none())
    {
        let reading = statement.enclosing(Role::Loop).filter(|&node| {
            Some(node) != vocabulary.game && node != statement && node.is_statement()
        });
        let stored = statement
            .all(Role::Member)
            .next()
            .and_then(|_| statement.all(Role::Sequence).find_map(Node::pair));
        if let (Some(anchor), Some(own)) = (reading, stored) {
            for pair in [
                [PAST_THE_END, letter],
                [PAST_THE_END, "0"],
                [letter, PAST_THE_END],
            ] {
                edits.add(
                    EditKind::Guard,
                    4,
                    vec![
                        Gap {
                            anchor,
                            is_after: true,
                        }
                        .insert(&with_pair(statement, own, pair)),
                    ],
                );
            }
        }
    }
}
