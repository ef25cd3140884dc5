//! The program's own variables and values. Most fixes are made of nothing else.

use std::collections::HashSet;
use std::hash::Hash;

use super::dialect::{self, Dialect};
use crate::fix::FixBudget;
use crate::syntax::{Node, Role, Tree, Variable, is_binding, variables};
use crate::text::pattern;

pub struct Vocabulary<'a> {
    pub tree: &'a Tree,
    pub dialect: &'static Dialect,
    pub variables: Vec<Variable<'a>>,
    names: HashSet<&'a str>,
    /// The variables that are given a value, and are used nowhere.
    pub unused: Vec<&'a str>,
    /// What stands for a row and a column somewhere, and the start cell counted from 0 and from 1.
    pub pairs: Vec<[&'a str; 2]>,
    /// Each place where two things stand as a pair.
    all_pairs: Vec<[&'a str; 2]>,
    /// The longest loop, which is nearly always the one that plays the game.
    pub game: Option<Node<'a>>,
    budget: FixBudget,
}

impl<'a> Vocabulary<'a> {
    pub fn of(tree: &'a Tree, budget: FixBudget) -> Self {
        let all_pairs: Vec<_> = tree
            .nodes()
            .filter_map(Node::pair)
            .map(|pair| pair.map(Node::text))
            .collect();
        let is_place = |pair: &[&str; 2]| {
            pair.iter().all(|part| {
                pattern!(r"^[A-Za-z_][^;\n]{0,40}$").is_match(part)
                    && !pattern!(r"\([^)]|input|(next|read|pop|poll|remove|shift)\w*\(|\+\+|--")
                        .is_match(part)
            })
        };
        let pairs = distinct(
            [["0", "0"], ["1", "1"]]
                .into_iter()
                .chain(all_pairs.iter().copied().filter(is_place)),
        );
        let game = tree
            .all(Role::Loop)
            .max_by_key(|node| node.descendants().count());
        let requires = |node: &Node<'_>| {
            node.child("value").is_some_and(|value| {
                value.text().starts_with("require(") && !value.text().contains('.')
            })
        };
        let modules: Vec<&str> = tree
            .nodes()
            .filter(requires)
            .filter_map(|node| Some(node.child("name")?.text()))
            .collect();
        let mut variables = variables(tree);
        variables.retain(|variable| !modules.contains(&variable.name));
        let is_used = |variable: &&Variable<'_>| {
            let is_read_into =
                |name: Node<'_>| is_written(name) && !name.parent().is(Role::Assignment);
            tree.all(Role::Name)
                .chain(tree.all(Role::Member))
                .any(|name| {
                    name.text() == variable.name
                        && variable.is_visible(name.span().start, name)
                        && !is_binding(name)
                        && !is_read_into(name)
                })
        };
        let never_used = variables
            .iter()
            .filter(|variable| !is_used(variable))
            .map(|variable| variable.name)
            .filter(|name| !["_", "args"].contains(name));
        let readers = tree
            .all(Role::Loop)
            .filter(|&node| Some(node) != game && reads_input(node));
        let unused = distinct(readers.flat_map(read_in_vain).chain(never_used));
        let names = variables.iter().map(|variable| variable.name).collect();
        Self {
            tree,
            dialect: dialect::of(tree.grammar),
            variables,
            names,
            unused,
            pairs,
            all_pairs,
            game,
            budget,
        }
    }

    /// Ends when the budget is spent. Each loop that proposes edits goes through this.
    pub fn in_time<I: IntoIterator>(&self, items: I) -> impl Iterator<Item = I::Item> + use<I> {
        let budget = self.budget;
        items.into_iter().take_while(move |_| !budget.is_spent())
    }

    pub fn in_sight(&self, offset: usize, near: Node<'a>) -> impl Iterator<Item = &Variable<'a>> {
        self.variables
            .iter()
            .filter(move |variable| variable.is_visible(offset, near))
    }

    /// The innermost variable that `name` stands for.
    pub fn variable(&self, name: Node<'a>) -> Option<&Variable<'a>> {
        self.in_sight(name.span().start, name)
            .filter(|variable| variable.name == name.text())
            .last()
    }

    /// The variables that a piece of code uses.
    pub fn names_in<'b>(&self, code: &'b str) -> Vec<&'b str> {
        let is_in_word = |c: char| c.is_alphanumeric() || ['_', '.', '"', '\''].contains(&c);
        let words = code
            .split(|c| !is_in_word(c))
            .filter_map(|word| word.split('.').next());
        distinct(words.filter(|word| self.names.contains(word)))
    }

    /// Whether two names are easily taken for each other, as `x` is for `y` and for `nx`.
    pub fn are_akin(&self, one: &str, other: &str) -> bool {
        let (short, long) = if one.len() <= other.len() {
            (one, other)
        } else {
            (other, one)
        };
        let (short_low, long_low) = (short.to_lowercase(), long.to_lowercase());
        let differences = short
            .bytes()
            .zip(long.bytes())
            .filter(|(a, b)| a != b)
            .count();
        let is_look_alike = short.len() == long.len() && short.len() > 1 && differences == 1;
        let is_part = long_low.ends_with(&short_low) || long_low.starts_with(&short_low);
        let same_axis = short.len() > 1
            && short_low.chars().last() == long_low.chars().last()
            && self.are_in_pairs(one, other);
        is_part || is_look_alike || same_axis || self.partners(one).any(|own| own == other)
    }

    /// Whether `own` stands in one place only, as a slip such as `(ny, ny)` does, while the program has `new` elsewhere.
    pub fn is_more_usual(&self, new: [&str; 2], own: [Node<'_>; 2]) -> bool {
        let uses = |pair| self.all_pairs.iter().filter(|used| **used == pair).count();
        uses(own.map(Node::text)) == 1 && uses(new) > 0
    }

    fn are_in_pairs(&self, one: &str, other: &str) -> bool {
        self.partner(one).is_some() && self.partner(other).is_some()
    }

    /// The columns that go with a row, or the rows with a column.
    pub fn partners(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.pairs[2..]
            .iter()
            .filter_map(move |pair| Some(pair[1 - pair.iter().position(|part| *part == name)?]))
    }

    pub fn partner(&self, name: &str) -> Option<&'a str> {
        self.partners(name).next()
    }

    /// Cells made of variables that are set and never used, which is what a lost statement leaves.
    pub fn spare_pairs(&self) -> Vec<[String; 2]> {
        let fields = self.tree.all(Role::Class).map(|class| {
            distinct(
                class
                    .all(Role::Declaration)
                    .flat_map(Node::descendants)
                    .filter(|node| is_binding(*node) && node.parts().is_empty())
                    .map(Node::text),
            )
        });
        let mut endings: Vec<[String; 2]> = fields
            .filter_map(|names| {
                Some([names.first()?, names.get(1)?].map(|name| format!(".{name}")))
            })
            .collect();
        endings.extend(
            [["[0]", "[1]"], [".first", ".second"], [".x", ".y"]]
                .into_iter()
                .filter(|pair| self.tree.text.contains(pair[0]) || pair[0] == "[0]")
                .map(|pair| pair.map(String::from)),
        );
        let is_number = |name: &str| {
            let mut variables = self.variables.iter();
            variables.any(|variable| variable.name == name && variable.sort == "int")
        };
        let records = self.unused.iter();
        let records = records.filter(|name| !(self.tree.grammar.has_types() && is_number(name)));
        let of_one = records.flat_map(|name| {
            endings
                .iter()
                .map(move |pair| pair.each_ref().map(|ending| format!("{name}{ending}")))
        });
        let of_two = self.unused.windows(2).flat_map(|two| {
            ["", " - 1"].map(|shift| [two[0], two[1]].map(|name| format!("{name}{shift}")))
        });
        of_two
            .chain(of_one)
            .flat_map(|[one, other]| [[one.clone(), other.clone()], [other, one]])
            .collect()
    }

    /// Each grid, with the values that are put in it or looked for in it.
    pub fn grids(&self) -> Vec<(&'a str, Vec<&'a str>)> {
        let cells: Vec<(&str, Node<'_>)> = self
            .tree
            .nodes()
            .filter_map(|node| Some((node.indexing()?.0.indexing()?.0.text(), node)))
            .collect();
        let values = |grid: &str| {
            let uses = cells
                .iter()
                .filter(|cell| cell.0 == grid)
                .map(|cell| cell.1.parent());
            let others = uses
                .filter(|node| matches!(node.role(), Role::Assignment | Role::Binary))
                .filter_map(|node| node.parts().pop());
            // An empty cell may hold -1 or a letter.
            let made = self.tree.all(Role::Name);
            let made = made.filter(|name| name.text() == grid && is_binding(*name));
            let first_values = made
                .filter_map(Node::statement)
                .flat_map(Node::descendants)
                .filter(|node| node.text() == "-1" || node.is(Role::Text));
            let own = distinct(
                others
                    .chain(first_values)
                    .filter(|value| !value.is(Role::Index) && value.span().len() < 20)
                    .map(Node::text),
            );
            let is_boolean = own
                .iter()
                .any(|value| self.dialect.booleans.contains(value))
                || self
                    .variables
                    .iter()
                    .any(|variable| variable.name == grid && variable.sort.starts_with("bool"));
            distinct(own.into_iter().chain(if is_boolean {
                self.dialect.booleans
            } else {
                ["0", "1"]
            }))
        };
        distinct(cells.iter().map(|cell| cell.0))
            .into_iter()
            .map(|grid| (grid, values(grid)))
            .collect()
    }

    /// What the program calls methods of, looks at an end of, or searches.
    pub fn containers(&self) -> Vec<&'a str> {
        let is_container = |name: &&str| {
            let sort = self
                .variables
                .iter()
                .find(|variable| name.rsplit('.').next() == Some(variable.name))
                .map(|variable| &variable.sort);
            name.starts_with("self.") || sort.is_some_and(|sort| sort == "[]" || sort.contains('<'))
        };
        let end_of = |node: Node<'a>| {
            node.indexing()
                .filter(|(_, index)| ["0", "-1"].contains(&index.text()))
        };
        let holders = self
            .tree
            .nodes()
            .filter_map(|node| match node.access().or(end_of(node)) {
                Some((object, _)) => Some(object),
                None => node.parts().pop().filter(|_| {
                    node.is(Role::Binary) && node.marks().any(|mark| mark.text().ends_with("in"))
                }),
            });
        distinct(holders.map(Node::text).filter(is_container))
    }

    /// What could be a cell in a container: a pair in any of the program's forms, or a name that is passed or sought.
    pub fn elements(&self) -> Vec<String> {
        let passed = self.tree.nodes().filter_map(|node| match node.parts()[..] {
            [only]
                if node.field() == "arguments"
                    && node
                        .parent()
                        .descendants()
                        .take(6)
                        .any(|part| part.is(Role::Member)) =>
            {
                Some(only)
            }
            [sought, _]
                if node
                    .marks()
                    .any(|mark| mark.text() == "in" || mark.text() == "not in") =>
            {
                Some(sought)
            }
            [first] if node.is(Role::Sequence) && first.pair().is_some() => Some(first),
            _ => None,
        });
        let forms = passed.flat_map(|element| match element.descendants().find_map(Node::pair) {
            Some(own) => self
                .pairs
                .iter()
                .map(|&pair| with_pair(element, own, pair))
                .collect(),
            None if element.is(Role::Name) => vec![element.text().to_owned()],
            None => Vec::new(),
        });
        distinct(forms)
    }
}

