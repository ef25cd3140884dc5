//! Notebooks and Markdown posts: the Snake solution among their cells or fenced blocks.

mod choose;
mod markdown;
mod notebook;

use std::path::Path;

pub use notebook::{Place, with_cells};

use crate::text::pattern;

/// The solution in a document, as a source file would hold it.
pub struct Extract {
    pub extension: &'static str,
    /// A post with all its other lines blank, or the chosen cells with a line before each that numbers it.
    pub text: String,
    /// The numbers of the blocks that were chosen, and of the others that look like a solution.
    pub chosen: Vec<usize>,
    pub rivals: Vec<usize>,
    /// The words before the code have this problem's number.
    pub is_named: bool,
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

/// `text` has plain line endings. `Ok(None)` if no code in it looks like a solution.
pub fn extract(path: &Path, text: &str) -> serde_json::Result<Option<Extract>> {
    let blocks = if is_notebook(path) {
        notebook::blocks(text)?
    } else {
        markdown::blocks(text)
    };
    Ok(choose::solution(&blocks).map(|(chosen, rivals)| Extract {
        extension: chosen[0].extension,
        text: if is_notebook(path) {
            notebook::script(&chosen)
        } else {
            markdown::script(text, &chosen)
        },
        chosen: chosen.iter().map(|block| block.number).collect(),
        rivals,
        is_named: chosen
            .iter()
            .any(|block| pattern!(r"(^|\D)3190(\D|$)").is_match(&block.introduction)),
    }))
}
