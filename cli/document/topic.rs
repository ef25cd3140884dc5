//! Tracks which problem each part of a document is about, going by its headings. `notebook` and `markdown` feed it the
//! prose as they read, and ask for the topic at each block.

use std::path::Path;

use super::naming::{Naming, naming};
use crate::text::pattern;

/// The headings that enclose the current position, outermost first, each with its level and what it names. The file's
/// name counts as the outermost heading.
pub struct Topics(Vec<(usize, Naming)>);

impl Topics {
    pub fn of_file(path: &Path) -> Self {
        Self(vec![(
            0,
            naming(&path.file_stem().unwrap_or_default().to_string_lossy()),
        )])
    }

    /// Reads the prose between two blocks of code. A line that mentions 3190 sets the topic until the next heading.
    pub fn read(&mut self, prose: &str) {
        for line in prose.lines() {
            if let Some(found) = pattern!(r"^\s*(#{1,6}) |^title:").captures(line) {
                let level = 1 + found.get(1).map_or(0, |marks| marks.len());
                self.0.retain(|&(above, _)| above < level);
                self.0.push((level, naming(line)));
            } else if pattern!(r"(^|\D)3190(\D|$)").is_match(line) {
                self.0.push((usize::MAX, Naming::ThisProblem));
            }
        }
    }

    /// The topic at the current position, from the innermost heading that names anything.
    pub fn current(&self) -> Naming {
        let mut named = self.0.iter().rev().map(|&(_, naming)| naming);
        named
            .find(|&naming| naming != Naming::Nothing)
            .unwrap_or(Naming::Nothing)
    }
}
