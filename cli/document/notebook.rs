//! The cells of a Jupyter notebook, as one script and back.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::choose::Block;
use crate::syntax::{Splice, spliced};
use crate::words::{Line, Message};

/// Starts the line before each cell of a script. Cells are counted from 1, text cells included.
const MARK: &str = "# %% cell ";

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow)]
    cells: Vec<Cell<'a>>,
}

#[derive(Deserialize)]
struct Cell<'a> {
    cell_type: String,
    /// A string, or a list of lines.
    #[serde(borrow)]
    source: &'a RawValue,
}

impl Cell<'_> {
    fn text(&self) -> serde_json::Result<String> {
        let json = self.source.get();
        let text = serde_json::from_str::<Vec<String>>(json)
            .map(|lines| lines.concat())
            .or_else(|_| serde_json::from_str(json))?;
        Ok(text.replace("\r\n", "\n"))
    }
}

pub(super) fn blocks(text: &str) -> serde_json::Result<Vec<Block>> {
    let (mut blocks, mut introduction) = (Vec::new(), String::new());
    for (cell, number) in serde_json::from_str::<Notebook<'_>>(text)?
        .cells
        .iter()
        .zip(1..)
    {
        match cell.cell_type.as_str() {
            "code" => blocks.push(Block {
                number,
                extension: "py",
                code: cell.text()?,
                introduction: std::mem::take(&mut introduction),
            }),
            _ => introduction += &cell.text()?,
        }
    }
    Ok(blocks)
}

pub(super) fn script(chosen: &[Block]) -> String {
    chosen
        .iter()
        .map(|block| format!("{MARK}{}\n{}\n", block.number, block.code))
        .collect()
}

/// The notebook with the cells that differ between the two scripts replaced. All else stays as it is.
///
/// `None` if such a cell was not taken whole.
pub fn with_cells(notebook: &str, before: &str, after: &str) -> Option<String> {
    let (cells, mut splices) = (
        serde_json::from_str::<Notebook<'_>>(notebook).ok()?.cells,
        Vec::new(),
    );
    for (unedited, numbered) in before
        .split(MARK)
        .zip(after.split(MARK))
        .filter(|(old, new)| old != new)
    {
        let (number, code) = numbered.strip_suffix('\n')?.split_once('\n')?;
        let cell = cells.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        let old = (unedited == format!("{number}\n{}\n", cell.text().ok()?))
            .then(|| cell.source.get())?;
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
        let start = old.as_ptr().addr() - notebook.as_ptr().addr();
        splices.push(Splice::new(start..start + old.len(), new));
    }
    Some(spliced(notebook, 0..notebook.len(), &splices))
}

/// A line as its author finds it: in a notebook, by its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub cell: Option<usize>,
    pub line: usize,
}

impl Place {
    /// That of `line` in a working copy. Only a notebook's starts with a mark.
    pub fn of(script: &str, line: usize) -> Self {
        let above = script
            .lines()
            .zip(1..line)
            .filter(|_| script.starts_with(MARK));
        let mark = above
            .filter_map(|(text, at)| Some((text.strip_prefix(MARK)?.parse().ok()?, at)))
            .last();
        Self {
            cell: mark.map(|(cell, _)| cell),
            line: line - mark.map_or(0, |(_, at)| at),
        }
    }

    pub fn words(self) -> Message {
        self.cell
            .map_or(Line::Plain(self.line), |cell| Line::OfCell(self.line, cell))
            .into()
    }
}
