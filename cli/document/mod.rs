//! Extracts the Snake solutions from a document, which is a Jupyter notebook or a Markdown post.
//!
//! A *block* is a notebook's code cell or a post's code block. A *version* is one solution in the document: there may
//! be several, and each may be spread over several blocks. Reading alone cannot always show which statements a version
//! needs, so each version has one or more *scripts*, the source files that it could be. `program::in_document` runs
//! them to choose one, and `files::recognise` reads them to see whether a document holds a solution.
//!
//! `notebook` (with `ipython`) and `markdown` read the blocks, and `topic` and `naming` say which problem each is
//! about. `outline` summarises their statements, from which `assemble` puts the versions together.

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

/// A notebook's code cell, or a post's code block.
struct Block {
    /// The cell's number in a notebook. In a post, the line on which the block's code starts.
    number: usize,
    /// The file extension of the block's language, such as `py`.
    extension: &'static str,
    /// The block's text as its author wrote it.
    written: String,
    /// The same text as plain code that a compiler accepts, with every line in its original position.
    code: String,
    /// Which problem the block is about, according to the text above it and the file's name.
    topic: Naming,
    /// Whether the block is a cell that IPython runs, and so shows the value of a final expression.
    shows_last_value: bool,
}

/// One solution in a document.
pub struct DocumentVersion {
    /// Identifies the version by its blocks, such as `cells=2,3` or `lines=6-34`.
    pub label: String,
    /// The file extension of the version's language.
    pub extension: &'static str,
    /// Whether the text above the version, or the file's name, names this problem.
    pub is_named: bool,
    /// The source files that the version could be, the likeliest first. The list is never empty.
    pub scripts: Vec<Script>,
}

/// One way to write a version as a source file.
pub struct Script {
    /// The source to run. For a post it has the post's lines, with all but the chosen code blank. For a notebook it has
    /// the chosen cells, each after a comment line that gives its number.
    pub text: String,
    /// The same blocks in the same layout, but as their author wrote them.
    pub written: String,
    /// The number of each block that it uses: a cell's number, or the first line of a post's block.
    pub blocks: Vec<usize>,
    /// Whether the author wrote it as one whole program, so that no failure can be blamed on how it was assembled.
    pub is_as_written: bool,
    /// Whether a `print` was added for the final value, which a notebook would show by itself.
    pub prints_last_value: bool,
    /// Whether calls of IPython's `display` were replaced by `print`.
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

/// Whether the path's extension is that of a notebook or a Markdown post.
pub fn is_document(path: &Path) -> bool {
    has_extension(path, &["ipynb", "md", "markdown", "mdx"])
}

/// Splits a path such as `post.md#lines=6-34` into the document's path and a version's label. Any other path is
/// returned unchanged, with no label.
pub fn split_label(path: &Path) -> (PathBuf, Option<String>) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match pattern!(r"^(.+)#((?:cells|lines)=\d[\d,-]*)$").captures(&name) {
        Some(found) if is_document(found[1].as_ref()) => {
            (path.with_file_name(&found[1]), Some(found[2].into()))
        }
        _ => (path.into(), None),
    }
}

/// Returns the index of the version with this label. If none has it, as when an edit has moved the lines, the version
/// with the nearest numbers is chosen.
pub fn nearest_version(versions: &[DocumentVersion], label: &str) -> usize {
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

/// Returns the name of the language of the document's solution, if snakediff cannot run that language from source.
pub fn foreign_language(path: &Path, text: &str) -> Option<&'static str> {
    if is_notebook(path) {
        notebook::foreign_kernel(text)
    } else {
        markdown::foreign_solution(text)
    }
}

/// Returns the versions in the document `text`, which must have `\n` line endings. The list is empty if no code looks
/// like a solution. Returns an error if a notebook's JSON cannot be read.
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

/// Returns the script of `assembly`. If a notebook would show a value at its end, a second script prints that value.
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
        // The offset is measured from the end, since the code is unchanged from the last statement onwards.
        let start = code.len() - (blocks[block].code.len() - value.span.start);
        code.insert_str(start, "last_value = ");
        scripts.push(script(lay_out(&taken) + "print(last_value)", true));
    }
    scripts
}
