//! Reads the cells of a Jupyter notebook, joins chosen cells into a script, and writes edited cells back.
//!
//! In a script, each cell follows a marker line such as `# %% cell 3`. The markers let `fix::patch` put a fix into the
//! notebook, and let reports give a line's position by its cell.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::markdown::{foreign_language, language};
use super::topic::Topics;
use super::{Block, ipython};
use crate::syntax::{Splice, spliced};
use crate::text::pattern;
use crate::words::{LineNumber, Message};

/// Matches the marker line before each cell of a script, and captures the cell's number. Cells are counted from 1, text
/// cells included.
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
    /// The cell's text as raw JSON, which is either a string or a list of lines.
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

/// Returns the notebook as strict JSON, with every byte offset unchanged. Python may write `NaN` and `Infinity` in a
/// cell's output. JSON has neither, so each becomes a padded `0`.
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

/// Returns the name of the notebook's language, if snakediff cannot run that language from source.
pub(super) fn foreign_kernel(text: &str) -> Option<&'static str> {
    foreign_language(kernel_language(
        &serde_json::from_str(&strict_json(text)).ok()?,
    )?)
}

/// Returns the notebook's code cells in supported languages, or an error if its JSON cannot be read.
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
            kernel.and_then(|kernel| ipython::language_and_code(&written, kernel))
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

/// Joins the chosen cells' code into one script, with a marker line before each cell.
pub(super) fn script(chosen: &[(&Block, String)]) -> String {
    let cell = |(block, code): &(&Block, String)| {
        let comment = if block.extension == "py" { "#" } else { "//" };
        format!("{comment} %% cell {}\n{code}\n", block.number)
    };
    chosen.iter().map(cell).collect()
}

/// Returns `notebook` with each cell that differs between the scripts `before` and `after` replaced by its new code.
/// Every other byte is kept. Returns `None` if the notebook cannot be read, or the scripts do not fit it.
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

/// The position of a line as its author sees it: a line of a file, or a line of a notebook's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourcePlace {
    /// The cell's number. `None` if the source is not a notebook.
    pub cell: Option<usize>,
    /// The line's number, counted from 1 within the cell or the file.
    pub line: usize,
}

impl SourcePlace {
    /// Returns the position of line number `line` of `script`, which may be the text of any prepared source.
    pub fn of(script: &str, line: usize) -> Self {
        // The count continues from the line above, so that a line inserted at the end of a cell belongs to that cell.
        match Self::of_each_line(script).zip(1..line).last() {
            Some((above, at)) => Self {
                line: above.line + line - at,
                ..above
            },
            None => Self { cell: None, line },
        }
    }

    /// Returns the position of each line of `script`. Only a script that starts with a marker is taken for a
    /// notebook's, and each marker is line 0 of its cell.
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

    /// The position as it is written in a report.
    pub fn to_message(self) -> Message {
        self.cell
            .map_or(LineNumber::Plain(self.line), |cell| {
                LineNumber::OfCell(self.line, cell)
            })
            .into()
    }
}
