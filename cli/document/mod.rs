//! Notebooks and Markdown posts: the versions of the Snake solution among their cells or fenced blocks.

mod assemble;
mod ipython;
mod markdown;
mod naming;
mod notebook;
mod outline;
mod topic;

use std::path::{Path, PathBuf};

use assemble::{Assembler, Assembly};
pub use naming::{Naming, naming};
pub use notebook::{SourcePlace, with_cells};
use topic::Topics;

use crate::text::pattern;

/// A cell or a fenced block.
struct Block {
    /// A cell's number, or the line of the file on which a block's code starts.
    number: usize,
    /// That of a source file in its language.
    extension: &'static str,
    /// As it is written, and on the same lines as a compiler takes it.
    written: String,
    code: String,
    topic: Naming,
    /// It is a cell that IPython runs.
    shows_last_value: bool,
}

/// One solution in a document.
pub struct DocumentVersion {
    /// Such as `cells=2,3` or `lines=6-34`.
    pub label: String,
    pub extension: &'static str,
    /// The words above it name this problem.
    pub is_named: bool,
    /// The programs that it may be, the likeliest first. There is at least one.
    pub scripts: Vec<Script>,
}

/// A version as a source file would hold it.
pub struct Script {
    /// A post with all its other lines blank, or cells with a line before each that numbers it.
    pub text: String,
    /// The same lines as they are written.
    pub written: String,
    /// The numbers of its blocks.
    pub blocks: Vec<usize>,
    /// Its author wrote it as one whole program, so whatever it does is the author's doing.
    pub is_as_written: bool,
    /// It prints the value that a notebook would show.
    pub prints_last_value: bool,
    /// It calls `print` where its author called IPython's `display`.
    pub prints_for_display: bool,
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| {
        extensions
            .iter()
            .any(|known| own.eq_ignore_ascii_case(known))
    })
}

pub fn is_notebook(path: &Path) -> bool {
    has_extension(path, &["ipynb"])
}

pub fn is_document(path: &Path) -> bool {
    has_extension(path, &["ipynb", "md", "markdown", "mdx"])
}

/// The document and the label of a path such as `post.md#lines=6-34`. Any other path has no label.
pub fn split_label(path: &Path) -> (PathBuf, Option<String>) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match pattern!(r"^(.+)#((?:cells|lines)=\d[\d,-]*)$").captures(&name) {
        Some(found) if is_document(found[1].as_ref()) => {
            (path.with_file_name(&found[1]), Some(found[2].into()))
        }
        _ => (path.into(), None),
    }
}

/// The place of the version with this label or, since an edit moves lines, with the nearest one.
pub fn nearest(versions: &[DocumentVersion], label: &str) -> usize {
    let numbers = |label: &str| -> Vec<i64> {
        pattern!(r"\d+")
            .find_iter(label)
            .filter_map(|number| number.as_str().parse().ok())
            .collect()
    };
    let distance = |version: &DocumentVersion| -> u64 {
        numbers(&version.label)
            .iter()
            .zip(numbers(label))
            .map(|(own, other)| own.abs_diff(other))
            .sum()
    };
    (0..versions.len())
        .min_by_key(|&at| (versions[at].label != label, distance(&versions[at])))
        .unwrap_or(0)
}

/// The language of a document's solution, if that language cannot be run from its source.
pub fn foreign_language(path: &Path, text: &str) -> Option<&'static str> {
    if is_notebook(path) {
        notebook::foreign_kernel(text)
    } else {
        markdown::foreign_solution(text)
    }
}

/// `text` has plain line endings. There are none if no code in it looks like a solution.
pub fn versions(path: &Path, text: &str) -> serde_json::Result<Vec<DocumentVersion>> {
    let topics = Topics::of_file(path);
    let mut blocks = if is_notebook(path) {
        notebook::blocks(text, topics)?
    } else {
        markdown::blocks(text, topics)
    };
    blocks.retain(|block| !block.code.trim().is_empty());
    let assembler = Assembler::new(&blocks);
    let lay_out = |parts: &[(&Block, String)]| {
        if is_notebook(path) {
            notebook::script(parts)
        } else {
            markdown::script(text, parts)
        }
    };
    let version = |assemblies: Vec<Assembly>| {
        let mut own: Vec<&Block> = assembler
            .working_blocks(&assemblies[0])
            .into_iter()
            .map(|at| &blocks[at])
            .collect();
        if own.is_empty() {
            own.push(&blocks[0]);
        }
        let (name, number): (_, fn(&&Block) -> String) = if is_notebook(path) {
            ("cells", |block| block.number.to_string())
        } else {
            ("lines", |block| {
                format!(
                    "{}-{}",
                    block.number,
                    block.number + block.code.lines().count() - 1
                )
            })
        };
        DocumentVersion {
            label: format!(
                "{name}={}",
                own.iter().map(number).collect::<Vec<_>>().join(",")
            ),
            extension: own[0].extension,
            is_named: own.iter().any(|block| block.topic == Naming::ThisProblem),
            scripts: assemblies
                .iter()
                .flat_map(|assembly| scripts(&assembler, &blocks, assembly, lay_out))
                .collect(),
        }
    };
    Ok(assembler.versions().into_iter().map(version).collect())
}

/// The assembly as it is and, where a notebook would show a value at its end, with that printed.
fn scripts(
    assembler: &Assembler<'_>,
    blocks: &[Block],
    assembly: &Assembly,
    lay_out: impl Fn(&[(&Block, String)]) -> String,
) -> Vec<Script> {
    let mut places: Vec<usize> = assembly.iter().map(|&(block, _)| block).collect();
    places.dedup();
    let parts = |code: &dyn Fn(usize) -> String| -> Vec<(&Block, String)> {
        places.iter().map(|&at| (&blocks[at], code(at))).collect()
    };
    let script = |text, prints_last_value| Script {
        text,
        written: lay_out(&parts(&|at| blocks[at].written.clone())),
        blocks: places.iter().map(|&at| blocks[at].number).collect(),
        is_as_written: assembler.is_as_written(assembly),
        prints_last_value,
        prints_for_display: places.iter().any(|&at| {
            blocks[at].written.contains("display(") && !blocks[at].code.contains("display(")
        }),
    };
    let mut taken = parts(&|at| assembler.code(at, assembly));
    let mut scripts = vec![script(lay_out(&taken), false)];
    if let (Some((block, value)), Some((_, code))) =
        (assembler.last_value(assembly), taken.last_mut())
    {
        // Nothing after the last statement has been changed.
        let start = code.len() - (blocks[block].code.len() - value.span.start);
        code.insert_str(start, "last_value = ");
        scripts.push(script(lay_out(&taken) + "print(last_value)", true));
    }
    scripts
}
