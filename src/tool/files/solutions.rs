//! Picks the Snake solutions out of a folder, and says what was left out.

use std::path::{Path, PathBuf};

use super::recognise::is_snake_solution;
use super::walk::walker;
use crate::harness::report::counted;
use crate::tool::document::is_document;
use crate::tool::program::language_of;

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
/// A link may lead anywhere, so only this much is looked at behind one.
const MOST_BEHIND_A_LINK: usize = 5_000;

/// Forms that cannot be run from their source, and what to do about each.
const OTHER_FORMS: [(&str, &str); 7] = [
    ("swift", "is in Swift: build it with swiftc, then run snakediff test -- ./PROGRAM"),
    ("go", "is in Go: build it with go build, then run snakediff test -- ./PROGRAM"),
    ("cs", "is in C#: build it, then run snakediff test -- ./PROGRAM"),
    ("ts", "is in TypeScript: compile it with tsc, and test the .js file"),
    ("rb", "is in Ruby: run snakediff test -- ruby FILE"),
    ("php", "is in PHP: run snakediff test -- php FILE"),
    ("scala", "is in Scala: build it, then put its command after snakediff test --"),
];

#[derive(Default)]
pub struct Selection {
    pub solutions: Vec<PathBuf>,
    /// Source files that are not Snake solutions.
    others: u64,
    /// A sentence for each solution or folder that cannot be tested as it lies.
    unreachable: Vec<String>,
}

impl Selection {
    /// Adds the solutions below `folder`, except what git ignores and what is vendored.
    pub fn search(&mut self, folder: &Path) {
        let inside = folder.canonicalize().unwrap_or_default();
        for entry in own_work(folder) {
            match entry {
                Ok(entry) if entry.depth() > 0 && entry.path_is_symlink() => {
                    // What a link shows of the folder itself is found where it really lies.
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
                Err(error) => self.unreachable.push(format!("Part of the folder cannot be read: {error}")),
            }
        }
    }

    fn add(&mut self, file: PathBuf) {
        match (language_of(&file), advice(&file)) {
            _ if is_document(&file) => self.solutions.extend(is_snake_solution(&file).then_some(file)),
            (None, None) => {}
            _ if !is_snake_solution(&file) => self.others += 1,
            (None, Some(advice)) => self.unreachable.push(format!("{} {advice}", file.display())),
            (Some(_), _) => self.solutions.push(file),
        }
    }

    fn note_behind_link(&mut self, link: &Path) {
        let is_source = |file: &PathBuf| {
            file.is_file() && (language_of(file).is_some() || is_document(file) || advice(file).is_some())
        };
        let files = own_work(link)
            .take(MOST_BEHIND_A_LINK)
            .flatten()
            .map(|entry| entry.into_path())
            .filter(is_source);
        for file in files.filter(|file| is_snake_solution(file)) {
            self.unreachable.push(format!(
                "{} lies behind a link: name it on the command line to test it",
                file.display()
            ));
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let others = (self.others > 0).then(|| {
            format!(
                "Left out: {} for other problems or jobs. --all tests every file.",
                counted(self.others, "source file")
            )
        });
        others.into_iter().chain(self.unreachable.iter().cloned()).collect()
    }
}

fn own_work(root: &Path) -> ignore::Walk {
    let is_vendored = |folder: &Path| {
        VENDORED.iter().any(|name| folder.ends_with(name))
            || ["pyvenv.cfg", "conda-meta"].iter().any(|mark| folder.join(mark).exists())
    };
    // Git reads no further up than its repository's root. Outside one, only the folder's own lists count.
    let is_in_repository =
        root.canonicalize().is_ok_and(|real| real.ancestors().any(|folder| folder.join(".git").exists()));
    walker(root, is_vendored)
        .git_ignore(true)
        .git_exclude(true)
        .git_global(true)
        .parents(is_in_repository)
        .require_git(is_in_repository)
        .build()
}

fn advice(file: &Path) -> Option<&'static str> {
    let extension = file.extension()?;
    OTHER_FORMS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|&(_, advice)| advice)
}
