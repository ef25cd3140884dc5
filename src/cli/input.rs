//! Reads the user's case files: text, or a fuzzer's bytes.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::{Result, output};
use crate::case::{self, Case, Entry, MAX_INPUT_BYTES, ReadError};
use crate::fuzzing::{self, Target};
use crate::generate;
use crate::oracle::Referee;

pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    /// No path, or `-`, is standard input.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or_else(|| "standard input".into(), |path| path.display().to_string());
        if path.is_none() && io::stdin().is_terminal() {
            output::remark("note", "paste a case, then press Ctrl-D");
        }
        let (mut bytes, most) = (Vec::new(), MAX_INPUT_BYTES as u64 + 1);
        let read = match path {
            Some(path) => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
            None => io::stdin().take(most).read_to_end(&mut bytes),
        };
        if read.map_err(|error| format!("cannot read {name}: {error}"))? > MAX_INPUT_BYTES {
            return Err(format!("{name} is larger than the limit of 16 MiB").into());
        }
        Ok(Self { name, bytes })
    }

    pub fn located(&self, error: &ReadError) -> String {
        format!("{}: {error}", self.name)
    }

    /// The text cases, with a warning for each pasted answer that is wrong.
    pub fn cases(&self) -> std::result::Result<Vec<Case>, String> {
        let entries = case::read(&self.bytes).map_err(|error| self.located(&error))?;
        let mut referee = Referee::default();
        for Entry { case, claim, .. } in &entries {
            let Some(claim) = claim else { continue };
            let answer = referee.play(case).seconds();
            if claim.answer != u64::from(answer) {
                let (name, line, claimed) = (&self.name, claim.line, claim.answer);
                output::remark(
                    "warning",
                    &format!(
                        "{name}: line {line}: the pasted answer is {claimed}, but the right answer is {answer}"
                    ),
                );
            }
        }
        Ok(entries.into_iter().map(|entry| entry.case).collect())
    }
}

#[derive(clap::Args)]
pub struct Format {
    /// Read the file as a fuzzer's bytes, whatever its name
    #[arg(long)]
    bytes: bool,
    /// The fuzz target whose check to run [default: the file's folder, or differential]
    #[arg(long, value_name = "NAME", conflicts_with = "Choice")]
    target: Option<Target>,
}

pub struct CaseFile {
    pub input: Input,
    pub target: Option<Target>,
    is_bytes: bool,
}

impl Format {
    pub fn open(&self, path: &Path) -> Result<CaseFile> {
        let is_bytes = self.bytes || fuzzing::is_fuzzer_file(path);
        let implied = is_bytes.then(|| Target::of_folder(path).unwrap_or(Target::Differential));
        Ok(CaseFile { input: Input::read(Some(path))?, target: self.target.or(implied), is_bytes })
    }
}

impl CaseFile {
    pub fn cases(&self) -> Result<Vec<Case>> {
        // The bytes of the parse target are text.
        if self.is_bytes && self.target != Some(Target::Parse) {
            return Ok(vec![generate::from_bytes(&self.input.bytes)]);
        }
        let is_binary =
            case::decode(&self.input.bytes).contains(|c: char| c.is_control() && !c.is_whitespace());
        let hint = if is_binary && !self.is_bytes { "\nIf it is a fuzzer's file, add --bytes." } else { "" };
        Ok(self.input.cases().map_err(|error| error + hint)?)
    }

    pub fn note(&self) -> Option<String> {
        let target = self.target.filter(|_| self.is_bytes)?.name();
        Some(format!("The file was read as a fuzzer's bytes, for the target {target}."))
    }
}

/// The path itself or, for a folder, the wanted files below it in order.
pub fn files_at(path: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    let is_skipped =
        |name: &str| name.starts_with('.') || ["node_modules", "target", "snakediff-out"].contains(&name);
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let entries =
        entries.filter_entry(|entry| entry.depth() == 0 || !is_skipped(&entry.file_name().to_string_lossy()));
    let kept = entries.filter_map(|entry| match entry {
        Ok(entry) => Some(entry.into_path()).filter(|path| !path.is_dir() && is_wanted(path)),
        // Kept, so that its error is reported when it is opened.
        Err(error) => error.path().map(Into::into),
    });
    let files: Vec<PathBuf> = kept.collect();
    // An empty folder stands for itself, so that it is reported and not passed over.
    if files.is_empty() { vec![path.into()] } else { files }
}
