//! A copy of the source, made to build here, with a note wherever the judge would refuse it.
//!
//! No change adds or removes a line, so that line numbers stay the user's own.

mod c_like;
mod java;
mod literals;
mod redirect;
mod repair;
mod scripts;

use std::io::Read;
use std::path::{Path, PathBuf};

pub use c_like::{c_like, looks_like_cpp};
pub use java::{java, kotlin};
pub use literals::File;
pub use redirect::Redirection;
pub use scripts::{javascript, python};

use snakediff::internal::decode;

use crate::syntax::{Node, Role};
use crate::text::pattern;
use crate::words::{Message, Untestable};

pub const MAX_SOURCE_BYTES: u64 = 4 << 20;
/// Most of a document may be pictures.
const MAX_DOCUMENT_BYTES: u64 = 256 << 20;

#[derive(Clone)]
pub struct PreparedSource {
    /// The user's file, which is only ever read.
    pub origin: PathBuf,
    /// Its bytes, and the code in them.
    pub bytes: Vec<u8>,
    pub original: String,
    /// In a document, the places of its version and of that version's script.
    pub choice: Option<(usize, usize)>,
    pub source: File,
    /// Headers and modules that the source needs.
    pub companions: Vec<File>,
    /// The class to start, for Java.
    pub entry: String,
    pub notes: Vec<Message>,
    /// Its source shows a way to leave something behind that the worker could not see.
    pub could_change_a_worker: bool,
    /// Set once its files have been replaced by the standard streams.
    pub redirection: Option<Redirection>,
}

impl PreparedSource {
    /// The copy is called `main`, with `extension`, unless `adapt` gives it another name.
    pub fn new(origin: &Path, extension: &str, text: String, adapt: fn(&mut Self)) -> Self {
        let source = File {
            name: format!("main.{extension}"),
            text: text.clone(),
        };
        let (bytes, companions, entry, notes, could_change_a_worker) = Default::default();
        let mut prepared = Self {
            origin: origin.into(),
            bytes,
            original: text,
            choice: None,
            source,
            companions,
            entry,
            notes,
            could_change_a_worker,
            redirection: None,
        };
        adapt(&mut prepared);
        prepared.unify_stream_paths();
        prepared
    }

    /// The whole numbers that the code and its literals hold.
    pub fn numbers(&self) -> Vec<u32> {
        let literals = literals::literals(&self.source).map(|literal| literal.content.to_owned());
        let text = literals
            .chain([literals::code_only(&self.source)])
            .collect::<Vec<_>>()
            .join(" ");
        let value = |found: regex_lite::Match<'_>| match found.as_str().strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok(),
            None => found
                .as_str()
                .replace('_', "")
                .parse::<f64>()
                .ok()
                .map(|number| number as u32),
        };
        pattern!(r"\b(0x[0-9a-fA-F]+|\d[\d_]*(e\d)?)")
            .find_iter(&text)
            .filter_map(value)
            .collect()
    }

    pub fn files(&self) -> impl Iterator<Item = &File> {
        std::iter::once(&self.source).chain(&self.companions)
    }

    fn files_mut(&mut self) -> impl Iterator<Item = &mut File> {
        std::iter::once(&mut self.source).chain(&mut self.companions)
    }

    /// The longest function that nothing in the source calls or names.
    pub fn uncalled_function(&self) -> Option<String> {
        let tree = self.source.tree()?;
        let names = || {
            tree.nodes()
                .filter(|node| node.kind().ends_with("identifier"))
        };
        let name = |function: Node<'_>| {
            let named = if function.parent().kind() == "variable_declarator" {
                function.parent()
            } else {
                function
            };
            let name = named
                .child("name")
                .or_else(|| named.child("declarator")?.child("declarator"))?
                .text();
            (names().filter(|other| other.text() == name).count() == 1)
                .then(|| (function.span().len(), name.to_owned()))
        };
        tree.all(Role::Function)
            .filter_map(name)
            .max()
            .map(|(_, name)| name)
    }

    /// The name by which the user knows the source.
    pub fn shown_name(&self) -> String {
        self.origin
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    fn folder(&self) -> &Path {
        self.origin.parent().unwrap_or(Path::new(""))
    }
}

/// A source's text with its comments and literals blanked.
pub fn code_of(path: &Path, text: String) -> String {
    literals::code_only(&File {
        name: path.to_string_lossy().to_lowercase(),
        text,
    })
}

fn read_text(path: &Path) -> std::io::Result<String> {
    Ok(text_of(&read_source(path)?))
}

/// With plain line endings.
pub fn text_of(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

pub fn read_source(path: &Path) -> std::io::Result<Vec<u8>> {
    // Opening a pipe would wait for a writer.
    if !path.metadata()?.is_file() {
        return Err(std::io::Error::other(Message::from(Untestable::NotAFile)));
    }
    let most = if crate::document::is_document(path) {
        MAX_DOCUMENT_BYTES
    } else {
        MAX_SOURCE_BYTES
    };
    let mut bytes = Vec::new();
    std::fs::File::open(path)?
        .take(most + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(std::io::Error::other(Message::from(Untestable::TooLarge(
            most >> 20,
        ))));
    }
    Ok(bytes)
}

fn line_of(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}
