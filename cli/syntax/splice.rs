//! Changes a text by replacing ranges of it. `fix`, `program::prepare` and `document` describe their changes to a
//! source as splices. Every range refers to the original text, so several splices can be applied at once.

use std::ops::Range;

/// A replacement of the bytes in `span` with `text`. An empty `span` inserts, and an empty `text` deletes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Splice {
    pub span: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            span,
            text: text.into(),
        }
    }

    /// Whether the replaced range is wholly inside `span`.
    pub fn lies_in(&self, span: &Range<usize>) -> bool {
        span.start <= self.span.start && self.span.end <= span.end
    }
}

/// Returns the part `span` of `text` with `splices` applied. A splice is skipped if it is not wholly inside `span`, or
/// if it starts inside an earlier one.
pub fn spliced<'a>(
    text: &str,
    span: Range<usize>,
    splices: impl IntoIterator<Item = &'a Splice>,
) -> String {
    let mut splices: Vec<&Splice> = splices
        .into_iter()
        .filter(|splice| splice.lies_in(&span))
        .collect();
    splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
    let (mut changed, mut done) = (String::new(), span.start);
    for splice in splices {
        if let Some(kept) = text.get(done..splice.span.start) {
            changed = changed + kept + &splice.text;
            done = splice.span.end;
        }
    }
    changed + &text[done..span.end]
}
