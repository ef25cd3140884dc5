//! The cells of a Jupyter notebook, as one script and back.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::markdown::{foreign_language, language};
use super::topic::Topics;
use super::{Block, ipython};
use crate::syntax::{Splice, spliced};
use crate::text::pattern;
use crate::words::{LineNumber, Message};

/// The line before each cell of a script, with its number. Cells are counted from 1, text cells included.
fn mark() -> &'static regex_lite::Regex {
    pattern!(r"(?m)^(?:#|//) %% cell (\d+)\n")
}

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow)]
    cells: Vec<NotebookCell<'a>>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct NotebookCell<'a> {
    cell_type: String,
    /// A string, or a list of lines.
    #[serde(borrow)]
    source: &'a RawValue,
    #[serde(default)]
    metadata: serde_json::Value,
}

impl NotebookCell<'_> {
    fn text(&self) -> serde_json::Result<String> {
        let json = self.source.get();
        let text = serde_json::from_str::<Vec<String>>(json)
            .map(|lines| lines.concat())
            .or_else(|_| serde_json::from_str(json))?;
        Ok(text.replace("\r\n", "\n"))
    }
}

/// The notebook as strict JSON, with every offset kept. Python writes `NaN` and `Infinity` in a cell's output, which JSON lacks.
fn strict_json(text: &str) -> Cow<'_, str> {
    if serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() {
        return text.into();
    }
    let string_or_not_a_number = pattern!(r#""(?:[^"\\]|\\.)*"|(NaN|Infinity)"#);
    string_or_not_a_number.replace_all(text, |found: &regex_lite::Captures<'_>| {
        match found.get(1) {
            Some(word) => format!("{:1$}", "0", word.len()),
            None => found[0].into(),
        }
    })
}

/// The name of the notebook's language. VS Code writes `plaintext` when it knows none.
fn kernel_language<'a>(notebook: &'a Notebook<'_>) -> Option<&'a str> {
    ["/language_info/name", "/kernelspec/language"]
        .into_iter()
        .filter_map(|place| notebook.metadata.pointer(place)?.as_str())
        .find(|name| !["", "plaintext"].contains(name))
}

/// The notebook's language, if it is one that cannot be run from its source.
pub(super) fn foreign_kernel(text: &str) -> Option<&'static str> {
    foreign_language(kernel_language(
        &serde_json::from_str(&strict_json(text)).ok()?,
    )?)
}

pub(super) fn blocks(text: &str, mut topics: Topics) -> serde_json::Result<Vec<Block>> {
    let text = strict_json(text);
    let notebook: Notebook<'_> = serde_json::from_str(&text)?;
    let kernel = kernel_language(&notebook).map_or(Some("py"), |name| language(name, ""));
    let mut blocks = Vec::new();
    for (cell, number) in notebook.cells.iter().zip(1..) {
        let written = cell.text()?;
        let own_language = cell
            .metadata
            .pointer("/vscode/languageId")
            .and_then(|name| language(name.as_str()?, ""));
        let kernel = own_language.or(kernel);
        if cell.cell_type != "code" {
            topics.read(&written);
        } else if let Some((extension, code)) =
            kernel.and_then(|kernel| ipython::code_of(&written, kernel))
        {
            let shows_last_value =
                extension == "py" && !pattern!(r"\A\s*%%(write)?file").is_match(&written);
            blocks.push(Block {
                number,
                extension,
                written,
                code,
                topic: topics.current(),
                shows_last_value,
            });
        }
    }
    let run_by_ipython = blocks.iter_mut().filter(|block| block.shows_last_value);
    ipython::print_for_display(run_by_ipython.map(|block| &mut block.code).collect());
    Ok(blocks)
}

pub(super) fn script(chosen: &[(&Block, String)]) -> String {
    let cell = |(block, code): &(&Block, String)| {
        let comment = if block.extension == "py" { "#" } else { "//" };
        format!("{comment} %% cell {}\n{code}\n", block.number)
    };
    chosen.iter().map(cell).collect()
}

/// The notebook with the cells that differ between the two scripts replaced. All else stays as it is.
pub fn with_cells(notebook: &str, before: &str, after: &str) -> Option<String> {
    let json = strict_json(notebook);
    let (cells, mut splices) = (
        serde_json::from_str::<Notebook<'_>>(&json).ok()?.cells,
        Vec::new(),
    );
    let numbers = mark()
        .captures_iter(before)
        .map(|found| found[1].parse::<usize>());
    let codes = mark().split(before).zip(mark().split(after)).skip(1);
    for (number, (_, code)) in numbers.zip(codes).filter(|(_, (old, new))| old != new) {
        let code = code.strip_suffix('\n')?;
        let old = cells.get(number.ok()?.checked_sub(1)?)?.source.get();
        let new = match old
            .strip_prefix('[')
            .and_then(|items| items.strip_suffix(']'))
        {
            Some(items) => {
                let (before, after) = (
                    &items[..items.len() - items.trim_start().len()],
                    &items[items.trim_end().len()..],
                );
                let lines: Vec<String> = code
                    .split_inclusive('\n')
                    .map(|line| serde_json::json!(line).to_string())
                    .collect();
                format!("[{before}{}{after}]", lines.join(&format!(",{before}")))
            }
            None => serde_json::json!(code).to_string(),
        };
        let start = old.as_ptr().addr() - json.as_ptr().addr();
        splices.push(Splice::new(start..start + old.len(), new));
    }
    Some(spliced(notebook, 0..notebook.len(), &splices))
}

/// A line as its author finds it: in a notebook, by its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourcePlace {
    pub cell: Option<usize>,
    pub line: usize,
}

impl SourcePlace {
    /// That of `line` in a working copy. Only a notebook's starts with a mark.
    pub fn of(script: &str, line: usize) -> Self {
        // It is counted on from the line above, so a line that is put in at the end of a cell belongs to that cell.
        match Self::of_each_line(script).zip(1..line).last() {
            Some((above, at)) => Self {
                line: above.line + line - at,
                ..above
            },
            None => Self { cell: None, line },
        }
    }

    /// That of each line of a working copy. The mark that starts a cell is its line 0.
    pub fn of_each_line(script: &str) -> impl Iterator<Item = Self> {
        let is_notebook = mark().find(script).is_some_and(|first| first.start() == 0);
        script.split_inclusive('\n').scan(
            Self {
                cell: None,
                line: 0,
            },
            move |place, text| {
                let cell = mark()
                    .captures(text)
                    .filter(|_| is_notebook)
                    .and_then(|mark| mark[1].parse().ok());
                *place = if cell.is_some() {
                    Self { cell, line: 0 }
                } else {
                    Self {
                        line: place.line + 1,
                        ..*place
                    }
                };
                Some(*place)
            },
        )
    }

    pub fn words(self) -> Message {
        self.cell
            .map_or(LineNumber::Plain(self.line), |cell| {
                LineNumber::OfCell(self.line, cell)
            })
            .into()
    }
}
