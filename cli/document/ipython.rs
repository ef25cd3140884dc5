//! Turns a notebook's cell into the plain code that IPython would run, with every line in its original position.
//!
//! IPython's own syntax, called magics here (`%time`, `!ls`, `len?`), is removed or replaced by plain Python.
//! `notebook` calls this for each code cell.

use super::markdown::language;
use crate::syntax::{Grammar, Node, Role, Splice, Tree, is_binding};
use crate::text::{pattern, without_first_indent};

/// Returns the file extension of the cell's language, and its plain code. `kernel` is the extension of the language
/// that applies unless a `%%` magic changes it. Returns `None` if such a magic marks the cell as something other than a
/// program in a supported language.
pub fn language_and_code(cell: &str, kernel: &'static str) -> Option<(&'static str, String)> {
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
        code = without_magics(&without_first_indent(&code));
    }
    Some((extension, code))
}

/// Replaces each magic in `code` by plain Python. Only a line that starts a statement can be a magic, so a line inside
/// brackets or a string, or after a backslash, is left unchanged.
fn without_magics(code: &str) -> String {
    let (mut lines, mut plain) = (code.split('\n'), Vec::new());
    let mut statement = OpenStatement::default();
    while let Some(line) = lines.next() {
        let magic = statement
            .is_closed()
            .then(|| Magic::in_line(line))
            .flatten();
        let Some(Magic {
            replacement,
            keeps_code,
        }) = magic
        else {
            statement.read(line);
            plain.push(line.to_owned());
            continue;
        };
        statement.read(&replacement);
        plain.push(replacement);
        let mut last = line;
        while !keeps_code
            && last.ends_with('\\')
            && let Some(continued) = lines.next()
        {
            last = continued;
            plain.push(String::new());
        }
    }
    plain.join("\n")
}

/// A line in IPython's own syntax: a magic, a shell command or a request for help.
struct Magic {
    /// The line as plain Python.
    replacement: String,
    /// Whether the magic only times some code, which is then kept. Any other magic is replaced by a no-op.
    keeps_code: bool,
}

impl Magic {
    /// Parses `line` as a magic. Returns `None` if it is ordinary Python.
    fn in_line(line: &str) -> Option<Self> {
        let with_sign = pattern!(
            r"^(\s*)([\w.,()\[\] *]+= *)?(?:(%(?:time|timeit|prun) +(?:-\w *\d* +)*)|%[A-Za-z]|![^=])"
        );
        let help_or_bare_command =
            pattern!(r"^(\s*)(?:\?|[\w.*]+\?+ *$|(?:pip|conda|cd|ls) +[A-Za-z/~])");
        let found = with_sign
            .captures(line)
            .or_else(|| help_or_bare_command.captures(line))?;
        let (indent, target) = (&found[1], found.get(2).map_or("", |target| target.as_str()));
        let replacement = match found.get(3) {
            Some(timer) => format!("{indent}{target}{}", &line[timer.end()..]),
            None if !target.is_empty() => format!("{indent}{target}None"),
            None if indent.is_empty() => String::new(),
            None => format!("{indent}pass"),
        };
        Some(Self {
            replacement,
            keeps_code: found.get(3).is_some(),
        })
    }
}

/// Scans Python code line by line, to find out whether a statement continues on the next line.
#[derive(Default)]
struct OpenStatement {
    /// How many brackets are open.
    brackets: usize,
    /// The quotes that will close the current string. `None` outside a string.
    quotes: Option<String>,
    ends_in_backslash: bool,
}

impl OpenStatement {
    fn is_closed(&self) -> bool {
        self.brackets == 0 && self.quotes.is_none() && !self.ends_in_backslash
    }

    fn read(&mut self, line: &str) {
        self.ends_in_backslash = false;
        let mut rest = line;
        while let Some(found) = pattern!(r#"\\.?|"""|'''|["'#()\[\]{}]"#).find(rest) {
            let mut token = found.as_str();
            match (&self.quotes, token) {
                (_, "\\") => self.ends_in_backslash = true,
                (Some(quotes), _) if token.starts_with(quotes) => {
                    token = &token[..quotes.len()];
                    self.quotes = None;
                }
                (Some(_), _) => {}
                (None, "#") => break,
                (None, "(" | "[" | "{") => self.brackets += 1,
                (None, ")" | "]" | "}") => self.brackets = self.brackets.saturating_sub(1),
                (None, _) if token.starts_with('\\') => {}
                (None, _) => self.quotes = Some(token.into()),
            }
            rest = &rest[found.start() + token.len()..];
        }
        // Only triple quotes, or a backslash, carry a string into the next line.
        self.quotes
            .take_if(|quotes| quotes.len() == 1 && !self.ends_in_backslash);
    }
}

/// Replaces IPython's `display` by `print` in all the cells of a notebook, unless one of them has its own `display`.
pub fn print_for_display(cells: Vec<&mut String>) {
    let is_display = |node: &Node<'_>| node.is(Role::Name) && node.text() == "display";
    let parsed: Vec<_> = cells
        .into_iter()
        .filter(|code| code.contains("display"))
        .map(|code| (Tree::parse(Grammar::Python, code.clone()), code))
        .collect();
    let is_own = |name: Node<'_>| {
        is_binding(name)
            && name
                .upwards()
                .all(|above| !above.kind().starts_with("import"))
    };
    if parsed
        .iter()
        .any(|(tree, _)| tree.nodes().filter(is_display).any(is_own))
    {
        return;
    }
    for (tree, code) in parsed {
        let calls = tree
            .nodes()
            .filter(is_display)
            .filter(|name| name.field() == "function");
        let changes: Vec<Splice> = calls.map(|name| name.replaced("print")).collect();
        *code = tree.with(&changes);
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
            language_and_code(cell, "py"),
            Some(("py", "\n\nif a:\n  pass\nb = f(c\n  % 4\n  != 2)".into()))
        );
        assert_eq!(
            language_and_code("%%writefile a.cpp\nint a;", "py"),
            Some(("cpp", "\nint a;".into()))
        );
        assert_eq!(language_and_code("%%writefile input.txt\n6", "py"), None);
        assert_eq!(language_and_code("%%bash\nls", "py"), None);
    }

    #[test]
    fn every_form_of_magic_goes() {
        let cell = "?print\nlen??\na, b = %time f()\n!echo it's \\\n  (long\npip install numpy\nc[0] = !ls\nd = 1";
        assert_eq!(
            without_magics(cell),
            "\n\na, b = f()\n\n\n\nc[0] = None\nd = 1"
        );
    }

    #[test]
    fn python_that_only_looks_like_a_magic_stays() {
        for code in [
            "a = (b\n  %size)",
            "a = b \\\n  %size",
            "a = '''it's (\n%time\n!no\nwhy?\n'''",
            "a = [')', '#',  # ]\n  b\n  %size]",
            "a = ls if b else cd",
            "a = b  # why?",
        ] {
            assert_eq!(without_magics(&format!("{code}\n%cd")), format!("{code}\n"));
        }
    }
}
