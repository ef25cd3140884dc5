//! Applies a fix to the user's own file, and describes the change as a diff. `examine::edited_copy` calls it.
//!
//! The search edits the *working copy*, `PreparedSource::source`. That copy has the same lines as the user's file, but
//! its encoding and line endings are normalised, some text such as an input path may be replaced, and a document's
//! prose is blanked. So the fix is carried over line by line, and every other byte of the user's file is kept.

use similar::{Algorithm, DiffOp, TextDiff, capture_diff_slices};
use snakediff::internal::decode;

use crate::document::{self, SourcePlace};
use crate::program::PreparedSource;
use crate::text::encode_like;
use crate::text::pattern;

/// The user's file with a fix applied, and two descriptions of the change.
pub struct Patch {
    /// The whole fixed file, in its original encoding and with its original line endings.
    pub bytes: Vec<u8>,
    /// The change as the report shows it.
    pub rows: Vec<DiffRow>,
    /// The change as a unified diff.
    pub diff: String,
}

/// One line of a diff in a report.
pub struct DiffRow {
    /// The line's number in the user's file, or in the script made from a notebook's cells. An added line has the
    /// number of the line that it replaces or comes before.
    pub line: usize,
    /// The same position as the user sees it, which for a notebook is a cell and a line in it.
    pub place: SourcePlace,
    /// `-` for a removed line, `+` for an added line, or a space for an unchanged line that is shown as context.
    pub sign: char,
    pub text: String,
}

impl Patch {
    /// Makes the patch for `edited`, which is the working copy with the fix applied. `None` if the fix cannot be
    /// carried over to the user's file.
    pub fn of(prepared: &PreparedSource, edited: &str) -> Option<Self> {
        if !document::is_notebook(&prepared.user_path) {
            return Self::new(
                &prepared.shown_name(),
                &prepared.bytes,
                &prepared.source.text,
                edited,
            );
        }
        let patch = Self::new(
            &prepared.shown_name(),
            prepared.original.as_bytes(),
            &prepared.source.text,
            edited,
        )?;
        let notebook = decode(&prepared.bytes);
        let fixed = document::with_cells(
            &notebook,
            &prepared.original,
            std::str::from_utf8(&patch.bytes).ok()?,
        )?;
        let diff = TextDiff::from_lines(&*notebook, &fixed)
            .unified_diff()
            .header(&prepared.shown_name(), &prepared.shown_name())
            .to_string();
        Some(Self {
            bytes: encode_like(&prepared.bytes, &fixed),
            diff,
            ..patch
        })
    }

    /// Applies to the file `bytes` the change from the working copy `before` to `after`.
    ///
    /// Returns `None` if the change touches text in which the working copy differs from the file, if the two have
    /// different numbers of lines, or if decoding and encoding the file does not give back the same bytes.
    fn new(name: &str, bytes: &[u8], before: &str, after: &str) -> Option<Self> {
        let original = decode(bytes);
        if encode_like(bytes, &original) != bytes {
            return None;
        }
        let endings: Vec<&str> = pattern!(r"\r\n|\r|\n")
            .find_iter(&original)
            .map(|found| found.as_str())
            .collect();
        let own: Vec<&str> = pattern!(r"\r\n|\r|\n").split(&original).collect();
        let [before, after] = [before, after].map(|text| text.split('\n').collect::<Vec<_>>());
        if own.len() != before.len() {
            return None;
        }

        let margin_near = |at: usize| {
            let near = (0..own.len())
                .filter_map(|line| Some((line.abs_diff(at), margin(own[line], before[line])?)));
            near.min_by_key(|&(distance, _)| distance)
                .map_or("", |(_, margin)| margin)
        };
        // Each line of the new file, with the index of the old line whose line ending it takes.
        let mut lines: Vec<(String, usize)> = Vec::new();
        for change in capture_diff_slices(Algorithm::Patience, &before, &after) {
            let old = change.old_range();
            for (offset, new) in change.new_range().enumerate() {
                let at = old.start + offset;
                lines.push(match change {
                    DiffOp::Equal { .. } => (own[at].into(), at),
                    _ if at < old.end
                        && margin(own[at], before[at]).is_none()
                        && !before[at].is_empty() =>
                    {
                        (carried_over(own[at], before[at], after[new])?, at)
                    }
                    // Never overwrite a line that is blanked in the working copy, such as a document's prose.
                    _ if at < old.end
                        && before[at].is_empty()
                        && own[at].contains(char::is_alphanumeric) =>
                    {
                        return None;
                    }
                    _ if at < old.end => (margin_near(at).to_owned() + after[new], at),
                    _ => (
                        margin_near(old.end.saturating_sub(1)).to_owned() + after[new],
                        old.end.saturating_sub(1),
                    ),
                });
            }
        }
        let ending = |at: usize| endings.get(at).or(endings.last()).copied().unwrap_or("\n");
        let last = lines.len().checked_sub(1)?;
        let text: String = lines
            .iter()
            .enumerate()
            .flat_map(|(number, (line, at))| {
                [line.as_str(), if number < last { ending(*at) } else { "" }]
            })
            .collect();

        let fixed: Vec<&str> = lines.iter().map(|(line, _)| line.as_str()).collect();
        let diff = TextDiff::from_lines(&*original, &text)
            .unified_diff()
            .header(name, name)
            .to_string();
        Some(Self {
            bytes: encode_like(bytes, &text),
            rows: rows(&own, &fixed),
            diff,
        })
    }

