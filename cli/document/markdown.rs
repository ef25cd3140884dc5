//! Reads the code blocks of a Markdown post, and lays out chosen blocks as a script, for `document::versions`. It also
//! works out a block's language from its label (the text after the opening fence), which `notebook` and `ipython`
//! reuse.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::Block;
use super::topic::Topics;
use crate::text::{pattern, without_first_indent};

/// Returns the post's code blocks that are in a supported language.
pub fn blocks(text: &str, mut topics: Topics) -> Vec<Block> {
    let text = plain_markdown(text);
    let lines: Vec<&str> = text.split('\n').collect();
    let (mut blocks, mut read) = (Vec::new(), 0);
    for (number, label, written) in code_blocks(&text) {
        topics.read(&lines.get(read..number - 1).unwrap_or_default().join("\n"));
        read = number - 1 + written.lines().count();
        if let Some(extension) = language(&label, &written) {
            let code = if extension == "py" {
                without_first_indent(&written)
            } else {
                written.clone()
            };
            blocks.push(Block {
                number,
                extension,
                written,
                code,
                topic: topics.current(),
                shows_last_value: false,
            });
        }
    }
    blocks
}

/// Turns Jekyll's `highlight` tags into fences, and removes the HTML lines that would hide a fence below them from the
/// parser. Every line keeps its number.
fn plain_markdown(text: &str) -> String {
    let text = pattern!(r"\{%-? *(end)?raw *-?%\}").replace_all(text, "");
    let text = pattern!(r"\{%-? *(?:highlight +([^\s%]+)[^%\n]*|endhighlight *-?)%\}")
        .replace_all(&text, "```$1");
    pattern!(r"(?m)^([ \t>]*)</?(details|summary|div|p|br|center)\b.*>[ \t]*$")
        .replace_all(&text, "$1")
        .into_owned()
}

/// Returns, for each code block, the line on which its code starts, its label and its code.
fn code_blocks(text: &str) -> Vec<(usize, String, String)> {
    let (mut blocks, mut open) = (Vec::new(), None::<(usize, String, String)>);
    for (event, span) in Parser::new(text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let line = text[..span.start].matches('\n').count() + 1;
                open = Some(match kind {
                    CodeBlockKind::Fenced(label) => (line + 1, label.into_string(), String::new()),
                    CodeBlockKind::Indented => (line, String::new(), String::new()),
                });
            }
            (Event::Text(piece), Some((.., code))) => *code += &piece,
            // A fence that is indented, as inside HTML, is parsed as an indented block. Its contents are parsed again.
            (Event::End(TagEnd::CodeBlock), Some((first, label, code)))
                if label.is_empty() && code.trim_start().starts_with("```") =>
            {
                let inner = code_blocks(&without_first_indent(code));
                blocks.extend(
                    inner
                        .into_iter()
                        .map(|(line, label, code)| (*first + line - 1, label, code)),
                );
                open = None;
            }
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

/// The first word of a block's label, in lower case.
fn label_word(label: &str) -> String {
    let is_in_word = |c: &char| c.is_alphanumeric() || "+#".contains(*c);
    label
        .to_lowercase()
        .chars()
        .take_while(is_in_word)
        .collect()
}

/// Returns the name of the language that `label` stands for, if snakediff cannot run that language from source.
pub fn foreign_language(label: &str) -> Option<&'static str> {
    Some(match label_word(label).as_str() {
        "c#" | "cs" | "csharp" => "C#",
        "swift" => "Swift",
        "go" | "golang" => "Go",
        "ts" | "typescript" => "TypeScript",
        "rb" | "ruby" => "Ruby",
        "php" => "PHP",
        "scala" => "Scala",
        _ => return None,
    })
}

/// Returns the language of the first block that quotes a turn's letter and cannot be run from source.
pub fn foreign_solution(text: &str) -> Option<&'static str> {
    let mut blocks = code_blocks(&plain_markdown(text)).into_iter();
    blocks.find_map(|(_, label, code)| {
        let language = foreign_language(&label).or(is_c_sharp(&code).then_some("C#"));
        language.filter(|_| pattern!(r#"["'][DL]["']"#).is_match(&code))
    })
}

fn is_c_sharp(code: &str) -> bool {
    pattern!(r"(?m)^\s*using System\b").is_match(code)
}

/// Returns the file extension of a block's language, or `None` if the language is unknown or unsupported. Posts often
/// label a block with the wrong language or with none, so the code decides where it can.
pub fn language(label: &str, code: &str) -> Option<&'static str> {
    let label = label_word(label);
    Some(match label.as_str() {
        _ if is_c_sharp(code) => return None,
        "c" => "c",
        _ if pattern!(r#"(?m)^\s*#include\s*[<"]"#).is_match(code) => "cpp",
        "kotlin" | "kt" => "kt",
        "rust" | "rs" => "rs",
        _ if pattern!(r"void\s+main\s*\(\s*String").is_match(code) => "java",
        "java" => "java",
        "cpp" | "cc" | "cxx" => "cpp",
        _ if label.starts_with("c++") => "cpp",
        "python" | "python3" | "py" | "pypy" | "pypy3" => "py",
        _ if pattern!(r"(?m)^def \w+\(.*:\s*(#.*)?$|\bint\(input\(|sys\.stdin").is_match(code) => {
            "py"
        }
        "javascript" | "js" | "jsx" | "node" | "nodejs" => "js",
        _ if code.contains("require(") => "js",
        _ => return None,
    })
}

/// Builds a script in which the chosen code keeps the line numbers that it has in the post. All other lines are blank.
pub fn script(text: &str, chosen: &[(&Block, String)]) -> String {
    let mut lines = vec![""; text.split('\n').count()];
    for (block, code) in chosen {
        lines
            .iter_mut()
            .skip(block.number - 1)
            .zip(code.lines())
            .for_each(|(line, code)| *line = code);
    }
    lines.join("\n")
}
