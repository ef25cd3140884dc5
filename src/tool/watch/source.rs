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

/// The lines of the innermost loop around `line`, its header first, going by their indentation.
pub fn loop_around(source: &str, line: u32) -> Option<RangeInclusive<u32>> {
    let mut level = indent(source, line)?;
    let header = (1..line).rev().find(|&above| {
        let Some(outer) = indent(source, above).filter(|&outer| outer < level) else { return false };
        level = outer;
        is_loop_header(text_of(source, above))
    })?;
    let below = line..=source.lines().count() as u32;
    Some(header..=below.take_while(|&next| indent(source, next).is_none_or(|inner| inner > level)).last()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_reaches_as_far_as_its_indentation() {
        let source = "int main() {\n\twhile (1)\n\t{\n        if (a) {\n// why\n\t\t\tbreak;\n\t\t}\n\t}\n\treturn 0;\n}";
        assert_eq!([6, 9].map(|line| loop_around(source, line)), [Some(2..=7), None]);
        let source = "for a in b:\n  pass\nif c:\n  exit()";
        assert_eq!([2, 4].map(|line| loop_around(source, line)), [Some(1..=2), None]);
    }
}
