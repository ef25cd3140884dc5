//! Many edits of a C or C++ program in one source, each behind a switch.
//!
//! A compiler takes a second for a program, and little more for one with a thousand extra
//! statements. So the smallest statement or value round each edit is written once more, edited,
//! and the number `snakediff_edit` picks what runs.

use std::collections::BTreeMap;
use std::ops::Range;

use super::edits::SourceEdit;
use crate::syntax::{Node, Role, Splice, Tree, spliced};
use crate::text::pattern;

/// A part of the source that can be chosen at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Site {
    /// The empty place between two statements.
    Gap,
    Statement,
    Test,
    Value,
}

/// `None` if there is no such part round the splice, as in the size of a global array.
fn site(tree: &Tree, splice: &Splice, is_cpp: bool) -> Option<(Range<usize>, Site)> {
    let old = &tree.text[splice.span.clone()];
    let start = splice.span.start + old.len() - old.trim_start().len();
    let span = start..start + old.trim().len();
    let holds = |node: &Node<'_>| match span.is_empty() {
        true => node.span().start < start && start < node.span().end,
        false => node.span().start <= span.start && span.end <= node.span().end,
    };
    let innermost = tree.nodes().filter(holds).last()?;
    if span.is_empty()
        && innermost.kind() == "compound_statement"
        && innermost.parent().kind() != "switch_statement"
    {
        return Some((span, Site::Gap));
    }
    let kind = |node: Node<'_>| {
        let declaration = node
            .enclosing(Role::Declaration)
            .filter(|found| found.all(Role::Block).next().is_none());
        // C wants constants for what is global, and either language for what is `const`.
        let may_vary = declaration.is_some_and(|found| {
            let is_plain_constant =
                found.text().contains("const") && !node.parent().is(Role::Sequence);
            !is_plain_constant
                && (is_cpp
                    || found.enclosing(Role::Block).is_some()
                        && !found.text().starts_with("static"))
        });
        let is_initial = ["value", "default_value"].contains(&node.field())
            || node.parent().kind() == "initializer_list";
        match node.kind() {
            "compound_statement" => {
                (node.parent().kind() != "switch_statement").then_some(Site::Statement)
            }
            "labeled_statement" | "initializer_list" | "argument_list" | "string_literal" => None,
            _ if node.is_statement() => node
                .kind()
                .ends_with("_statement")
                .then_some(Site::Statement),
            _ if node.field() == "condition" && node.parent().kind() == "for_statement" => {
                Some(Site::Test)
            }
            _ if node.parent().field() == "condition"
                && node.parent().is(Role::Parentheses)
                && node.parent().parent().kind() != "switch_statement" =>
            {
                (node.parent().bare() == node.bare()).then_some(Site::Test)
            }
            _ => (is_initial && may_vary).then_some(Site::Value),
        }
    };
    // A gap in a `case` has no place of its own, so the whole `switch` is taken.
    innermost
        .upwards()
        .find_map(|node| Some((node.span(), kind(node)?)))
}

pub fn is_switchable(tree: &Tree, edit: &SourceEdit, is_cpp: bool) -> bool {
    edit.splices
        .iter()
        .all(|splice| site(tree, splice, is_cpp).is_some())
}

