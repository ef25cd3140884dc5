//! What can be told from the text of a program's lines, in any of the languages.

use std::ops::RangeInclusive;

use super::recording::shown;
use crate::tool::text::pattern;

/// Whether `code` has the variable's name, or the name of a field on the way to it.
pub fn mentions(code: &str, name: &str) -> bool {
    let is_apart = |c: char| !c.is_alphanumeric() && c != '_';
    let mut parts =
        shown(name).split(is_apart).filter(|part| part.starts_with(|c: char| !c.is_ascii_digit()));
    parts.any(|part| code.split(is_apart).any(|word| word == part))
}

pub fn text_of(source: &str, line: u32) -> &str {
    source.lines().nth(line as usize - 1).unwrap_or_default().trim()
}

pub fn is_loop_header(code: &str) -> bool {
    pattern!(r"^\W*(\w+\s*:\s*)?(for|while)\b").is_match(code)
}

pub fn is_test(code: &str) -> bool {
    pattern!(r"^\W*(else\s+)?(el)?if\b").is_match(code)
}

pub fn is_exit(code: &str) -> bool {
    pattern!(r"\b(break|return|exit|quit|goto)\b").is_match(code)
}

/// `None` for a line without code. A tab goes on to the next multiple of four.
pub fn indent(source: &str, line: u32) -> Option<usize> {
    let text = source.lines().nth(line as usize - 1)?;
    let blanks = text.chars().take_while(|c| c.is_whitespace());
    let width = blanks.fold(0, |width, blank| if blank == '\t' { width / 4 * 4 + 4 } else { width + 1 });
    (!pattern!(r"^\s*($|#|//|/\*|\{\s*$)").is_match(text)).then_some(width)
}

/// The lines of each loop around `line`, header included, from the inside out.
///
/// It goes by indentation, and leaves out a loop whose braces do not agree with that.
pub fn loops_around(source: &str, line: u32) -> impl Iterator<Item = RangeInclusive<u32>> {
    let headers = (1..=line).rev().filter(|&above| is_loop_header(text_of(source, above)));
    headers.filter_map(|header| loop_from(source, header)).filter(move |lines| lines.contains(&line))
}

fn loop_from(source: &str, header: u32) -> Option<RangeInclusive<u32>> {
    let level = indent(source, header)?;
    let below = header + 1..=source.lines().count() as u32;
    let last = below
        .take_while(|&next| indent(source, next).is_none_or(|inner| inner > level))
        .last()
        .unwrap_or(header);
    let has_braces =
        pattern!(r"\{\s*(//.*)?$").is_match(text_of(source, header)) || text_of(source, header + 1) == "{";
    let is_closed = text_of(source, last + 1).starts_with('}') && indent(source, last + 1) == Some(level);
    (!has_braces || is_closed).then_some(header..=last)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loops(source: &str, line: u32) -> Vec<(u32, u32)> {
        loops_around(source, line).map(RangeInclusive::into_inner).collect()
    }

    #[test]
    fn a_loop_reaches_as_far_as_its_indentation() {
        let source = "int main() {\n\twhile (1)\n\t{\n        if (a) {\n// why\n\t\t\tbreak;\n\t\t}\n\t}\n\treturn 0;\n}";
        assert_eq!([loops(source, 6), loops(source, 9)], [vec![(2, 7)], vec![]]);
        let source = "for a in b:\n  while c:\n    pass\nif c:\n  exit()";
        assert_eq!([loops(source, 3), loops(source, 5)], [vec![(2, 3), (1, 3)], vec![]]);
    }

    #[test]
    fn a_loop_with_a_stray_indentation_is_not_trusted() {
        assert_eq!(loops("  while (1) {\n    move();\nputs(\"here\");\n    break;\n  }", 2), []);
    }
}
