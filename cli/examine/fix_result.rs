//! The result of the search for a fix, which `fixing` produces and `output` prints. It also decides which named
//! mistakes a fix disproves.

use std::path::PathBuf;

use snakediff::internal::Fault;

use crate::fix::{EditKind, Patch, StopReason};
use crate::text::pattern;
use crate::words::FixNote;

/// How the search for a fix ended.
pub enum FixResult {
    Found(Fix),
    /// None of the `tried` edits fixed the program. `limit` is what stopped the search, or `None` if no edit was left.
    NotFound {
        tried: u64,
        limit: Option<StopReason>,
    },
    /// The system failed the test of whether it can confine a process, so no edited copy was run.
    CannotConfine,
    /// The search was skipped, for the reason in the note.
    NotSearched(FixNote),
    /// An I/O error ended the search.
    Failed(std::io::Error),
}

/// A change to the user's file. A copy of the file with this change has passed the test in `edited_copy`.
pub struct Fix {
    pub patch: Patch,
    /// How many cases the copy passed.
    pub cases: u64,
    /// How many further cases went unchecked, because the copy printed so much that it was cut off.
    pub unchecked: u64,
    /// Whether the copy, although its answers are right, still has the original's debug prints.
    pub has_extra_output: bool,
    /// The kind of the fix's edit. `None` if the fix has several edits.
    pub kind: Option<EditKind>,
    /// Whether the report gives only the numbers of the lines to change (`--hint`).
    pub is_hint: bool,
    /// Where the fixed copy was saved, or why saving failed. `None` if saving was not tried.
    pub saved: Option<Result<PathBuf, FixNote>>,
}

impl Fix {
    /// Whether this fix shows that the program did not have `fault`, however much it behaved as if it had.
    pub fn rules_out(&self, fault: Fault) -> bool {
        let trims_letters = |sign| {
            let trims = pattern!(r#"strip\(|split\(\)|trim\(|equals\(| %c"#);
            self.patch
                .rows
                .iter()
                .any(|row| row.sign == sign && trims.is_match(&row.text))
        };
        let Some(kind) = self.kind else {
            return false;
        };
        kinds_against(fault).contains(&kind)
            && (kind != EditKind::Trap || trims_letters('+') && !trims_letters('-'))
    }
}

/// The kinds of fix that could show a program not to have `fault`.
pub fn kinds_against(fault: Fault) -> &'static [EditKind] {
    use Fault::*;
    match fault {
        // These faults lie in what is done each second, which neither a larger size nor a set-up statement changes.
        AppleStays | EatenCellFree | EatenCellKeepsApple | TailMovesFirst | TailUnchecked
        | TailByNeighbour(_) | TailFollowsHeading => &[EditKind::Size, EditKind::SetUp],
        // If trimming a turn's letter fixes the program, it misread the letter at every heading, and not just at one.
        OneBadTurn(..) => &[EditKind::Trap],
        _ => &[],
    }
}
