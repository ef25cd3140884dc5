//! What the syntax tree says of a watched program. Comments and layout play no part.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::tool::document::Place;
use crate::tool::syntax::{Grammar, Node, Role, Tree, is_binding};
use crate::tool::text::pattern;

pub struct Code {
    tree: Tree,
    /// Kotlin is read with Java's grammar, which finds its names but not its statements.
    has_statements: bool,
    /// Where each name first stands.
    names: HashMap<String, usize>,
    /// The variables that stand side by side anywhere, as in `(y, x)`, and those that do so in `grid[y][x]`.
    pairs: Vec<[String; 2]>,
    indices: Vec<[String; 2]>,
}

/// The names on the way to a recorded variable, such as `snake` and `row` for `play:snake[0].row`.
fn path(variable: &str) -> impl Iterator<Item = &str> {
    pattern!(r"[^\d\[\].-][^\[.]*").find_iter(unscoped(variable)).map(|found| found.as_str())
}

fn unscoped(variable: &str) -> &str {
    variable.rsplit(':').next().unwrap_or(variable)
}

fn is_name(node: &Node<'_>) -> bool {
    node.kind().ends_with("identifier")
        || node.kind().starts_with("shorthand_property")
        || node.kind() == "this"
}

impl Code {
    pub fn new(file: &str, text: String) -> Self {
        let grammar = Grammar::of_file(file);
        let (tree, mut names) = (Tree::parse(grammar.unwrap_or(Grammar::Java), text), HashMap::new());
        for name in tree.nodes().filter(is_name) {
            names.entry(name.text().to_owned()).or_insert(name.span().start);
        }
        let variable = |node: Node<'_>| {
            Some(node.access().map_or(node, |(_, member)| member))
                .filter(is_name)
                .map(|name| name.text().to_owned())
        };
        let named =
            |node: Node<'_>| node.pair().and_then(|[one, other]| Some([variable(one)?, variable(other)?]));
        let (pairs, indices) =
            (tree.nodes().filter_map(named).collect(), tree.all(Role::Index).filter_map(named).collect());
        Self { tree, has_statements: grammar.is_some(), names, pairs, indices }
    }

    pub fn line(&self, number: u32) -> &str {
        self.tree.text.lines().nth(number as usize - 1).unwrap_or_default()
    }

    pub fn place(&self, line: u32) -> Place {
        Place::of(&self.tree.text, line as usize)
    }

    /// An order of variables that their spelling does not change.
    pub fn first_uses(&self, variable: &str) -> Vec<Option<usize>> {
        path(variable).map(|name| self.names.get(name).copied()).collect()
    }

    /// Whether the two never stand side by side, though one of them has a partner as the index of a grid.
    pub fn are_of_different_pairs(&self, variables: [&str; 2]) -> bool {
        let [one, other] = variables.map(|variable| path(variable).last().unwrap_or_default());
        let has = |pair: &[String; 2], name: &str| pair.iter().any(|own| own == name);
        self.indices.iter().any(|pair| has(pair, one) || has(pair, other))
            && !self.pairs.iter().any(|pair| has(pair, one) && has(pair, other))
    }

    /// What the source calls the variable, or the list that it is an item of.
    pub fn name_of(&self, variable: &str) -> Option<String> {
        let name = unscoped(variable).split('[').next()?;
        let name = name.strip_prefix("this.").filter(|_| !self.names.contains_key("this")).unwrap_or(name);
        path(name).all(|part| self.names.contains_key(part)).then(|| name.into())
    }

    fn uses(&self, variable: &str) -> impl Iterator<Item = Node<'_>> {
        let name = path(variable.split('[').next().unwrap_or_default()).last();
        self.tree.nodes().filter(move |node| is_name(node) && Some(node.text()) == name)
    }

    pub fn is_on_line(&self, variable: &str, line: u32) -> bool {
        self.uses(variable).any(|name| name.line() == line as usize)
    }

    /// Whether the program does more with the variable than store things in it.
    pub fn reads(&self, variable: &str) -> bool {
        self.uses(variable).filter(|name| !is_binding(*name)).any(|name| {
            let is_looked_into = |node: &Node<'_>| {
                node.is(Role::Member) || node.parent().indexing().is_some_and(|(base, _)| base == *node)
            };
            let whole = name.upwards().find(|node| !is_looked_into(node)).unwrap_or(name);
            let is_assigned = whole.parent().is(Role::Assignment) && whole.field() == "left";
            // A call such as `body.append(head)`, whose result is not used.
            let call = whole
                .upwards()
                .take(3)
                .find(|node| node.is(Role::Call) && node.span().start == whole.span().start);
            !is_assigned
                && !call
                    .is_some_and(|call| call.is_statement() || call.parent().kind() == "expression_statement")
        })
    }

    /// The lines of the outermost loop round `line`.
    pub fn loop_around(&self, line: u32) -> Option<RangeInclusive<u32>> {
        let lines = |node: Node<'_>| node.line() as u32..=self.tree.line_at(node.span().end - 1) as u32;
        self.tree.all(Role::Loop).map(lines).find(|lines| self.has_statements && lines.contains(&line))
    }

    /// A debugger also stops on a line that only closes a block.
    pub fn has_code_on(&self, line: u32) -> bool {
        self.tree.nodes().any(|node| (is_name(&node) || node.is_statement()) && node.line() == line as usize)
    }
}
