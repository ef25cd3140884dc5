//! [`PreparedSource`]: a copy of the user's source, changed so that it builds and runs here, with a note wherever the
//! judge would refuse the original. No change adds or removes a line, so line numbers stay the user's own.
//!
//! `in_source` makes the copy, and `c_like`, `java` or `scripts` adapts it to its language. `repair` is tried after a
//! compile error, and `redirect` after a failed probe. `literals` separates code from comments and strings.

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

/// The size of the largest source that is accepted.
pub const MAX_SOURCE_BYTES: u64 = 4 << 20;
/// The size of the largest document that is accepted. It is far higher, since most of a document may be pictures.
const MAX_DOCUMENT_BYTES: u64 = 256 << 20;

/// The files to compile, and the user's file that they were made from.
#[derive(Clone)]
pub struct PreparedSource {
    /// The path of the user's file, which is only ever read.
    pub user_path: PathBuf,
    /// The whole content of the user's file.
    pub bytes: Vec<u8>,
    /// The code as the user wrote it. For a document, this is the code of the chosen script.
    pub original: String,
    /// For a document, the index of the chosen version and the index of that version's script.
    pub choice: Option<(usize, usize)>,
    /// The copy of the code, with all changes made.
    pub source: File,
    /// Headers and modules that the source needs.
    pub companions: Vec<File>,
    /// The class to start, for Java and Kotlin.
    pub entry: String,
    /// Notes for the user on the source, such as what the judge would refuse.
    pub notes: Vec<Message>,
    /// Set if the source could leave state in a warm worker without the worker noticing. The program then runs cold.
    pub could_change_a_worker: bool,
    /// Set once the files that the source opens have been replaced by stand-ins.
    pub redirection: Option<Redirection>,
}

impl PreparedSource {
    /// Copies `text`, and adapts the copy. It is named `main`, with `extension`, unless `adapt` renames it.
    pub fn new(user_path: &Path, extension: &str, text: String, adapt: fn(&mut Self)) -> Self {
        let source = File {
            name: format!("main.{extension}"),
            text: text.clone(),
        };
        let (bytes, companions, entry, notes, could_change_a_worker) = Default::default();
        let mut prepared = Self {
            user_path: user_path.into(),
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

    /// The whole numbers in the code and its string literals, but not its comments. They guide the choice of cases.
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

    /// The source, and then its companions.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        std::iter::once(&self.source).chain(&self.companions)
    }

    fn files_mut(&mut self) -> impl Iterator<Item = &mut File> {
        std::iter::once(&mut self.source).chain(&mut self.companions)
    }

    /// The name of the longest function that nothing in the source calls or mentions. It may explain why a program
    /// prints nothing.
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

    /// The name of the user's file, without its folder, for messages.
    pub fn shown_name(&self) -> String {
        self.user_path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    fn user_folder(&self) -> &Path {
        self.user_path.parent().unwrap_or(Path::new(""))
    }
}

/// Returns `text` with its comments and string literals replaced by spaces. `path` selects the language.
pub fn code_of(path: &Path, text: String) -> String {
    literals::code_only(&File {
        name: path.to_string_lossy().to_lowercase(),
        text,
    })
}

fn read_text(path: &Path) -> std::io::Result<String> {
    Ok(text_of(&read_source(path)?))
}

/// Decodes a file's bytes, and turns every line ending into `\n`.
pub fn text_of(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

/// Reads a source file or a document. Fails if it is too large or is not a regular file.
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
