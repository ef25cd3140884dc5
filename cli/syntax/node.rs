//! A parsed source. Its nodes lie in one list, each before its descendants.

use std::ops::{ControlFlow, Range};

use regex_lite::Captures;

use super::{Grammar, Role, Splice, spliced};
use crate::text::pattern;

pub struct Tree {
    pub text: String,
    pub grammar: Grammar,
    /// The most nodes above any one.
    pub depth: usize,
    entries: Vec<Entry>,
    line_ends: Vec<usize>,
}

struct Entry {
    kind: String,
    field: String,
    role: Role,
    /// It is no keyword or punctuation.
    is_named: bool,
    span: Range<usize>,
    parent: usize,
    /// The place after its last descendant.
    end: usize,
}

impl Tree {
    /// What does not parse becomes nodes of the kind `ERROR`.
    pub fn parse(grammar: Grammar, text: String) -> Self {
        Self::parse_unless(grammar, text, || false).expect("parsing is not cancelled")
    }

    /// `None` if `is_cancelled` says so on the way.
    pub fn parse_unless(
        grammar: Grammar,
        text: String,
        is_cancelled: fn() -> bool,
    ) -> Option<Self> {
        // At each comment Python's scanner reads ahead over all that follow it, so it is shown them on one line.
        let comments = pattern!(r"(?m)^[ \t]*#.*(\n\s*#.*)+");
        let shown = match grammar {
            Grammar::Python => {
                comments.replace_all(&text, |run: &Captures<'_>| run[0].replace('\n', " "))
            }
            _ => text.as_str().into(),
        };
        let mut parser = tree_sitter::Parser::new();
        parser
            .set_language(&grammar.language())
            .expect("the grammar fits the library");
        let mut progress = |_: &_| {
            if is_cancelled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let options = tree_sitter::ParseOptions::new().progress_callback(&mut progress);
        let parsed = parser.parse_with_options(
            &mut |at, _| shown.as_bytes().get(at..).unwrap_or_default(),
            None,
            Some(options),
        )?;

        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        let mut tree = Self {
            text,
            grammar,
            entries: Vec::new(),
            line_ends,
            depth: 0,
        };
        let (mut cursor, mut parent, mut depth) = (parsed.walk(), 0, 0);
        loop {
            tree.push(
                cursor.node(),
                cursor.field_name().unwrap_or_default(),
                parent,
            );
            if cursor.goto_first_child() {
                (parent, depth) = (tree.entries.len() - 1, depth + 1);
                tree.depth = tree.depth.max(depth);
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return Some(tree);
                }
                tree.entries[parent].end = tree.entries.len();
                (parent, depth) = (tree.entries[parent].parent, depth - 1);
            }
        }
    }

    fn push(&mut self, node: tree_sitter::Node<'_>, field: &str, parent: usize) {
        let above = self.entries.get(parent).map_or("", |entry| &entry.kind);
        let role = if node.is_named() {
            Role::of(self.grammar, node.kind(), above, field)
        } else {
            Role::Other
        };
        // Comments on lines of their own, one under another, become one node.
        if let (Role::Comment, Some(index)) = (role, self.entries.len().checked_sub(1)) {
            let last = Node { tree: self, index };
            if last.is(Role::Comment) && last.entry().parent == parent && last.starts_line() {
                self.entries[index].span.end = node.end_byte();
                return;
            }
        }
        let (kind, field, is_named) = (node.kind().into(), field.into(), node.is_named());
        let end = self.entries.len() + 1;
        self.entries.push(Entry {
            kind,
            field,
            role,
            is_named,
            span: node.byte_range(),
            parent,
            end,
        });
    }

    /// The whole text, changed.
    pub fn with<'a>(&self, splices: impl IntoIterator<Item = &'a Splice>) -> String {
        spliced(&self.text, 0..self.text.len(), splices)
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            tree: self,
            index: 0,
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().descendants()
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = Node<'_>> {
        self.root().all(role)
    }

