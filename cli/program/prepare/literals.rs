//! [`File`], a source file in memory, and the means to separate its code from its comments and string literals. It uses
//! the syntax tree where the language has a grammar, and a regular expression otherwise. The rest of `prepare` uses it
//! to find and replace paths.

use std::ops::Range;

use crate::interrupt;
use crate::syntax::{Grammar, Node, Role, Splice, Tree, spliced};
use crate::text::pattern;

/// A file to be written to the build's folder. The extension of its name selects its grammar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub text: String,
}

/// How many bytes of a literal's line are looked at on either side of it. The bound keeps a long line from taking
/// quadratic time.
const CONTEXT: usize = 160;

/// A comment or a literal.
struct Quotation {
    span: Range<usize>,
    is_literal: bool,
    /// See [`Literal::folder`].
    folder: Range<usize>,
}

fn comments_and_literals(file: &File) -> Vec<Quotation> {
    let Some(tree) = file.tree() else {
        // Kotlin, Rust and the rest have no grammar here, but write comments and literals as C does.
        let both = pattern!(r#"//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#)
            .find_iter(&file.text);
        return both
            .map(|found| Quotation {
                span: found.range(),
                is_literal: !found.as_str().starts_with('/'),
                folder: found.start()..found.start(),
            })
            .collect();
    };
    let mut outermost: Vec<Quotation> = Vec::new();
    for node in tree
        .nodes()
        .filter(|node| matches!(node.role(), Role::Comment | Role::Text))
    {
        let start = node.span().start;
        if outermost
            .last()
            .is_none_or(|before| before.span.end <= start)
        {
            outermost.push(Quotation {
                span: node.span(),
                is_literal: node.is(Role::Text),
                folder: start_of_path(node).unwrap_or(start)..start,
            });
        }
    }
    outermost
}

/// The offset at which a path expression starts, if the literal `name` is its last part and code on the same line puts
/// a folder before it, as in `here + "/a.txt"` or `join(here, "a.txt")`.
fn start_of_path(name: Node<'_>) -> Option<usize> {
    let parent = name.parent();
    let start = if parent.is(Role::Binary) {
        let is_appended =
            name.field() == "right" && pattern!(r#"^\w?["'`][/\\]"#).is_match(name.text());
        is_appended.then_some(parent.span().start)?
    } else {
        let is_last_argument =
            parent.is(Role::Sequence) && name.span().end + 1 == parent.span().end;
        let callee = name
            .tree
            .text
            .get(parent.parent().span().start..parent.span().start);
        let joins =
            |callee| pattern!(r"\b(join|resolve|Paths\.get|Path\.of|Path|File)$").is_match(callee);
        (is_last_argument && callee.is_some_and(joins)).then_some(parent.span().start + 1)?
    };
    (name.tree.line_at(start) == name.line()).then_some(start)
}

impl File {
    pub fn apply(&mut self, changes: &[Splice]) {
        self.text = spliced(&self.text, 0..self.text.len(), changes);
    }

    /// Parses the file. Unusual spaces, such as a web page puts in, are read as plain ones, and every offset is kept.
    /// Returns `None` if the language has no grammar, or after Ctrl-C.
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

/// The file's text with its comments and literals replaced by spaces, so that every offset is kept.
pub fn code_only(file: &File) -> String {
    let mut code = file.text.clone();
    for Quotation { span, .. } in comments_and_literals(file) {
        code.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    code
}

/// A string literal of one line, and the text just before and after it on that line.
pub struct Literal<'a> {
    pub before: &'a str,
    pub content: &'a str,
    pub after: &'a str,
    /// The byte range of `content` in the file.
    pub range: Range<usize>,
    /// The byte range of the code that puts a folder before the literal, such as `here, ` in `join(here, "a.txt")`. It
    /// is empty if there is no such code.
    pub folder: Range<usize>,
}

/// The file's string literals, except those that span several lines.
pub fn literals(file: &File) -> impl Iterator<Item = Literal<'_>> {
    let text = &file.text;
    comments_and_literals(file)
        .into_iter()
        .filter(|quotation| quotation.is_literal)
        .filter_map(|Quotation { span, folder, .. }| {
            let quote = span.start + text[span.clone()].find(['"', '\'', '`'])?;
            let range = quote + 1..span.end - 1;
            let first = text.floor_char_boundary(span.start.saturating_sub(CONTEXT));
            let last = text.floor_char_boundary(span.end + CONTEXT);
            Some(Literal {
                before: text[first..span.start].rsplit('\n').next()?,
                content: text
                    .get(range.clone())
                    .filter(|content| !content.contains('\n'))?,
                after: text[span.end..last].split('\n').next()?,
                range,
                folder,
            })
        })
}
