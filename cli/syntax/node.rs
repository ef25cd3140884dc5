//! A parsed source ([`Tree`]) and a handle to one of its nodes ([`Node`]), used by every caller of `syntax`. The tree
//! that tree-sitter returns is copied into one list in pre-order, so a node is an index and its descendants are the
//! entries that directly follow it.

use std::ops::{ControlFlow, Range};

use regex_lite::Captures;

use super::{Grammar, Role, Splice, spliced};
use crate::text::pattern;

/// A source text and its syntax tree.
pub struct Tree {
    pub text: String,
    pub grammar: Grammar,
    /// The greatest number of ancestors that any node has.
    pub depth: usize,
    /// The nodes in pre-order, starting with the root.
    entries: Vec<Entry>,
    /// The byte offset of each newline in `text`.
    line_ends: Vec<usize>,
}

/// The stored data of one node.
struct Entry {
    kind: String,
    field: String,
    role: Role,
    /// Whether this is a named node in tree-sitter's sense, and so not a keyword or punctuation.
    is_named: bool,
    span: Range<usize>,
    parent: usize,
    /// The index just past the node's last descendant.
    end: usize,
}

impl Tree {
    /// Parses `text`. This never fails: invalid code becomes nodes of the kind `ERROR`.
    pub fn parse(grammar: Grammar, text: String) -> Self {
        Self::parse_unless(grammar, text, || false).expect("parsing is not cancelled")
    }

    /// Like [`Tree::parse`], but polls `is_cancelled` while it parses, and returns `None` if that returns `true`.
    pub fn parse_unless(
        grammar: Grammar,
        text: String,
        is_cancelled: fn() -> bool,
    ) -> Option<Self> {
        // At each comment, Python's scanner reads ahead over all the comments that follow, which takes quadratic time.
        // So the parser gets each run of comment lines joined into one line, with every offset unchanged.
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

    /// Appends an entry for `node`, whose parent is the entry at index `parent`.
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

    /// Returns the whole text with `splices` applied.
    pub fn with<'a>(&self, splices: impl IntoIterator<Item = &'a Splice>) -> String {
        spliced(&self.text, 0..self.text.len(), splices)
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            tree: self,
            index: 0,
        }
    }

    /// Every node, in pre-order.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().descendants()
    }

    /// Every node that has `role`, in pre-order.
    pub fn all(&self, role: Role) -> impl Iterator<Item = Node<'_>> {
        self.root().all(role)
    }

    /// The number of the line that holds the byte at `offset`, counted from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }
}

/// A handle to one node of a tree. Equality compares only positions, so both nodes must be of the same tree.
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

    /// The grammar's own name for this kind of node, such as `if_statement`.
    pub fn kind(self) -> &'a str {
        &self.entry().kind
    }

    /// The name of the parent's field that holds this node, such as `condition`. Empty if it is in no field.
    pub fn field(self) -> &'a str {
        &self.entry().field
    }

    pub fn role(self) -> Role {
        self.entry().role
    }

    pub fn is(self, role: Role) -> bool {
        self.role() == role
    }

    /// The node's range of bytes in the text.
    pub fn span(self) -> Range<usize> {
        self.entry().span.clone()
    }

    pub fn text(self) -> &'a str {
        &self.tree.text[self.span()]
    }

    /// The number of the line on which the node starts, counted from 1.
    pub fn line(self) -> usize {
        self.tree.line_at(self.span().start)
    }

    /// Whether only indentation comes before the node on its line.
    pub fn starts_line(self) -> bool {
        let before = self.tree.text[..self.span().start].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }

    /// Returns a splice that replaces this node with `text`.
    pub fn replaced(self, text: impl Into<String>) -> Splice {
        Splice::new(self.span(), text)
    }

    /// The node's parent. The root is its own parent.
    pub fn parent(self) -> Self {
        Self {
            index: self.entry().parent,
            ..self
        }
    }

    /// This node, then each of its ancestors up to the root.
    pub fn upwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| (node.index > 0).then(|| node.parent()))
    }

    /// The nearest node that has `role`, among this node and its ancestors.
    pub fn enclosing(self, role: Role) -> Option<Self> {
        self.upwards().find(|node| node.is(role))
    }

    /// This node and all its descendants, in pre-order.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().end).map(move |index| Self { index, ..self })
    }

    /// The nodes that have `role`, among this node and its descendants.
    pub fn all(self, role: Role) -> impl Iterator<Item = Self> {
        self.descendants().filter(move |node| node.is(role))
    }

    /// The node's direct children, including keywords, punctuation and comments.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let at = move |index: usize| (index < self.entry().end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.entry().end))
    }

    /// The node's children, without keywords, punctuation and comments.
    pub fn parts(self) -> Vec<Self> {
        self.children()
            .filter(|child| child.entry().is_named && !child.is(Role::Comment))
            .collect()
    }

    /// The node's children that are keywords or punctuation, which includes operators.
    pub fn punctuation(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| !child.entry().is_named)
    }

    /// The first child in the field named `field`.
    pub fn child(self, field: &str) -> Option<Self> {
        self.children().find(|child| child.field() == field)
    }

    /// The expression inside any parentheses or C++ subscript brackets. Any other node is returned as it is.
    pub fn bare(self) -> Self {
        match self.parts()[..] {
            [inner] if self.is(Role::Parentheses) || self.kind() == "subscript_argument_list" => {
                inner.bare()
            }
            _ => self,
        }
    }

    /// Returns `a` and `b` if this node is `a[b]`.
    pub fn indexing(self) -> Option<(Self, Self)> {
        match self.parts()[..] {
            [base, index] if self.is(Role::Index) => Some((base, index.bare())),
            _ => None,
        }
    }

    /// Returns `a` and `b` if this node is `grid[a][b]`, or a sequence of two or three values that starts with them.
    pub fn pair(self) -> Option<[Self; 2]> {
        match self.parts()[..] {
            [row, column] | [row, column, _] if self.is(Role::Sequence) => Some([row, column]),
            _ => self
                .indexing()
                .and_then(|(line, column)| Some([line.indexing()?.1, column])),
        }
    }

    /// Returns `a` and `b` if this node is `a.b`, or Java's `a.b()`.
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

    /// Whether this node is a statement of a block, or a body without braces. Blocks, comments and `case` labels are
    /// not.
    pub fn is_statement(self) -> bool {
        let in_block = self.index > 0
            && self.parent().is(Role::Block)
            && self.field() != "value"
            && self.kind() != "switch_label";
        let is_code = self.entry().is_named && !matches!(self.role(), Role::Comment | Role::Block);
        is_code && (in_block || self.is_body_without_braces())
    }

    /// Whether this node is a single statement that is the whole body of a loop, an `if` or an `else`, with no braces.
    pub fn is_body_without_braces(self) -> bool {
        let is_body = ["body", "consequence", "alternative"].contains(&self.field())
            || self.parent().kind() == "else_clause";
        is_body
            && self.kind().ends_with("_statement")
            && !self.is(Role::Block)
            && !self.parent().is(Role::Block)
    }

    /// The nearest statement or declaration, among this node and its ancestors.
    pub fn statement(self) -> Option<Self> {
        self.upwards()
            .find(|node| node.is_statement() || node.is(Role::Declaration))
    }
}
