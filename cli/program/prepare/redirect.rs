//! For programs that name a file where the judge gives a standard stream.

use super::literals::{self, Literal};
use super::{Draft, line_of};
use crate::process::{STDERR_PATH, STDIN_PATH, STDOUT_PATH};
use crate::text::pattern;
use crate::words::{Message, SourceNote};

#[derive(Clone, Copy)]
pub struct Redirection {
    /// The program printed nothing, so its answer may be going to a file.
    pub is_silent: bool,
}

impl Draft {
    /// Points `/dev/stdin` at standard input on any system.
    ///
    /// The judge starts a program in `/`, so `./dev/stdin` is right there too.
    pub(super) fn unify_stream_paths(&mut self) {
        let stream = |literal: Literal<'_>| match literal.content.trim_start_matches(['.', '/']) {
            "dev/stdin" => Some((literal.range, STDIN_PATH.to_owned())),
            "dev/stdout" => Some((literal.range, STDOUT_PATH.to_owned())),
            _ => None,
        };
        for file in self.files_mut() {
            let changes = literals::literals(file).filter_map(stream).collect();
            literals::replace(&mut file.text, changes);
        }
    }

    pub fn opens_streams_by_path(&self) -> bool {
        self.files().any(|file| {
            [STDIN_PATH, STDOUT_PATH, STDERR_PATH]
                .iter()
                .any(|path| file.text.contains(path))
        })
    }

    /// This draft with the standard streams in place of the files that stand for them, if any do.
    pub fn redirected(&self, redirection: Redirection) -> Option<Self> {
        let mut draft = Self {
            redirection: Some(redirection),
            ..self.clone()
        };
        let (mut notes, mut is_changed) = (Vec::new(), false);
        for file in draft.files_mut() {
            // One that names both picks the file only off Linux, and so never on the judge.
            let picks_by_platform = !cfg!(target_os = "linux") && file.text.contains(STDIN_PATH);
            let mut changes = Vec::new();
            for literal in literals::literals(file).filter(names_a_file) {
                let Some(path) = stream_for(&literal, redirection.is_silent) else {
                    continue;
                };
                let line = (file.name == self.source.name)
                    .then(|| line_of(&file.text, literal.range.start));
                let name = literal.content.to_owned();
                notes.extend(match (path, line) {
                    (STDIN_PATH, _) if picks_by_platform => None,
                    (STDIN_PATH, Some(line)) => Some(SourceNote::LineReads(line, name)),
                    (STDIN_PATH, None) => Some(SourceNote::ModuleReads(name)),
                    (STDOUT_PATH, Some(line)) => Some(SourceNote::LineWrites(line, name)),
                    (STDOUT_PATH, None) => Some(SourceNote::ModuleWrites(name)),
                    _ => None,
                });
                changes.push((literal.range, path.to_owned()));
            }
            is_changed |= !changes.is_empty();
            literals::replace(&mut file.text, changes);
            // The script's own folder would otherwise stand before the stream's path.
            file.text = file.text.replace("__dirname", "\"\"");
        }
        draft.notes.extend(notes.into_iter().map(Message::from));
        is_changed.then_some(draft)
    }
}

fn names_a_file(literal: &Literal<'_>) -> bool {
    let opens = pattern!(
        r"(open|File|FileInputStream|FileReader|FileWriter|FileOutputStream|PrintStream|Paths\.get|Path\.of|readFileSync|createReadStream|read_to_string|fstream(\s+\w+)?)\s*[({]\s*r?$"
    );
    let looks_like_data = pattern!(r"(?i)\.(txt|in|inp|input|dat|out)$").is_match(literal.content);
    let is_stream = literal.content.starts_with("/dev/")
        || [STDIN_PATH, STDOUT_PATH].contains(&literal.content);
    !is_stream && (looks_like_data || opens.is_match(literal.before))
}

/// The stream that a file stands for. A log stands for none, and is written in the scratch folder.
fn stream_for(literal: &Literal<'_>, is_silent: bool) -> Option<&'static str> {
    let statement_before = literal.before.rsplit(';').next().unwrap_or_default();
    let statement = format!(
        "{statement_before} {}",
        literal.after.split(';').next().unwrap_or_default()
    );
    let name = literal
        .content
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or_default();
    let is_log = pattern!(r"(?i)log|debug|dbg|err|trace|dump").is_match(name);
    let is_output = pattern!(r"(?i)out|ans|result").is_match(name) && !is_log;
    let is_written = pattern!(r#"^\s*,\s*(mode\s*=\s*)?["'][wa]"#).is_match(literal.after)
        || pattern!(r"Writer|OutputStream|PrintStream|ofstream|(write|append)File|File::create")
            .is_match(statement_before)
        || pattern!(r"(?i)out(put)?(\.txt)?$").is_match(name);
    if pattern!(r"stderr\s*[=)]|setErr").is_match(&statement) {
        Some(STDERR_PATH)
    } else if pattern!(r"stdout\s*[=)]|setOut").is_match(&statement) {
        Some(STDOUT_PATH)
    } else if is_written {
        (is_output && is_silent).then_some(STDOUT_PATH)
    } else {
        (!is_log || pattern!(r"stdin|setIn|[rR]ead|ifstream").is_match(&statement))
            .then_some(STDIN_PATH)
    }
}