/// The source with each of the numbered edits switched in, and the `fixed` splices made in any case.
pub fn with_switches<'a>(
    tree: &Tree,
    edits: impl Iterator<Item = (usize, &'a SourceEdit)>,
    fixed: &[Splice],
    is_cpp: bool,
) -> String {
    let mut sites: BTreeMap<(usize, usize, usize, Site), BTreeMap<usize, &SourceEdit>> =
        BTreeMap::new();
    for (number, edit) in edits {
        for (span, site) in edit
            .splices
            .iter()
            .filter_map(|splice| site(tree, splice, is_cpp))
        {
            sites
                .entry((span.len(), span.start, span.end, site))
                .or_default()
                .insert(number, edit);
        }
    }
    // Shorter sites come first, so each takes in those that lie inside it.
    let mut done: Vec<Splice> = fixed.to_vec();
    for ((_, start, end, site), edits) in sites {
        let is_inside = |splice: &Splice| {
            splice.lies_in(&(start..end))
                && (!splice.span.is_empty() || start < splice.span.start && splice.span.end < end)
        };
        let inner: Vec<Splice> = done.extract_if(.., |splice| is_inside(splice)).collect();
        let mut text = String::new();
        for (number, edit) in edits {
            let own = edit
                .splices
                .iter()
                .filter_map(|splice| within(splice, start..end, site));
            let splices: Vec<Splice> = own
                .chain(fixed.iter().filter(|splice| is_inside(splice)).cloned())
                .collect();
            let (edited, old) = (
                spliced(&tree.text, start..end, &splices) + "\n",
                &tree.text[start..end],
            );
            text += &format!("\n#line 1 \"edit{number}\"\n");
            text += &match site {
                Site::Gap | Site::Statement => {
                    format!("if (snakediff_edit == {number}) {{{edited}}} else ")
                }
                Site::Test => format!("snakediff_edit == {number} ? !!({edited}) : "),
                // Each new value is type-checked against the old one alone, so that one build names every edit of the wrong type.
                Site::Value => {
                    format!("snakediff_edit == {number} ? (1 ? ({edited}) : ({old})) : ")
                }
            };
        }
        let unedited = format!(
            "\n#line 1 \"unedited\"\n{}\n",
            spliced(&tree.text, start..end, &inner)
        );
        let whole = match site {
            Site::Gap | Site::Statement => format!("\n{{ {text}{{{unedited}}} }}\n"),
            Site::Test => format!("({text}!!({unedited}))"),
            Site::Value => format!("({text}({unedited}))"),
        };
        done.push(Splice::new(start..end, whole));
    }
    spliced(&tree.text, 0..tree.text.len(), &done)
}

/// The part of a splice that lies in a site. A removal also takes the white space round its statement.
fn within(splice: &Splice, span: Range<usize>, site: Site) -> Option<Splice> {
    let clipped = splice.span.start.max(span.start)..splice.span.end.min(span.end);
    let belongs = match (site, splice.span.is_empty()) {
        (Site::Gap, _) => splice.span == span,
        (_, true) => span.start < splice.span.start && splice.span.end < span.end,
        (_, false) => !clipped.is_empty(),
    };
    belongs.then(|| Splice::new(clipped, &splice.text))
}

/// The numbers of the `edits` that a compiler complains of. An error in a macro or a template names its edit in a note.
///
/// An error in a template is told only once, so all edits that write the same are blamed with the first.
pub fn blamed(complaint: &str, edits: &[SourceEdit]) -> Vec<usize> {
    let written = |number: usize| {
        edits[number]
            .splices
            .iter()
            .map(|splice| splice.text.trim())
    };
    let mut blamed = Vec::new();
    for found in pattern!(r"(?m)^edit(\d+):\d(.*(?:required from here|requested here))?")
        .captures_iter(complaint)
    {
        let Some(named) = found[1].parse().ok().filter(|&number| number < edits.len()) else {
            continue;
        };
        match found.get(2) {
            Some(_) => {
                blamed.extend((0..edits.len()).filter(|&other| written(other).eq(written(named))))
            }
            None => blamed.push(named),
        }
    }
    blamed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_in_a_macro_or_a_template_is_blamed_on_its_edit() {
        let edits = ["a", "a", "b", "c", "d", "\n  b"].map(|text| SourceEdit {
            splices: vec![Splice::new(0..0, text)],
            ..SourceEdit::none()
        });
        let complaint = "main.cpp:6:15: error: lvalue required\nedit1:1:3: note: in expansion of macro 'MAX'\n\
                         edit2:1:8:   required from here\nedit3: In function 'main':\nedit4:1:1: error: no member";
        assert_eq!(blamed(complaint, &edits), [1, 2, 5, 4]);
    }
}