    /// Counted from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub tree: &'a Tree,
    index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.index]
    }

    /// The grammar's own name for it.
    pub fn kind(self) -> &'a str {
        &self.entry().kind
    }

    /// What it is to its parent, such as `condition`. Often empty.
    pub fn field(self) -> &'a str {
        &self.entry().field
    }

    pub fn role(self) -> Role {
        self.entry().role
    }

    pub fn is(self, role: Role) -> bool {
        self.role() == role
    }

    pub fn span(self) -> Range<usize> {
        self.entry().span.clone()
    }

    pub fn text(self) -> &'a str {
        &self.tree.text[self.span()]
    }

    pub fn line(self) -> usize {
        self.tree.line_at(self.span().start)
    }

    pub fn starts_line(self) -> bool {
        let before = self.tree.text[..self.span().start].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }

    pub fn replaced(self, text: impl Into<String>) -> Splice {
        Splice::new(self.span(), text)
    }

    /// The root is its own parent.
    pub fn parent(self) -> Self {
        Self {
            index: self.entry().parent,
            ..self
        }
    }

    /// Itself, then those above it.
    pub fn upwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| (node.index > 0).then(|| node.parent()))
    }

    pub fn enclosing(self, role: Role) -> Option<Self> {
        self.upwards().find(|node| node.is(role))
    }

    /// Itself included.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().end).map(move |index| Self { index, ..self })
    }

    pub fn all(self, role: Role) -> impl Iterator<Item = Self> {
        self.descendants().filter(move |node| node.is(role))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let at = move |index: usize| (index < self.entry().end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.entry().end))
    }

    /// Its children, without keywords, punctuation and comments.
    pub fn parts(self) -> Vec<Self> {
        self.children()
            .filter(|child| child.entry().is_named && !child.is(Role::Comment))
            .collect()
    }

    /// Its keywords and punctuation.
    pub fn marks(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| !child.entry().is_named)
    }

    pub fn child(self, field: &str) -> Option<Self> {
        self.children().find(|child| child.field() == field)
    }

    /// What stands inside any parentheses.
    pub fn bare(self) -> Self {
        match self.parts()[..] {
            [inner] if self.is(Role::Parentheses) || self.kind() == "subscript_argument_list" => {
                inner.bare()
            }
            _ => self,
        }
    }

    /// The `a` and the `b` of `a[b]`.
    pub fn indexing(self) -> Option<(Self, Self)> {
        match self.parts()[..] {
            [base, index] if self.is(Role::Index) => Some((base, index.bare())),
            _ => None,
        }
    }

    /// The row and the column of `grid[a][b]`, or the first two values of a short sequence.
    pub fn pair(self) -> Option<[Self; 2]> {
        match self.parts()[..] {
            [row, column] | [row, column, _] if self.is(Role::Sequence) => Some([row, column]),
            _ => self
                .indexing()
                .and_then(|(line, column)| Some([line.indexing()?.1, column])),
        }
    }

    /// The `a` and the `b` of `a.b`, or of Java's `a.b()`.
    pub fn access(self) -> Option<(Self, Self)> {
        match self.parts()[..] {
            [object, member, ..]
                if member.is(Role::Member) && matches!(self.role(), Role::Access | Role::Call) =>
            {
                Some((object, member))
            }
            _ => None,
        }
    }

    pub fn is_statement(self) -> bool {
        let in_block = self.index > 0
            && self.parent().is(Role::Block)
            && self.field() != "value"
            && self.kind() != "switch_label";
        let is_code = self.entry().is_named && !matches!(self.role(), Role::Comment | Role::Block);
        is_code && (in_block || self.is_body_without_braces())
    }

    pub fn is_body_without_braces(self) -> bool {
        let is_body = ["body", "consequence", "alternative"].contains(&self.field())
            || self.parent().kind() == "else_clause";
        is_body
            && self.kind().ends_with("_statement")
            && !self.is(Role::Block)
            && !self.parent().is(Role::Block)
    }

    pub fn statement(self) -> Option<Self> {
        self.upwards()
            .find(|node| node.is_statement() || node.is(Role::Declaration))
    }
}
