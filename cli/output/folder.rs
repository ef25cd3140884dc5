//! The terminal output of `test` for a folder or several files. It has each solution's report, then the notes that they
//! share, and last the summary table, so that the table stays on the screen.

use snakediff::internal::{WIDTH, wrap};

use super::{table, terminal};
use crate::examine::Report;
use crate::text::plain;
use crate::words::{LeftOut, Localise, Message, RunNote, TableText};

/// Renders the whole output. Shared notes are taken out of each report while it is rendered and then put back, so
/// `reports` end up unchanged.
pub fn render(reports: &mut [Report], left_out: &[LeftOut]) -> String {
    let notes_of = |report: &Report| report.examination.notes.clone();
    let all_notes: Vec<Vec<Message>> = reports.iter().map(notes_of).collect();
    let no_proof = Message::from(RunNote::NoProof);
    let mut shared = all_notes.first().cloned().unwrap_or_default();
    shared.retain(|note| {
        *note != no_proof
            && all_notes.len() > 1
            && all_notes.iter().all(|notes| notes.contains(note))
    });

    let mut parts = Vec::new();
    for (report, notes) in reports.iter_mut().zip(&all_notes) {
        report
            .examination
            .notes
            .retain(|note| *note != no_proof && !shared.contains(note));
        parts.push(terminal::render(report));
        report.examination.notes.clone_from(notes);
    }
    let has_a_pass = all_notes.iter().any(|notes| notes.contains(&no_proof));
    let notes = (shared
        .into_iter()
        .map(|note| TableText::ForAll(note).localised()))
    .chain(has_a_pass.then(|| no_proof.localised()))
    .chain(left_out.iter().map(Localise::localised));
    let notes: String = notes.map(|note| wrap(&plain(&note), WIDTH, "  ")).collect();
    let gap = if notes.is_empty() { "" } else { "\n" };
    parts.push(notes + gap + &table::render(reports));
    parts.join(&terminal::rule())
}