    /// The numbers of the lines that change, in order.
    pub fn lines(&self) -> Vec<usize> {
        let mut lines: Vec<usize> = self
            .rows
            .iter()
            .filter(|row| row.sign != ' ')
            .map(|row| row.line)
            .collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}

/// The indentation and `>` marks that the user's line `own` has before `code`, as in a Markdown list or quotation.
/// `None` if `code` is blank, or if the two lines differ in any other way.
fn margin<'a>(own: &'a str, code: &str) -> Option<&'a str> {
    let margin = own.strip_suffix(code).filter(|_| !code.trim().is_empty())?;
    margin
        .chars()
        .all(|c| c == '>' || c.is_whitespace())
        .then_some(margin)
}

/// Applies to the user's line `own` the change from `before` to `after`. `None` if the change cannot be located there.
fn carried_over(own: &str, before: &str, after: &str) -> Option<String> {
    let [own, before, after] = [own, before, after].map(|line| line.chars().collect::<Vec<_>>());
    let start = before
        .iter()
        .zip(&after)
        .take_while(|(old, new)| old == new)
        .count();
    let end = before[start..]
        .iter()
        .rev()
        .zip(after[start..].iter().rev())
        .take_while(|(old, new)| old == new)
        .count();
    let kept = match own.len() == before.len() {
        true => (start, end),
        false if own.starts_with(&before[..before.len() - end]) => {
            (start, own.len() - (before.len() - end))
        }
        false => own
            .ends_with(&before[start..])
            .then(|| (own.len() - (before.len() - start), end))?,
    };
    Some(
        own[..kept.0]
            .iter()
            .chain(&after[start..after.len() - end])
            .chain(&own[own.len() - kept.1..])
            .collect(),
    )
}

/// The rows of the diff from `old` to `new`. For context, they include the line above an insertion and the lines that a
/// moved line jumps over.
fn rows(old: &[&str], new: &[&str]) -> Vec<DiffRow> {
    let mut changes = capture_diff_slices(Algorithm::Patience, old, new);
    changes.retain(|change| !matches!(change, DiffOp::Equal { .. }));
    let moves = |from: &DiffOp, to: &DiffOp| {
        let is_put_in = |line: &&str| {
            new[to.new_range()]
                .iter()
                .any(|added| added.trim() == line.trim())
        };
        old[from.old_range()].iter().any(is_put_in)
    };
    let whole = old.join("\n");
    let row = |at: usize, sign, text: &str| DiffRow {
        line: at + 1,
        place: SourcePlace::of(&whole, at + 1),
        sign,
        text: text.into(),
    };
    let (mut rows, mut shown_up_to) = (Vec::new(), 0);
    for (number, change) in changes.iter().enumerate() {
        let (place, (earlier, later)) = (change.old_range(), changes.split_at(number));
        let is_jumped_over = earlier.iter().any(|one| {
            later
                .iter()
                .any(|other| moves(one, other) || moves(other, one))
        });
        let line_above = old[..place.start]
            .iter()
            .rposition(|line| !line.trim().is_empty());
        let first_shown = match line_above {
            _ if is_jumped_over => shown_up_to,
            Some(above) if place.is_empty() => above.max(shown_up_to),
            _ => place.start,
        };
        rows.extend((first_shown..place.start).map(|at| row(at, ' ', old[at])));
        rows.extend(place.clone().map(|at| row(at, '-', old[at])));
        let last_replaced = place.end.max(place.start + 1) - 1;
        let added = new[change.new_range()].iter().zip(place.start..);
        rows.extend(added.map(|(text, at)| row(at.min(last_replaced), '+', text)));
        shown_up_to = place.end;
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moved_line_shows_the_lines_that_it_jumps_over() {
        let shown = |new: &str| {
            let rows = rows(
                &["a", "b", "c", "d", "e", "f"],
                &Vec::from_iter(new.split(' ')),
            );
            rows.iter()
                .map(|row| format!("{}{}", row.sign, row.text))
                .collect::<String>()
        };
        assert_eq!(shown("a c d e b f"), "-b c d e+b");
        assert_eq!(shown("a e b c d f"), " a+e b c d-e");
        assert_eq!(shown("a B c d E f"), "-b+B-e+E");
    }

    #[test]
    fn the_copy_differs_in_the_edit_alone() {
        let own =
            "# 뱀의 머리를 옮긴다\r\nf = open('in.txt'); n = 1\r\nif\u{a0}x > n:\r\n    y = 2";
        let before = "# 뱀의 머리를 옮긴다\nf = open('/dev/stdin'); n = 1\nif x > n:\n    y = 2";
        let after = before.replace('>', ">=").replace("= 1", "= 0") + "\n    z = 3";
        let fixed = own.replace('>', ">=").replace("= 1", "= 0") + "\r\n    z = 3";
        let utf16 = |text: &str| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        };
        let korean = |text: &str| {
            encoding_rs::EUC_KR
                .encode(&text.replace('\u{a0}', " "))
                .0
                .into()
        };
        let plain: fn(&str) -> Vec<u8> = |text| text.into();
        for encode in [
            plain,
            |text| format!("\u{feff}{text}").into(),
            utf16,
            korean,
        ] {
            let patch = Patch::new("a.py", &encode(own), before, &after).unwrap();
            assert_eq!(
                (patch.lines(), patch.bytes),
                (vec![2, 3, 5], encode(&fixed))
            );
        }
        assert!(
            Patch::new(
                "a.py",
                own.as_bytes(),
                before,
                &before.replace("stdin", "null")
            )
            .is_none()
        );
    }
}
