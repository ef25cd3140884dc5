//! The code blocks of a Markdown post.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::choose::Block;
use crate::text::pattern;

pub fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut introduction, mut open) =
        (Vec::new(), String::new(), None::<(usize, String, String)>);
    for (event, span) in Parser::new(text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let line = text[..span.start].matches('\n').count() + 1;
                open = Some(match kind {
                    CodeBlockKind::Fenced(label) => (line + 1, label.to_lowercase(), String::new()),
                    CodeBlockKind::Indented => (line, String::new(), String::new()),
                });
            }
            (Event::Text(piece), Some((.., code))) => *code += &piece,
            (Event::Text(piece) | Event::Code(piece), None) => {
                introduction = introduction + " " + &piece
            }
            (Event::End(TagEnd::CodeBlock), _) => {
                if let Some((number, label, code)) = open.take()
                    && let Some(extension) = language(&label, &code)
                {
                    blocks.push(Block {
                        number,
                        extension,
                        code,
                        introduction: std::mem::take(&mut introduction),
                    });
                }
            }
            _ => {}
        }
    }
    blocks
}

/// Posts often label a block with the wrong language or with none, so its code decides where it can.
fn language(label: &str, code: &str) -> Option<&'static str> {
    let label = label
        .split(|c: char| !c.is_alphanumeric() && c != '+')
        .next()
        .unwrap_or_default();
    Some(match label {
        "c" => "c",
        _ if pattern!(r#"(?m)^\s*#include\s*[<"]"#).is_match(code) => "cpp",
        "kotlin" | "kt" => "kt",
        "rust" | "rs" => "rs",
        _ if pattern!(r"void\s+main\s*\(\s*String").is_match(code) => "java",
        "java" => "java",
        "cpp" | "c++" | "cc" => "cpp",
        "python" | "python3" | "py" | "pypy" | "pypy3" => "py",
        _ if pattern!(r"(?m)^def \w+\(|\bint\(input\(|sys\.stdin").is_match(code) => "py",
        "javascript" | "js" | "jsx" | "node" | "nodejs" => "js",
        _ if code.contains("require(") => "js",
        _ => return None,
    })
}

/// The code stays on the lines that it has in the post.
pub fn script(text: &str, chosen: &[Block]) -> String {
    let mut lines = vec![""; text.split('\n').count()];
    for block in chosen {
        lines
            .iter_mut()
            .skip(block.number - 1)
            .zip(block.code.lines())
            .for_each(|(line, code)| *line = code);
    }
    lines.join("\n")
}
