//! Collects the program's own variables, pairs, grids and containers, from which the proposers build their edits. Most
//! fixes need nothing that the program does not already mention. Everything here is a guess from the syntax, and a
//! wrong guess only makes the proposals worse.

use std::collections::HashSet;
use std::hash::Hash;

use super::dialect::{self, Dialect};
use crate::fix::FixBudget;
use crate::syntax::{Node, Role, Tree, Variable, is_binding, variables};
use crate::text::pattern;

/// What the proposers know about one version of the program.
pub struct Vocabulary<'a> {
    pub tree: &'a Tree,
    pub dialect: &'static Dialect,
    /// The program's variables, without the modules that JavaScript imports with `require`.
    pub variables: Vec<Variable<'a>>,
    /// The names of `variables`.
    names: HashSet<&'a str>,
    /// The variables that are set but never used, and those that an input loop sets but does not itself use.
    pub unused: Vec<&'a str>,
    /// The distinct pairs that could name a cell. The first two are always the start cell, counted from 0 and from 1,
    /// so `pairs[2..]` are the pairs that come from the program.
    pub pairs: Vec<[&'a str; 2]>,
    /// Every occurrence of a pair in the program, unfiltered and with repeats.
    all_pairs: Vec<[&'a str; 2]>,
    /// The game loop, which is taken to be the loop with the most syntax nodes.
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
        // A pair can be reused elsewhere only if each half is short, starts with a name and shows no side effect.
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
        let unused = distinct(readers.flat_map(only_written_in).chain(never_used));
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

    /// Iterates over `items`, but stops early once the budget is spent. The proposers wrap their long loops in it.
    pub fn within_budget<I: IntoIterator>(
        &self,
        items: I,
    ) -> impl Iterator<Item = I::Item> + use<I> {
        let budget = self.budget;
        items.into_iter().take_while(move |_| !budget.is_spent())
    }

    /// The variables that are *in sight* at the byte `offset`, which means that code there can use them. `near` is a
    /// node at that place.
    pub fn in_sight(&self, offset: usize, near: Node<'a>) -> impl Iterator<Item = &Variable<'a>> {
        self.variables
            .iter()
            .filter(move |variable| variable.is_visible(offset, near))
    }

    /// The innermost variable that `name` refers to.
    pub fn variable(&self, name: Node<'a>) -> Option<&Variable<'a>> {
        self.in_sight(name.span().start, name)
            .filter(|variable| variable.name == name.text())
            .last()
    }

    /// The names of the program's variables that occur in `code`.
    pub fn names_in<'b>(&self, code: &'b str) -> Vec<&'b str> {
        let is_in_word = |c: char| c.is_alphanumeric() || ['_', '.', '"', '\''].contains(&c);
        let words = code
            .split(|c| !is_in_word(c))
            .filter_map(|word| word.split('.').next());
        distinct(words.filter(|word| self.names.contains(word)))
    }

    /// Whether two names are easily confused, as `x` is with `nx` and with its partner `y`.
    pub fn are_similar(&self, one: &str, other: &str) -> bool {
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

    /// Whether the pair `own` occurs only once, as a typo such as `(ny, ny)` would, and the program also has `new`.
    pub fn is_more_usual(&self, new: [&str; 2], own: [Node<'_>; 2]) -> bool {
        let uses = |pair| self.all_pairs.iter().filter(|used| **used == pair).count();
        uses(own.map(Node::text)) == 1 && uses(new) > 0
    }

    /// Whether each name is half of some pair, though not necessarily of the same pair.
    fn are_in_pairs(&self, one: &str, other: &str) -> bool {
        self.partner(one).is_some() && self.partner(other).is_some()
    }

    /// The other halves of the pairs that contain `name`: the columns that go with a row, or the rows with a column.
    pub fn partners(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.pairs[2..]
            .iter()
            .filter_map(move |pair| Some(pair[1 - pair.iter().position(|part| *part == name)?]))
    }

    /// The first of [`Self::partners`].
    pub fn partner(&self, name: &str) -> Option<&'a str> {
        self.partners(name).next()
    }

    /// Pairs built from the unused variables, such as `(a, b)`, `(a - 1, b - 1)` or `(tail.x, tail.y)`, in both orders.
    /// A missing statement often leaves its variables unused.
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
            variables.any(|variable| variable.name == name && variable.type_name == "int")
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

    /// Each expression that is indexed twice, with the values that its cells may hold: those that the program stores in
    /// it or compares with it, plus 0 and 1 or the two booleans.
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
            // Also take values from the grid's initialiser, since an empty cell may hold -1 or a letter.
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
                || self.variables.iter().any(|variable| {
                    variable.name == grid && variable.type_name.starts_with("bool")
                });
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

    /// The collections that the program uses as in `c.method()`, `c[0]`, `c[-1]` or `x in c`.
    pub fn containers(&self) -> Vec<&'a str> {
        let is_container = |name: &&str| {
            let type_name = self
                .variables
                .iter()
                .find(|variable| name.rsplit('.').next() == Some(variable.name))
                .map(|variable| &variable.type_name);
            name.starts_with("self.")
                || type_name.is_some_and(|type_name| type_name == "[]" || type_name.contains('<'))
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
                    node.is(Role::Binary)
                        && node.punctuation().any(|mark| mark.text().ends_with("in"))
                }),
            });
        distinct(holders.map(Node::text).filter(is_container))
    }

    /// Expressions that could be an element of a container, modelled on what the program passes to a method or seeks
    /// with `in`. From `body.append((nr, nc))` it makes `(nr, nc)`, `(r, c)` and so on for every pair.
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
                    .punctuation()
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

/// The variables that the body of the input loop `reader` sets but never uses.
fn only_written_in(reader: Node<'_>) -> Vec<&str> {
    let names: Vec<Node<'_>> = reader
        .child("body")
        .iter()
        .flat_map(|body| body.all(Role::Name))
        .collect();
    let is_set = |name: Node<'_>| is_written(name) || is_binding(name);
    let is_only_written = |name: &&Node<'_>| {
        names
            .iter()
            .all(|&other| other.text() != name.text() || is_set(other))
    };
    names
        .iter()
        .filter(is_only_written)
        .map(|name| name.text())
        .collect()
}

/// The text of `node`, with the pair `old` replaced by `new`.
pub fn with_pair(node: Node<'_>, old: [Node<'_>; 2], new: [&str; 2]) -> String {
    crate::syntax::spliced(
        &node.tree.text,
        node.span(),
        &[old[0].replaced(new[0]), old[1].replaced(new[1])],
    )
}

/// Returns `items` without duplicates, in the order of first appearance.
pub fn distinct<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items
        .into_iter()
        .filter(|item| seen.insert(item.clone()))
        .collect()
}

/// Whether the text of `node` seems to read standard input, or to set it up.
pub fn reads_input(node: Node<'_>) -> bool {
    crate::text::pattern!(r"input\b|stdin|scanf|cin\b|next\w*\(|readLine|sync_with|\.tie")
        .is_match(node.text())
}

/// Whether `node` is given a value: by an assignment, by `++` or `--`, by `cin >>`, or through its address.
pub fn is_written(node: Node<'_>) -> bool {
    let parent = node.parent();
    match parent.punctuation().next().map(Node::text) {
        Some(">>") => reads_input(parent) && node.field() == "right",
        Some("++" | "--") => true,
        Some("&") => parent.kind() == "pointer_expression",
        _ => parent.is(Role::Assignment) && node.field() != "right",
    }
}
