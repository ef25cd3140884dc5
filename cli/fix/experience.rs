//! Remembers what each edit did to one version of the program, since it is likely to do the same to the next.
//! `search` uses this to reorder the edits of each version that it opens.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::baseline::EditOutcome;
use super::edits::SourceEdit;
use crate::syntax::{Splice, Tree};

/// Added to the cost of an edit that did harm. It then comes after the ordinary edits that are still untried.
const AFTER_HARM: i32 = 6;
/// Added to the cost of an edit that helped. It may fix another fault, so it goes before the ordinary untried edits.
const AFTER_HELP: i32 = -8;
/// An edit counts as the same in two versions if this many bytes on each side of it are the same.
const CONTEXT: usize = 24;

/// Maps the fingerprint of each edit that has been tried to the amount that is added to its cost.
#[derive(Default)]
pub struct Experience(HashMap<u64, i32>);

impl Experience {
    /// Records whether `edit` did harm or helped. Only the first such outcome of an edit is kept.
    pub fn note(&mut self, tree: &Tree, edit: &SourceEdit, outcome: &EditOutcome) {
        let change = match outcome {
            EditOutcome::Harms => AFTER_HARM,
            EditOutcome::Helps(improvement) if improvement.broken == 0 => AFTER_HELP,
            _ => return,
        };
        self.0.entry(fingerprint(tree, edit)).or_insert(change);
    }

    /// Sorts `edits` by their costs, adjusted by what each has done before.
    pub fn reorder(&self, tree: &Tree, edits: &mut [SourceEdit]) {
        edits.sort_by_cached_key(|edit| {
            edit.cost + self.0.get(&fingerprint(tree, edit)).unwrap_or(&0)
        });
    }
}

/// Identifies an edit by its new text and the text around it, since an earlier edit may have moved its position.
fn fingerprint(tree: &Tree, edit: &SourceEdit) -> u64 {
    let (mut hasher, bytes) = (DefaultHasher::new(), tree.text.as_bytes());
    for Splice { span, text } in &edit.splices {
        let around = span.start.saturating_sub(CONTEXT)..bytes.len().min(span.end + CONTEXT);
        (text, span.len(), &bytes[around]).hash(&mut hasher);
    }
    hasher.finish()
}
