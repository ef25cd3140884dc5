//! A statement that is missing. Most are copies of one of the program's own, with other values.

use super::edit::{EditKind, Edits};
use super::layout::{self, Gap};
use super::tokens::{PAST_THE_END, is_set_apart};
use super::vocabulary::{Vocabulary, distinct, is_written, reads_input, with_pair};
use crate::syntax::{Node, Role, is_binding, spliced};
use crate::text::pattern;

/// Anything costlier is too long a shot to keep in memory.
const MOST_COST: i32 = 12;

pub fn propose(words: &Vocabulary<'_>, edits: &mut Edits) {
    let mut statements = [copies(words), marks(words), common(words)].concat();
    statements.sort_by_key(|statement| statement.1);
    let statements: Vec<_> = words
        .in_time(&statements)
        .map(|(text, cost)| (text, *cost, words.names_in(text)))
        .collect();
    for gap in words.in_time(layout::gaps(words.tree)) {
        let place = InsertionPoint::of(gap, words);
        for (text, cost, names) in words
            .in_time(&statements)
            .filter(|statement| statement.2.iter().all(|name| place.in_sight.contains(name)))
        {
            let is_of_start = ["[0][0]", "[1][1]", "0, 0", "1, 1", "0,0", "1,1"]
                .iter()
                .any(|start| text.contains(start));
            let distance = place.cost(names, is_of_start);
            // What is set and never used is waiting for its statement, wherever that goes.
            let is_awaited = names.iter().any(|name| words.unused.contains(name));
            let cost =
                cost + if is_awaited {
                    distance.min(1)
                } else {
                    distance
                } - 2 * i32::from(place.is_empty_block);
            if cost <= MOST_COST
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
        jumps(gap, words, edits);
    }
    sentinels(words, edits);
}

struct InsertionPoint<'a> {
    in_sight: Vec<&'a str>,
    /// The variables of the test that it is under, and of the statements beside it.
    tested: Vec<&'a str>,
    beside: Vec<&'a str>,
    /// It is in the game's loop, or in a function that may be called from there.
    is_in_game: bool,
    is_in_other_loop: bool,
    /// The snake is set up here, or the game starts.
    is_at_start: bool,
    is_at_edge: bool,
    is_empty_block: bool,
}