/// The variables that a loop reads into, and does nothing with.
fn read_in_vain(reader: Node<'_>) -> Vec<&str> {
    let names: Vec<Node<'_>> = reader
        .child("body")
        .iter()
        .flat_map(|body| body.all(Role::Name))
        .collect();
    let is_set = |name: Node<'_>| is_written(name) || is_binding(name);
    let is_in_vain = |name: &&Node<'_>| {
        names
            .iter()
            .all(|&other| other.text() != name.text() || is_set(other))
    };
    names
        .iter()
        .filter(is_in_vain)
        .map(|name| name.text())
        .collect()
}

/// The text of `node`, with `new` in the place of `old`.
pub fn with_pair(node: Node<'_>, old: [Node<'_>; 2], new: [&str; 2]) -> String {
    crate::syntax::spliced(
        &node.tree.text,
        node.span(),
        &[old[0].replaced(new[0]), old[1].replaced(new[1])],
    )
}

/// In the order of first appearance.
pub fn distinct<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items
        .into_iter()
        .filter(|item| seen.insert(item.clone()))
        .collect()
}

pub fn reads_input(node: Node<'_>) -> bool {
    crate::text::pattern!(r"input\b|stdin|scanf|cin\b|next\w*\(|readLine|sync_with|\.tie")
        .is_match(node.text())
}

/// Whether it is given a value: by an assignment, by `++`, by `cin >>`, or through its address.
pub fn is_written(node: Node<'_>) -> bool {
    let parent = node.parent();
    match parent.marks().next().map(Node::text) {
        Some(">>") => reads_input(parent) && node.field() == "right",
        Some("++" | "--") => true,
        Some("&") => parent.kind() == "pointer_expression",
        _ => parent.is(Role::Assignment) && node.field() != "right",
    }
}
