//! Picks the Snake solutions out of a folder, and records what was left out and why. The `test` command uses this for
//! each folder that it is given.

use std::path::{Path, PathBuf};

use super::recognise::{is_document_with_solution, is_snake_solution};
use super::walk::{files_at, walker};
use crate::document::is_document;
use crate::program::language_of;
use crate::text::pattern;
use crate::words::{Count, LeftOut, Message, system_error};

/// The names of folders that hold third-party or generated code, which a search skips.
const VENDORED: [&str; 8] = [
    "venv",
    "site-packages",
    "vendor",
    "third_party",
    "third-party",
    "bower_components",
    "__pycache__",
    "CMakeFiles",
];
/// The most entries that are visited behind one symbolic link, since a link may lead anywhere.
const MAX_BEHIND_A_LINK: usize = 5_000;

/// The solutions found so far, and a record of the files that were left out.
#[derive(Default)]
pub struct SolutionSelection {
    pub solutions: Vec<PathBuf>,
    /// How many source files were not Snake solutions.
    others: u64,
    /// How many files were copies that snakediff has edited. Edited code runs confined by default, and a test of a
    /// folder would run it unconfined, so these are always left out.
    edited_copies: u64,
    /// A note for each path that cannot be tested as it is: an unreadable one, a solution behind a link, or a solution
    /// in a language that cannot be run from its source.
    unreachable: Vec<LeftOut>,
}

impl SolutionSelection {
    /// Adds the solutions below `folder`, except what git ignores and what is vendored.
    pub fn search(&mut self, folder: &Path) {
        let inside = folder.canonicalize().unwrap_or_default();
        for entry in walk_own_files(folder) {
            match entry {
                Ok(entry) if entry.depth() > 0 && entry.path_is_symlink() => {
                    // A link into the folder, or to a folder above it, is skipped: the walk finds the folder's own
                    // files at their real paths.
                    if entry
                        .path()
                        .canonicalize()
                        .is_ok_and(|real| !real.starts_with(&inside) && !inside.starts_with(&real))
                    {
                        self.note_behind_link(entry.path());
                    }
                }
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                    self.add(entry.into_path())
                }
                Ok(_) => {}
                Err(error) => self
                    .unreachable
                    .push(LeftOut::Unreadable(walk_error(&error))),
            }
        }
    }

    /// Adds every source file below `folder`, whether or not it looks like a solution (`--all`). Edited copies, and
    /// documents without a solution, are still left out.
    pub fn take_all(&mut self, folder: &Path) {
        let is_source =
            |file: &Path| language_of(file).is_some() || is_document_with_solution(file);
        let (copies, others): (Vec<_>, Vec<_>) = files_at(folder, is_source)
            .into_iter()
            .partition(|file| is_edited_copy(file));
        self.edited_copies += copies.len() as u64;
        self.solutions.extend(others);
    }

    fn add(&mut self, file: PathBuf) {
        match (language_of(&file), advice(&file)) {
            (language, _)
                if (language.is_some() || is_document(&file)) && is_edited_copy(&file) =>
            {
                self.edited_copies += 1
            }
            _ if is_document(&file) => self
                .solutions
                .extend(is_snake_solution(&file).then_some(file)),
            (None, None) => {}
            _ if !is_snake_solution(&file) => self.others += 1,
            (None, Some(advice)) => self.unreachable.push(advice),
            (Some(_), _) => self.solutions.push(file),
        }
    }

    /// Records the solutions behind a symbolic link as left out.
    fn note_behind_link(&mut self, link: &Path) {
        let is_source = |file: &PathBuf| {
            file.is_file()
                && (language_of(file).is_some() || is_document(file) || advice(file).is_some())
        };
        let files = walk_own_files(link)
            .take(MAX_BEHIND_A_LINK)
            .flatten()
            .map(|entry| entry.into_path())
            .filter(is_source);
        for file in files.filter(|file| is_snake_solution(file)) {
            self.unreachable.push(LeftOut::BehindLink(file));
        }
    }

    /// The notes that tell the user what was left out.
    pub fn notes(&self) -> Vec<LeftOut> {
        let others = (self.others > 0).then_some(LeftOut::Others(Count(self.others)));
        let copies =
            (self.edited_copies > 0).then_some(LeftOut::EditedCopies(Count(self.edited_copies)));
        others
            .into_iter()
            .chain(copies)
            .chain(self.unreachable.iter().cloned())
            .collect()
    }
}

/// Whether the file is named as `output::save` names an edited copy, in this release or an earlier one.
///
/// The name decides, and not a mark on the folder, since `--out` may name a folder that also holds the user's own work.
fn is_edited_copy(file: &Path) -> bool {
    let is_java = file
        .extension()
        .is_some_and(|found| found.eq_ignore_ascii_case("java"));
    let file = std::path::absolute(file).unwrap_or(file.into());
    let name = if is_java {
        file.parent().and_then(Path::file_name)
    } else {
        file.file_stem()
    };
    name.is_some_and(|name| {
        pattern!(r"^[^_. ]+-[1-9]\d*-(fixed|step)$").is_match(&name.to_string_lossy())
    })
}

fn walk_error(error: &ignore::Error) -> Message {
    match error {
        ignore::Error::WithPath { path, err } => {
            Message::joined(": ", [Message::quoting(path.display()), walk_error(err)])
        }
        _ => error
            .io_error()
            .map_or_else(|| Message::quoting(error), system_error),
    }
}

/// Walks the user's own files below `root`, skipping vendored folders, Python environments and what git ignores.
fn walk_own_files(root: &Path) -> ignore::Walk {
    let is_vendored = |folder: &Path| {
        VENDORED.iter().any(|name| folder.ends_with(name))
            || ["pyvenv.cfg", "conda-meta"]
                .iter()
                .any(|mark| folder.join(mark).exists())
    };
    // Git reads ignore files up to its repository's root. Outside a repository, those above `root` do not count.
    let is_in_repository = root
        .canonicalize()
        .is_ok_and(|real| real.ancestors().any(|folder| folder.join(".git").exists()));
    walker(root, is_vendored)
        .git_ignore(true)
        .git_exclude(true)
        .git_global(true)
        .parents(is_in_repository)
        .require_git(is_in_repository)
        .build()
}

/// Returns advice on how to test `file` if its language cannot be run from source, and `None` for any other file.
fn advice(file: &Path) -> Option<LeftOut> {
    let advice = match file.extension()?.to_ascii_lowercase().to_str()? {
        "swift" => LeftOut::Swift,
        "go" => LeftOut::Go,
        "cs" => LeftOut::CSharp,
        "ts" => LeftOut::TypeScript,
        "rb" => LeftOut::Ruby,
        "php" => LeftOut::Php,
        "scala" => LeftOut::Scala,
        _ => return None,
    };
    Some(advice(file.into()))
}
