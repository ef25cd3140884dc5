//! Just enough lexing to tell code from comments and string literals.

use std::ops::Range;

use super::File;
use crate::tool::text::pattern;

fn comments_and_literals(file: &File) -> impl Iterator<Item = regex_lite::Match<'_>> {
    let syntax = if file.name.ends_with(".py") {
        pattern!(r#"#.*|(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#)
    } else {
        pattern!(r#"//.*|(?s:/\*.*?\*/)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`"#)
    };
    syntax.find_iter(&file.text)
}

/// The text with comments and literals blanked, every offset kept.
pub fn code_only(file: &File) -> String {
    let mut code = file.text.clone();
    for found in comments_and_literals(file) {
        code.replace_range(found.range(), &" ".repeat(found.len()));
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
    let is_literal = |text: &str| text.starts_with(['"', '\'', '`']) && !text.contains('\n');
    comments_and_literals(file).filter(move |found| is_literal(found.as_str())).map(|found| {
        let range = found.start() + 1..found.end() - 1;
        Literal {
            before: file.text[..found.start()].rsplit('\n').next().unwrap_or_default(),
            content: &file.text[range.clone()],
            after: file.text[found.end()..].split('\n').next().unwrap_or_default(),
            range,
        }
    })
}

/// `changes` are in the order of the text.
pub fn replace(text: &mut String, changes: Vec<(Range<usize>, String)>) {
    for (range, new) in changes.into_iter().rev() {
        text.replace_range(range, &new);
    }
}