impl<'a> InsertionPoint<'a> {
    fn of(gap: Gap<'a>, words: &Vocabulary<'a>) -> Self {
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
        let game_function = words.game.and_then(|game| game.enclosing(Role::Function));
        let is_called_in_game = around.enclosing(Role::Function).is_some_and(|function| {
            let name = function
                .descendants()
                .find(|node| matches!(node.role(), Role::Name | Role::Member))
                .map(Node::text);
            let caller = words
                .game
                .filter(|_| Some(function) != game_function)
                .or(function.child("body"));
            caller.is_some_and(|caller| caller.descendants().any(|node| Some(node.text()) == name))
        });
        let is_in_game = is_called_in_game || around.upwards().any(|node| Some(node) == words.game);
        let sets_up_snake = |node: &Node<'_>| {
            node.descendants()
                .filter_map(Node::pair)
                .any(|pair| words.pairs[..2].contains(&pair.map(Node::text)))
        };
        Self {
            in_sight: words
                .in_sight(gap.offset(), gap.anchor)
                .map(|variable| variable.name)
                .collect(),
            tested: tests.flat_map(|test| words.names_in(test.text())).collect(),
            beside: simple
                .clone()
                .flat_map(|node| words.names_in(node.text()))
                .collect(),
            is_in_game,
            is_in_other_loop: !is_in_game && around.enclosing(Role::Loop).is_some(),
            is_at_start: gap.neighbours()[1] == words.game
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

    /// How far from home a statement with these variables is here.
    fn cost(&self, names: &[&str], is_of_start: bool) -> i32 {
        let strangers = names
            .iter()
            .filter(|name| !self.tested.contains(name) && !self.beside.contains(name))
            .count() as i32;
        match (self.is_in_game, self.is_in_other_loop) {
            (true, _) | (_, true) if is_of_start => MOST_COST,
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

/// The program's simple statements and its short `if`s, as they are and for each other cell.
fn copies(words: &Vocabulary<'_>) -> Vec<(String, i32)> {
    let is_short_if = |node: Node<'_>| {
        node.is(Role::Choice) && node.child("alternative").is_none() && node.span().len() < 300
    };
    let is_simple = |node: Node<'_>| {
        node.kind() == "expression_statement" || node.is(Role::Assignment) || node.is(Role::Call)
    };
    let mut copies = Vec::new();
    for statement in words
        .in_time(words.tree.nodes())
        .filter(|&node| node.is_statement() && !is_set_apart(node) && !reads_input(node))
    {
        if is_short_if(statement) {
            let ends_game = statement.all(Role::Jump).next().is_some();
            copies.push((layout::at_margin(statement), if ends_game { 4 } else { 5 }));
        } else if is_simple(statement) && !statement.text().contains('\n') {
            copies.push((statement.text().into(), 4));
            if let Some(own) = statement
                .descendants()
                .find_map(Node::pair)
                .filter(|own| words.pairs.contains(&own.map(Node::text)))
            {
                copies.extend(words.pairs.iter().map(|&pair| {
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
            // What is done for the row may be missing for the column.
            let mirrored: Vec<_> = statement
                .descendants()
                .filter_map(|node| Some(node.replaced(other_axis(node, words)?)))
                .collect();
            copies.extend(
                (!mirrored.is_empty())
                    .then(|| (spliced(&words.tree.text, statement.span(), &mirrored), 4)),
            );
        }
    }
    copies
}

fn other_axis(node: Node<'_>, words: &Vocabulary<'_>) -> Option<String> {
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
        .find(|other| words.tree.nodes().any(|node| node.text() == other))
        .or(words.partner(name).map(Into::into))
}

/// A value of a grid, put in a cell of it.
fn marks(words: &Vocabulary<'_>) -> Vec<(String, i32)> {
    let cells: Vec<(String, bool)> = words
        .tree
        .all(Role::Index)
        .map(|cell| (cell.text().replace(' ', ""), is_written(cell)))
        .collect();
    let (mut marks, spare) = (Vec::new(), words.spare_pairs());
    for (grid, values) in words.in_time(words.grids()) {
        for (value, [row, column]) in words
            .in_time(&values)
            .flat_map(|value| spare.iter().map(move |pair| (value, pair)))
        {
            marks.push((
                format!("{grid}[{row}][{column}] = {value}{}", words.dialect.end),
                2,
            ));
        }
        for (value, [row, column]) in words
            .in_time(&values)
            .flat_map(|value| words.pairs.iter().map(move |pair| (value, pair)))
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
            marks.push((format!("{cell} = {value}{}", words.dialect.end), cost));
        }
    }
    marks
}

/// What nearly every solution has once: a clock that counts, a head that is stored, a tail that is dropped.
fn common(words: &Vocabulary<'_>) -> Vec<(String, i32)> {
    let numbers = distinct(
        words
            .variables
            .iter()
            .filter(|variable| variable.sort == "int")
            .map(|variable| variable.name),
    );
    let elements = words.elements();
    let is_changed = |name: &str| {
        words
            .tree
            .all(Role::Assignment)
            .filter(|node| node.parts()[0].text() == name)
            .any(|node| node.enclosing(Role::Loop).is_some())
    };
    let is_input = |name: &str| {
        let set = words.tree.all(Role::Name);
        set.filter(|node| node.text() == name && (is_written(*node) || is_binding(*node)))
            .filter_map(Node::statement)
            .any(reads_input)
    };
    let mut statements: Vec<(String, i32)> = Vec::new();
    for template in words.dialect.statements {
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
        for container in words.in_time(words.containers()) {
            // A container that the game only fills lacks its way out, and one that it only empties its way in.
            let empties =
                |code: &str| pattern!(r"\.(pop|poll|shift|remove|erase|delete)").is_match(code);
            let fills =
                |code: &str| pattern!(r"\.(app|push|add|offer|ins|emp|unsh)").is_match(code);
            let calls: Vec<&str> = words
                .tree
                .all(Role::Call)
                .filter(|call| call.enclosing(Role::Loop).is_some())
                .filter_map(|call| call.text().strip_prefix(container))
                .collect();
            let is_emptied = calls.iter().any(|call| empties(call));
            let is_filled = calls.iter().any(|call| fills(call));
            let is_lacking =
                empties(template) && !is_emptied || fills(template) && !is_filled && is_emptied;
            let cost = match words.tree.text.contains(&method.replace("$c", container)) {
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
    for (old, new) in words
        .in_time(&numbers)
        .flat_map(|old| numbers.iter().map(move |new| (old, new)))
    {
        if old != new && words.are_akin(old, new) && words.partner(old) != Some(new) {
            statements.push((
                format!("{old} = {new}"),
                if is_changed(old) { 7 } else { 4 },
            ));
        }
    }
    for (old, new) in words
        .in_time(&words.pairs[2..])
        .flat_map(|old| words.pairs[2..].iter().map(move |new| (old, new)))
    {
        let [first, second] = [0, 1].map(|axis| format!("{} = {}", old[axis], new[axis]));
        let both = if words.dialect.end.is_empty() {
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
        .map(|(text, cost)| (text + words.dialect.end, cost))
        .collect()
}

/// A `break` or a `return` at the end of a block.
fn jumps<'a>(gap: Gap<'a>, words: &Vocabulary<'a>, edits: &mut Edits) {
    if gap.neighbours()[1].is_some() {
        return;
    }
    let (end, around) = (words.dialect.end, gap.anchor.parent());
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
        let numbers = words
            .in_sight(gap.offset(), gap.anchor)
            .filter(|variable| variable.sort == "int")
            .map(|variable| (variable.name, 5));
        for (value, cost) in [
            ("", 4),
            ("0", 3),
            (words.dialect.booleans[0], 4),
            (words.dialect.booleans[1], 4),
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

/// After the loop that reads the turns, one more that comes later than any game lasts.
fn sentinels(words: &Vocabulary<'_>, edits: &mut Edits) {
    let letter = words
        .tree
        .all(Role::Text)
        .map(Node::text)
        .find(|text| text.len() == 3 && text.contains(['D', 'L']))
        .unwrap_or("'D'");
    for statement in words
        .tree
        .nodes()
        .filter(|node| node.is_statement() && node.all(Role::Block).next().is_none())
    {
        let reading = statement
            .enclosing(Role::Loop)
            .filter(|&node| Some(node) != words.game && node != statement && node.is_statement());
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
