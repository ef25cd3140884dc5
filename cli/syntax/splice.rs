//! A change to a text: a span and its replacement.

use std::ops::Range;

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

    pub fn lies_in(&self, span: &Range<usize>) -> bool {
        span.start <= self.span.start && self.span.end <= span.end
    }
}

/// The part `span` of `text`, changed. A splice that starts inside an earlier one is left out.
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
