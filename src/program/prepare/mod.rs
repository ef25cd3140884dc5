//! A copy of the source, made to build here, with a note wherever the judge would refuse it.
//!
//! No change adds or removes a line, so that line numbers stay the user's own.

mod java;
mod lexer;
mod redirect;
mod repair;
mod scripts;

use std::io::Read;
use std::path::{Path, PathBuf};

pub use java::java;
pub use scripts::{javascript, python};

use super::Trouble;
use super::language::{LANGUAGES, Language};
use crate::case::decode;

const MAX_SOURCE_BYTES: u64 = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub text: String,
}

#[derive(Clone)]
pub struct Draft {
    pub language: &'static Language,
    /// The user's file, which is only ever read.
    pub origin: PathBuf,
    pub source: File,
    /// Headers and modules that the source needs.
    pub companions: Vec<File>,
    /// The class to start, for Java.
    pub entry: String,
    pub notes: Vec<String>,
}

impl Draft {
    pub fn read(path: &Path) -> Result<Self, Trouble> {
        let unreadable = |error| Trouble::NotRun(format!("cannot read {}: {error}", path.display()));
        let is_folder = path.metadata().map_err(unreadable)?.is_dir();
        let language = Language::of(path).filter(|_| !is_folder).ok_or_else(|| {
            let what = if is_folder { "holds no source file" } else { "is not named as a source file" };
            let known: Vec<_> = LANGUAGES
                .iter()
                .map(|language| format!("{} (.{})", language.name, language.extensions[0]))
                .collect();
            let (path, known) = (path.display(), known.join(", "));
            Trouble::NotRun(format!(
                "{path} {what} in\n{known}.\nTo test any other program, put its command after --"
            ))
        })?;
        Ok(Self::new(language, path, read_text(path).map_err(unreadable)?))
    }

    pub fn new(language: &'static Language, origin: &Path, text: String) -> Self {
        let source = File { name: format!("main.{}", language.extensions[0]), text };
        let mut draft = Self {
            language,
            origin: origin.into(),
            source,
            companions: Vec::new(),
            entry: String::new(),
            notes: Vec::new(),
        };
        (language.adapt)(&mut draft);
        draft
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        std::iter::once(&self.source).chain(&self.companions)
    }

    fn files_mut(&mut self) -> impl Iterator<Item = &mut File> {
        std::iter::once(&mut self.source).chain(&mut self.companions)
    }

    /// The name by which the user knows the source.
    pub fn shown_name(&self) -> String {
        self.origin.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn folder(&self) -> &Path {
        self.origin.parent().unwrap_or(Path::new(""))
    }
}

fn read_text(path: &Path) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_SOURCE_BYTES {
        return Err(std::io::Error::other("it is over 4 MiB, too large for a source file"));
    }
    Ok(decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

fn line_of(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}
