//! A cell as plain code: what IPython would run of it, on the same lines.

use super::markdown::language;
use crate::text::{pattern, without_first_indent};

/// The extension of the cell's language, and its code. `None` if it holds no program.
pub fn code_of(cell: &str, kernel: &'static str) -> Option<(&'static str, String)> {
    let (mut extension, mut code) = (kernel, cell.to_owned());
    if let Some(magic) = pattern!(r"\A\s*%%(\S+)(.*)").captures(cell) {
        code = "\n".repeat(magic[0].matches('\n').count()) + &cell[magic[0].len()..];
        extension = match &magic[1] {
            "time" | "timeit" | "capture" | "prun" => kernel,
            "writefile" | "file" => language(magic[2].trim_end().rsplit('.').next()?, "")?,
            name => language(name, "")?,
        };
    }
    if extension == "py" {
        code = without_first_indent(&code)
            .split('\n')
            .map(without_magic)
            .collect::<Vec<_>>()
            .join("\n");
    }
    Some((extension, code))
}

/// A magic that times code leaves that code. Any other, and a shell's command, does nothing here.
fn without_magic(line: &str) -> String {
    let Some(found) = pattern!(
        r"^(\s*)(\w+ *= *)?(?:(%(?:time|timeit|prun) +(?:-\w *\d* +)*)|%[a-z]{2}|![^=]|[\w.]+\?+$)"
    )
    .captures(line) else {
        return line.into();
    };
    let (indent, target) = (&found[1], found.get(2).map_or("", |target| target.as_str()));
    match found.get(3) {
        Some(timer) => format!("{indent}{target}{}", &line[timer.end()..]),
        None if !target.is_empty() => format!("{indent}{target}None"),
        None if indent.is_empty() => String::new(),
        None => format!("{indent}pass"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn magics_leave_their_code_on_its_lines() {
        let cell =
            "%%time\n  !pip list\n  if a:\n    %cd ..\n  b = %timeit -n 1 f(c\n    % 4\n    != 2)";
        assert_eq!(
            code_of(cell, "py"),
            Some(("py", "\n\nif a:\n  pass\nb = f(c\n  % 4\n  != 2)".into()))
        );
        assert_eq!(
            code_of("%%writefile a.cpp\nint a;", "py"),
            Some(("cpp", "\nint a;".into()))
        );
        assert_eq!(code_of("%%writefile input.txt\n6", "py"), None);
        assert_eq!(code_of("%%bash\nls", "py"), None);
    }
}
