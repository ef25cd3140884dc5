//! What comes of the search for a fix.

use std::path::PathBuf;

use snakediff::internal::Fault;

use crate::fix::{EditKind, Patch, StopReason};
use crate::text::pattern;
use crate::words::FixNote;

pub enum FixResult {
    Found(Fix),
    NotFound {
        tried: u64,
        limit: Option<StopReason>,
    },
    /// The probe of the confinement failed, so no edited copy was run.
    CannotConfine,
    NotSearched(FixNote),
    Failed(std::io::Error),
}

/// An edit of the user's file, whose copy has passed the test.
pub struct Fix {
    pub patch: Patch,
    /// How many cases it passed.
    pub cases: u64,
    /// How many more it was cut off in, for printing so much.
    pub unchecked: u64,
    /// Its answers are right, but the debug prints are still there.
    pub has_extra_output: bool,
    /// That of its edit, if it has just one.
    pub kind: Option<EditKind>,
    /// Only its lines are told.
    pub is_hint: bool,
    /// Where the copy is, or why it could not be saved.
    pub saved: Option<Result<PathBuf, FixNote>>,
}

impl Fix {
    /// Whether a program that this has fixed cannot have had `fault`, however much it behaved like one.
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
        // Neither a larger size nor a statement before the game changes what is done in each second.
        AppleStays | EatenCellFree | EatenCellKeepsApple | TailMovesFirst | TailUnchecked
        | TailByNeighbour(_) | TailFollowsHeading => &[EditKind::Size, EditKind::SetUp],
        // A letter that was not recognised was not so for one heading alone.
        OneBadTurn(..) => &[EditKind::Trap],
        _ => &[],
    }
}
