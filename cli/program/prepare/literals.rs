//! A source file. Tells its code from comments and string literals.

use std::ops::Range;

use snakediff::internal::interrupt;

use crate::syntax::{Grammar, Role, Tree};
use crate::text::pattern;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub text: String,
}

/// Each comment and literal, and whether it is a literal.
fn comments_and_literals(file: &File) -> Vec<(Range<usize>, bool)> {
    let Some(tree) = file.tree() else {
        // Kotlin, Rust and the rest have no grammar here, and write these as C does.
        let both = pattern!(r#"//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#)
            .find_iter(&file.text);
        return both
            .map(|found| (found.range(), !found.as_str().starts_with('/')))
            .collect();
    };
    let mut outermost: Vec<(Range<usize>, bool)> = Vec::new();
    for node in tree
        .nodes()
        .filter(|node| matches!(node.role(), Role::Comment | Role::Text))
    {
        if outermost
            .last()
            .is_none_or(|(before, _)| before.end <= node.span().start)
        {
            outermost.push((node.span(), node.is(Role::Text)));
        }
    }
    outermost
}

impl File {
    /// Spaces that a web page has put in are read as plain ones, and every offset is kept.
    ///
    /// `None` if its language has no grammar, and after Ctrl-C.
    pub fn tree(&self) -> Option<Tree> {
        let is_odd =
            |c: char| c.is_whitespace() && !c.is_ascii() || matches!(c, '\u{200b}' | '\u{feff}');
        let plain = |c: char| {
            if is_odd(c) {
                " ".repeat(c.len_utf8())
            } else {
                c.into()
            }
        };
        Tree::parse_unless(
            Grammar::of_file(&self.name)?,
            self.text.chars().map(plain).collect(),
            interrupt::raised,
        )
    }
}

/// The text with comments and literals blanked, every offset kept.
pub fn code_only(file: &File) -> String {
    let mut code = file.text.clone();
    for (span, _) in comments_and_literals(file) {
        code.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    code
}

/// A string literal of one line, and the code on either side of it in that line.
pub struct Literal<'a> {
    pub before: &'a str,
    pub content: &'a str,
    pub after: &'a str,
    pub range: Range<usize>,
}

pub fn literals(file: &File) -> impl Iterator<Item = Literal<'_>> {
    comments_and_literals(file)
        .into_iter()
        .filter(|(_, is_literal)| *is_literal)
        .filter_map(|(span, _)| {
            let quote = span.start + file.text[span.clone()].find(['"', '\'', '`'])?;
            let range = quote + 1..span.end - 1;
            Some(Literal {
                before: file.text[..span.start].rsplit('\n').next()?,
                content: file
                    .text
                    .get(range.clone())
                    .filter(|content| !content.contains('\n'))?,
                after: file.text[span.end..].split('\n').next()?,
                range,
            })
        })
}

/// `changes` are in the order of the text.
pub fn replace(text: &mut String, changes: Vec<(Range<usize>, String)>) {
    for (range, new) in changes.into_iter().rev() {
        text.replace_range(range, &new);
    }
}
