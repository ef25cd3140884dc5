//! Reads the user's case files: text, or a fuzzer's bytes.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::{Result, flags, output};
use crate::harness::api::solve;
use crate::harness::case::{self, Case, MAX_INPUT_BYTES, ReadError};
use crate::harness::generate;
use crate::harness::report::counted;
use crate::tool::examine::OwnTest;
use crate::tool::examine::Target;
use crate::tool::{files, process};

/// What a file or standard input holds.
pub struct Content {
    pub name: String,
    path: Option<PathBuf>,
    pub bytes: Vec<u8>,
}

impl Content {
    /// No path, or `-`, is standard input.
    pub fn read(path: Option<&Path>) -> std::result::Result<Self, String> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or_else(|| "standard input".into(), |path| path.display().to_string());
        if path.is_none() && io::stdin().is_terminal() {
            output::remark("note", &format!("paste a case, then press {}", process::END_OF_INPUT_KEYS));
        }
        let (mut bytes, most) = (Vec::new(), MAX_INPUT_BYTES as u64 + 1);
        let read = match path {
            Some(path) if path.is_dir() => {
                Err(io::Error::other("it is a folder, with no case file in it or where one file is wanted"))
            }
            Some(path) => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
            None => io::stdin().take(most).read_to_end(&mut bytes),
        };
        if read.map_err(|error| format!("cannot read {name}: {error}"))? > MAX_INPUT_BYTES {
            return Err(format!("{name} is larger than the limit of 16 MiB"));
        }
        Ok(Self { name, path: path.map(Into::into), bytes })
    }

    pub fn located(&self, error: &ReadError) -> String {
        format!("{}: {error}", self.name)
    }

    /// The text cases, with a warning for each pasted or stored answer that is wrong.
    pub fn cases(&self) -> std::result::Result<Vec<Case>, String> {
        let pasted = case::read(&self.bytes).map_err(|error| {
            match self.path.as_deref().and_then(files::case_beside) {
                Some(case) => format!("{} holds the answer for {}, and no case", self.name, case.display()),
                None => self.located(&error),
            }
        })?;
        for (case, claim) in pasted.iter().filter_map(|pasted| Some((&pasted.case, pasted.claim?))) {
            let (name, line, claimed, answer) = (&self.name, claim.line, claim.answer, solve(case));
            if claimed != u64::from(answer) {
                warn(match claim.is_bare {
                    true => format!(
                        "{name}: line {line}: if {claimed} is meant as the answer, it is wrong: the right answer is {answer}"
                    ),
                    false => format!(
                        "{name}: line {line}: the pasted answer is {claimed}, but the right answer is {answer}"
                    ),
                });
            }
        }
        let cases: Vec<Case> = pasted.into_iter().map(|pasted| pasted.case).collect();
        for stored in self.path.iter().flat_map(|path| files::answers_beside(path)) {
            Self::read(Some(&stored)).map_or_else(warn, |stored| stored.check_answers(&self.name, &cases));
        }
        Ok(cases)
    }

    fn check_answers(&self, cases_name: &str, cases: &[Case]) {
        let (name, text) = (&self.name, case::decode(&self.bytes));
        let claims: Option<Vec<u64>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
        let Some(claims) = claims.filter(|claims| claims.len() == cases.len()) else {
            let wanted = counted(cases.len() as u64, "number");
            return warn(format!(
                "{name} was not checked: as the answers for {cases_name} it must hold just {wanted}"
            ));
        };
        for (claimed, answer) in claims.into_iter().zip(cases.iter().map(solve)) {
            if claimed != u64::from(answer) {
                warn(format!("{name}: the stored answer is {claimed}, but the right answer is {answer}"));
            }
        }
    }
}

fn warn(message: String) {
    output::remark("warning", &message);
}

/// Every case of the files and folders in `paths`.
pub fn own_tests(paths: &[PathBuf]) -> Result<Vec<OwnTest>> {
    let mut tests = Vec::new();
    for path in files::case_files(paths) {
        let content = Content::read(Some(&path))?;
        let cases = content.cases()?;
        let is_alone = cases.len() == 1;
        tests.extend(cases.into_iter().zip(1..).map(|(case, number): (_, u64)| OwnTest {
            name: if is_alone { content.name.clone() } else { format!("case {number} of {}", content.name) },
            case,
        }));
    }
    Ok(tests)
}

#[derive(clap::Args)]
pub struct Format {
    /// Read the file as a fuzzer's bytes, whatever its name
    #[arg(long)]
    bytes: bool,
    /// The fuzz target whose check to run [default: the file's folder, or differential]
    #[arg(long, value_name = "NAME", value_parser = flags::target(), conflicts_with = "SubjectFlags")]
    target: Option<Target>,
}

pub struct CaseFile {
    pub content: Content,
    pub target: Option<Target>,
    /// It is a fuzzer's file, and nothing says which target's.
    pub is_target_a_guess: bool,
    /// The target whose folder it lies in, if that is none of ours.
    pub foreign_target: Option<String>,
    is_bytes: bool,
}

impl Format {
    pub fn open(&self, path: &Path) -> Result<CaseFile> {
        let is_bytes = self.bytes || files::is_fuzzer_file(path);
        let known = self.target.or(files::target_of_folder(path).filter(|_| is_bytes));
        Ok(CaseFile {
            content: Content::read(Some(path))?,
            target: known.or(is_bytes.then_some(Target::Differential)),
            is_target_a_guess: is_bytes && known.is_none(),
            foreign_target: files::folder_in_store(path).filter(|_| is_bytes && known.is_none()),
            is_bytes,
        })
    }
}

impl CaseFile {
    pub fn cases(&self) -> Result<Vec<Case>> {
        // The bytes of the parse target are text.
        if self.is_bytes && self.target != Some(Target::Parse) {
            return Ok(vec![generate::from_bytes(&self.content.bytes)]);
        }
        let is_binary =
            || case::decode(&self.content.bytes).contains(|c: char| c.is_control() && !c.is_whitespace());
        let hint =
            || if is_binary() && !self.is_bytes { "\nIf it is a fuzzer's file, add --bytes." } else { "" };
        Ok(self.content.cases().map_err(|error| error + hint())?)
    }

    pub fn note(&self) -> Option<String> {
        let target = self.foreign_target.as_deref().unwrap_or(self.target.filter(|_| self.is_bytes)?.name());
        Some(format!("The input was read as a fuzzer's bytes, for the target {target}."))
    }
}
