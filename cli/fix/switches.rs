//! Merges many edits of a C or C++ program into one source, so that `screen` compiles a whole batch only once.
//!
//! A compiler takes about a second for a program, and little more for one with a thousand extra statements. So the
//! smallest statement or expression around each edit, its *site*, is written a second time with the edit applied. A
//! *switch* on the variable `snakediff_edit` picks at run time which copy runs. If edit 7 changes `t++;` to `t--;`, the
//! site becomes roughly `if (snakediff_edit == 7) { t--; } else { t++; }`.
//!
//! A `#line` directive gives each copy a file name such as `edit7`, so that compiler errors identify their edit.

use std::collections::BTreeMap;
use std::ops::Range;

use super::edits::SourceEdit;
use crate::syntax::{Node, Role, Splice, Tree, spliced};
use crate::text::pattern;

/// The kind of a site, which decides how its switch is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Site {
    /// The empty place between two statements, where an edit inserts another.
    Gap,
    Statement,
    /// The condition of an `if` or a loop.
    Test,
    /// The initial value in a declaration, or one element of it.
    Value,
}

/// The span and kind of the smallest site around `splice`. `None` if there is none, as for the size of a global array.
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
        // A value cannot be switched where it may have to be a compile-time constant: in a `const` declaration, except
        // as an element of a list, and in a global or static declaration in C.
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
    // A gap inside a `case` is not a site, so the site of an insertion there is the whole `switch` statement.
    innermost
        .upwards()
        .find_map(|node| Some((node.span(), kind(node)?)))
}

/// Whether every splice of `edit` has a site, so that the edit can share a build with others.
pub fn is_switchable(tree: &Tree, edit: &SourceEdit, is_cpp: bool) -> bool {
    edit.splices
        .iter()
        .all(|splice| site(tree, splice, is_cpp).is_some())
}

/// Returns the source with each of the numbered `edits` behind a switch. The `instrumentation` applies whichever edit
/// is chosen.
pub fn with_switches<'a>(
    tree: &Tree,
    edits: impl Iterator<Item = (usize, &'a SourceEdit)>,
    instrumentation: &[Splice],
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
    // Shorter sites come first, so the unedited copy of a site can include the finished switches of the sites inside
    // it.
    let mut done: Vec<Splice> = instrumentation.to_vec();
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
                .chain(
                    instrumentation
                        .iter()
                        .filter(|splice| is_inside(splice))
                        .cloned(),
                )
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
                // The inner `1 ? new : old` type-checks each new value against the old one alone, so that one
                // compilation reports every edit of the wrong type.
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

/// The part of `splice` that belongs to the site at `span`, if any. A splice may need clipping because a deletion also
/// covers the white space around its statement.
fn within(splice: &Splice, span: Range<usize>, site: Site) -> Option<Splice> {
    let clipped = splice.span.start.max(span.start)..splice.span.end.min(span.end);
    let belongs = match (site, splice.span.is_empty()) {
        (Site::Gap, _) => splice.span == span,
        (_, true) => span.start < splice.span.start && splice.span.end < span.end,
        (_, false) => !clipped.is_empty(),
    };
    belongs.then(|| Splice::new(clipped, &splice.text))
}

/// The numbers of the `edits` that the compiler's `complaint` names. An error in a macro or a template names its edit
/// only in a note, so notes count too.
///
/// A compiler reports an error in a template only once, so every edit that writes the same text is blamed with it.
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
