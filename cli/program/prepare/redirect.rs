//! Makes a program that opens files such as `input.txt` use the standard streams, which are all that the judge gives
//! it. Each such name in a string literal is replaced by the name of a stand-in. The name and the code around it decide
//! which stream a file stands for. `in_source` tries this when a program fails the probe.

use std::collections::HashMap;

use super::literals::{self, Literal};
use super::{File, PreparedSource, line_of};
use crate::process::{STDERR_STAND_IN, STDIN_STAND_IN, STDOUT_STAND_IN};
use crate::syntax::Splice;
use crate::text::pattern;
use crate::words::{Message, SourceNote};

/// How files are replaced by stand-ins. It is kept so that an edited copy can be treated in the same way.
#[derive(Clone, Copy)]
pub struct Redirection {
    /// Set if the program printed nothing, so that a file that it writes may hold its answer.
    pub is_silent: bool,
}

impl PreparedSource {
    /// Makes `/dev/stdin` and `/dev/stdout` work on any system as they do on the judge's Linux.
    ///
    /// The judge starts a program in `/`, so `./dev/stdin` is right there too.
    pub(super) fn unify_stream_paths(&mut self) {
        let to_stand_in = |literal: Literal<'_>| {
            let stand_in = match literal.content.trim_start_matches(['.', '/']) {
                "dev/stdin" => STDIN_STAND_IN,
                "dev/stdout" => STDOUT_STAND_IN,
                _ => return None,
            };
            let works_as_written = cfg!(target_os = "linux") && literal.content.starts_with('/');
            (!works_as_written).then(|| Splice::new(literal.range, stand_in))
        };
        for file in self.files_mut() {
            let changes: Vec<_> = literals::literals(file).filter_map(to_stand_in).collect();
            file.apply(&changes);
        }
    }

    /// Whether any of the files names a stand-in.
    pub fn has_stand_ins(&self) -> bool {
        self.files().any(|file| {
            [STDIN_STAND_IN, STDOUT_STAND_IN, STDERR_STAND_IN]
                .iter()
                .any(|name| file.text.contains(name))
        })
    }

    /// A copy of this source with stand-ins in place of the files that it uses as standard streams. `None` if it uses
    /// no such file.
    pub fn redirected(&self, redirection: Redirection) -> Option<Self> {
        let mut prepared = Self {
            redirection: Some(redirection),
            ..self.clone()
        };
        let mut notes = Vec::new();
        for file in prepared.files_mut() {
            notes.extend(redirect(file, file.name == self.source.name, redirection));
        }
        prepared.notes.extend(notes.into_iter().map(Message::from));
        let is_changed = prepared.files().ne(self.files());
        is_changed.then_some(prepared)
    }
}

/// Replaces the name of each file that stands for a stream, wherever that name appears. Returns a note on the first use
/// of an input file, and of an output file.
fn redirect(file: &mut File, is_main: bool, redirection: Redirection) -> Vec<SourceNote> {
    let names: Vec<_> = literals::literals(file).filter(names_a_file).collect();
    // A program that also names `/dev/stdin` uses its file only on systems other than Linux, so never on the judge.
    let picks_by_platform = !cfg!(target_os = "linux") && file.text.contains(STDIN_STAND_IN);
    let (mut stand_ins, mut noted, mut notes) = (HashMap::new(), Vec::new(), Vec::new());
    for literal in names.iter().filter(|literal| !is_only_managed(literal)) {
        let Some(stand_in) = stand_in_for(literal, redirection.is_silent) else {
            continue;
        };
        stand_ins.entry(literal.content).or_insert(stand_in);
        if noted.contains(&stand_in) {
            continue;
        }
        noted.push(stand_in);
        let line = is_main.then(|| line_of(&file.text, literal.range.start));
        let name = literal.content.to_owned();
        notes.extend(match (stand_in, line) {
            (STDIN_STAND_IN, _) if picks_by_platform => None,
            (STDIN_STAND_IN, Some(line)) => Some(SourceNote::LineReads(line, name)),
            (STDIN_STAND_IN, None) => Some(SourceNote::ModuleReads(name)),
            (STDOUT_STAND_IN, Some(line)) => Some(SourceNote::LineWrites(line, name)),
            (STDOUT_STAND_IN, None) => Some(SourceNote::ModuleWrites(name)),
            _ => None,
        });
    }
    let mut changes = Vec::new();
    for literal in &names {
        if let Some(&stand_in) = stand_ins.get(literal.content) {
            changes.push(Splice::new(literal.folder.clone(), ""));
            changes.push(Splice::new(literal.range.clone(), stand_in));
        }
    }
    if !changes.is_empty() && file.name.ends_with(".py") {
        // The stand-ins are in the current folder, so `__file__` points there for scripts that look beside it.
        let code = literals::code_only(file);
        let own_path = pattern!(r"\b__file__\b").find_iter(&code);
        changes.extend(own_path.map(|found| Splice::new(found.range(), "('./main.py')")));
    }
    file.apply(&changes);
    notes
}

/// Whether the literal seems to name an ordinary file, going by its extension or by the call that it is passed to.
fn names_a_file(literal: &Literal<'_>) -> bool {
    let opens = pattern!(
        r"(open|File|FileInputStream|FileReader|FileWriter|FileOutputStream|PrintStream|Paths\.get|Path\.of|readFileSync|createReadStream|read_to_string|fstream(\s+\w+)?)\s*[({]\s*r?$"
    );
    let looks_like_data = pattern!(r"(?i)\.(txt|in|inp|input|dat|out)$").is_match(literal.content);
    let is_stream = literal.content.starts_with("/dev/")
        || [STDIN_STAND_IN, STDOUT_STAND_IN].contains(&literal.content);
    let is_first_argument = literal
        .before
        .trim_end_matches([' ', '\t', 'r'])
        .ends_with(['(', '{']);
    !is_stream && (looks_like_data || is_first_argument && opens.is_match(literal.before))
}

/// Whether the code here only tests for, deletes, copies or moves the file, which does not show what the file is for.
fn is_only_managed(literal: &Literal<'_>) -> bool {
    pattern!(
        r"(?i)\b(exists|is_?file|remove(_file)?|unlink|delete(IfExists)?|rm|rename|replace|move|copy(file)?|access|stat)(Sync)?\s*\([^)]*$"
    )
    .is_match(literal.before)
        || pattern!(r"^\s*\)\s*\.(exists|is_?[fF]ile|unlink|delete|rename)").is_match(literal.after)
}

/// The stand-in for the file that `literal` names. `None` for a file that stands for no stream, such as a log, which
/// the program then writes in its scratch folder.
fn stand_in_for(literal: &Literal<'_>, is_silent: bool) -> Option<&'static str> {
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
    let is_written = pattern!(r#"^\s*\)?\s*,\s*(mode\s*=\s*)?["'][wa]"#).is_match(literal.after)
        || pattern!(r"Writer|OutputStream|PrintStream|ofstream|(write|append)File|File::create")
            .is_match(statement_before)
        || pattern!(r"(?i)out(put)?(\.txt)?$").is_match(name);
    if pattern!(r"stderr\s*[=)]|setErr").is_match(&statement) {
        Some(STDERR_STAND_IN)
    } else if pattern!(r"stdout\s*[=)]|setOut").is_match(&statement) {
        Some(STDOUT_STAND_IN)
    } else if is_written {
        (is_output && is_silent).then_some(STDOUT_STAND_IN)
    } else {
        (!is_log || pattern!(r"stdin|setIn|[rR]ead|ifstream").is_match(&statement))
            .then_some(STDIN_STAND_IN)
    }
}
