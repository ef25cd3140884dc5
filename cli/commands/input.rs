//! Reads the user's case files, which hold text, a fuzzer's bytes or a libFuzzer log. [`FileContent`] reads a file and
//! parses its cases, and [`CaseFile`] adds which fuzz target the file belongs to. Every subcommand that takes cases
//! reads them through this module.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use snakediff::internal::{decode, from_fuzzer_input, read_cases};
use snakediff::{Case, ReadError, solve};

use super::exit::Result;
use super::{flags, output};
use crate::examine::{OwnTest, Target};
use crate::files;
use crate::process::command_line;
use crate::program::language_of;
use crate::words::{Count, Help, Layout, Localise, Message, ReadNote, Remark, Say, system_error};

/// A file of cases that is larger than this is refused.
const MAX_INPUT_BYTES: usize = 16 << 20;

/// The contents of a file or of standard input.
pub struct FileContent {
    /// What messages call this input: its path, or "standard input".
    pub name: Message,
    path: Option<PathBuf>,
    pub bytes: Vec<u8>,
}

impl FileContent {
    /// Reads the file at `path`, or standard input if `path` is `None` or `-`.
    pub fn read(path: Option<&Path>) -> std::result::Result<Self, Message> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or_else(
            || ReadNote::StandardInput.into(),
            |path| Message::quoting(path.display()),
        );
        if path.is_none() && io::stdin().is_terminal() {
            output::remark(
                Remark::Note,
                &if cfg!(windows) {
                    ReadNote::PasteOnWindows
                } else {
                    ReadNote::Paste
                },
            );
        }
        let (mut bytes, most) = (Vec::new(), MAX_INPUT_BYTES as u64 + 1);
        let read = match path {
            Some(path) if path.is_dir() => {
                let advice = ReadNote::MayHoldSolutions(command_line(&[path.into()]));
                Err(io::Error::other(Message::joined(
                    "\n",
                    [ReadNote::IsFolder, advice],
                )))
            }
            Some(path) => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
            None => io::stdin().take(most).read_to_end(&mut bytes),
        };
        if read.map_err(|error| ReadNote::Cannot(name.clone(), system_error(&error)))?
            > MAX_INPUT_BYTES
        {
            return Err(ReadNote::TooLarge(name).into());
        }
        Ok(Self {
            name,
            path: path.map(Into::into),
            bytes,
        })
    }

    /// Returns the message of `error` with this file's name in front.
    pub fn located(&self, error: &ReadError) -> Message {
        Message::joined(": ", [self.name.clone(), error.clone().into()])
    }

    /// Returns the fuzzer inputs that this file quotes in Base64. There are none unless it is a libFuzzer log.
    fn logged_inputs(&self) -> std::result::Result<Vec<Vec<u8>>, Message> {
        files::logged_inputs(&decode(&self.bytes))
            .map_err(|line| ReadNote::BadBase64(self.name.clone(), line).into())
    }

    /// Parses the file's cases. Prints a warning for each wrong answer that is pasted with a case or stored in an
    /// answer file beside this one.
    pub fn cases(&self) -> std::result::Result<Vec<Case>, Message> {
        // If cargo-fuzz has printed the case as well as its bytes, read the printed case. It is right however the
        // target decodes its bytes.
        if !decode(&self.bytes).contains("Output of `std::fmt::Debug`") {
            let inputs = self.logged_inputs()?;
            if !inputs.is_empty() {
                return Ok(inputs
                    .iter()
                    .map(|bytes| from_fuzzer_input(bytes))
                    .collect());
            }
        }
        let pasted = read_cases(&self.bytes).map_err(|error| {
            let path = self.path.as_deref();
            let is_solution = |path: &&Path| {
                language_of(path).is_some() || files::is_document_with_solution(path)
            };
            match (path.and_then(files::case_beside), path.filter(is_solution)) {
                (Some(case), _) => ReadNote::IsAnswer(self.name.clone(), case).into(),
                (_, Some(source)) => Message::joined(
                    "\n",
                    [
                        self.located(&error),
                        ReadNote::IsSource(command_line(&[source.into()])).into(),
                    ],
                ),
                _ => self.located(&error),
            }
        })?;
        for (case, claim) in pasted
            .iter()
            .filter_map(|pasted| Some((&pasted.case, pasted.claim?)))
        {
            let answer = solve(case);
            if claim.answer != u64::from(answer) {
                let warning = if claim.is_bare {
                    ReadNote::MaybeWrongClaim
                } else {
                    ReadNote::WrongClaim
                };
                warn(warning(self.name.clone(), claim.line, claim.answer, answer));
            }
        }
        let cases: Vec<Case> = pasted.into_iter().map(|pasted| pasted.case).collect();
        for stored in self
            .path
            .iter()
            .flat_map(|path| files::answers_beside(path))
        {
            Self::read(Some(&stored))
                .map_or_else(warn, |stored| stored.check_answers(&self.name, &cases));
        }
        Ok(cases)
    }

    /// Reads this file as the answers to `cases`. Warns of each wrong answer, or that the file is not one number per
    /// case.
    fn check_answers(&self, cases_name: &Message, cases: &[Case]) {
        let (name, text) = (&self.name, decode(&self.bytes));
        let claims: Option<Vec<u64>> = text
            .split_whitespace()
            .map(|word| word.parse().ok())
            .collect();
        let Some(claims) = claims.filter(|claims| claims.len() == cases.len()) else {
            return warn(ReadNote::Unchecked(
                name.clone(),
                cases_name.clone(),
                Count::of(cases),
            ));
        };
        for (claimed, answer) in claims.into_iter().zip(cases.iter().map(solve)) {
            if claimed != u64::from(answer) {
                warn(ReadNote::WrongStored(name.clone(), claimed, answer));
            }
        }
    }
}

fn warn(message: impl Say) {
    output::remark(Remark::Warning, &message);
}

/// Reads every case of the files and folders in `paths`, and names each test after its file.
pub fn own_tests(paths: &[PathBuf]) -> Result<Vec<OwnTest>> {
    let mut tests = Vec::new();
    for path in files::case_files(paths) {
        let content = FileContent::read(Some(&path))?;
        let cases = content.cases()?;
        let is_alone = cases.len() == 1;
        tests.extend(
            cases
                .into_iter()
                .zip(1..)
                .map(|(case, number): (_, u64)| OwnTest {
                    name: if is_alone {
                        content.name.clone()
                    } else {
                        ReadNote::CaseOf(number, content.name.clone()).into()
                    },
                    case,
                }),
        );
    }
    Ok(tests)
}

// The flags that say how to read a fuzzer's file, where its name and folder do not.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = Help::FuzzerHeading.localised())]
pub struct FuzzerFlags {
    #[arg(long, help = Help::Bytes)]
    bytes: bool,
    #[arg(long, value_name = "NAME", value_parser = flags::target(), conflicts_with = "SubjectFlags", help = Help::Target)]
    target: Option<Target>,
}

/// A file of cases, with what is known of the fuzz target that it came from.
pub struct CaseFile {
    pub content: FileContent,
    /// The fuzz target whose check applies to the file. `None` for an ordinary text file without `--target`.
    pub target: Option<Target>,
    /// Whether `target` is only the default, because nothing says which target these fuzzer bytes belong to.
    pub is_target_a_guess: bool,
    /// The name of the target that the file's folder or log points to, if that is not one of snakediff's own.
    pub foreign_target: Option<String>,
    /// Whether `content` is a fuzzer's raw input rather than text.
    is_bytes: bool,
}

impl FuzzerFlags {
    /// Reads the file at `path`, and works out whether it is a fuzzer's input and for which target.
    pub fn open(&self, path: &Path) -> Result<CaseFile> {
        let mut content = FileContent::read(Some(path))?;
        let mut is_bytes = self.bytes || files::is_fuzzer_file(path);
        let mut folder = files::fuzz_target_folder(path).filter(|_| is_bytes);
        let mut known = self
            .target
            .or(files::target_of_folder(path).filter(|_| is_bytes));

        // A file with a fuzzer's name or location is a raw input, even if its contents look like a log.
        let mut inputs = if files::is_fuzzer_file(path) {
            Vec::new()
        } else {
            content.logged_inputs()?
        };
        if !inputs.is_empty() {
            folder = files::logged_target(&decode(&content.bytes));
            known = self.target.or(folder.as_deref().and_then(Target::named));
            let is_foreign = known.is_none() && folder.is_some();
            // A log that quotes exactly one input is treated as that input, unless it comes from a foreign target.
            is_bytes = inputs.len() == 1 && !is_foreign;
            if is_bytes {
                content.bytes = inputs.remove(0);
            }
        }
        Ok(CaseFile {
            content,
            target: known.or(is_bytes.then_some(Target::Differential)),
            is_target_a_guess: is_bytes && known.is_none(),
            foreign_target: folder.filter(|_| known.is_none()),
            is_bytes,
        })
    }
}

impl CaseFile {
    /// Returns the file's cases: the one that a fuzzer's bytes decode to, or all that a text holds.
    pub fn cases(&self) -> Result<Vec<Case>> {
        // The `parse` target reads its bytes as text.
        if self.is_bytes && self.target != Some(Target::Parse) {
            return Ok(vec![from_fuzzer_input(&self.content.bytes)]);
        }
        let is_binary =
            || decode(&self.content.bytes).contains(|c: char| c.is_control() && !c.is_whitespace());
        let hint = || (is_binary() && !self.is_bytes).then(|| ReadNote::MayBeBytes.into());
        Ok(self
            .content
            .cases()
            .map_err(|error| Message::joined("\n", [error].into_iter().chain(hint())))?)
    }

    /// Returns a note on how the file's layout differs from the judge's format, if it does. A solution always gets its
    /// cases in the judge's format, so the user's own run on this file may give another result.
    pub fn difference_from_the_judges(&self, cases: &[Case]) -> Option<Message> {
        let text = decode(&self.content.bytes);
        let kinds = [
            (text.contains('\r'), Layout::Crlf),
            (!text.ends_with(['\n', '\r']), Layout::NoLastNewline),
            (
                text.lines().any(|line| line.ends_with([' ', '\t'])),
                Layout::TrailingSpaces,
            ),
        ];
        let mut ways: Vec<Layout> = kinds
            .into_iter()
            .filter_map(|(holds, way)| holds.then_some(way))
            .collect();
        if let [case] = cases
            && ways.is_empty()
            && self.content.bytes != case.to_string().as_bytes()
        {
            ways.push(Layout::Other);
        }
        (!self.is_bytes && !ways.is_empty()).then(|| {
            ReadNote::Reformatted(self.content.name.clone(), Message::joined(", ", ways)).into()
        })
    }

    /// Returns the note that the file was read as a fuzzer's bytes, if it was.
    pub fn note(&self) -> Option<Message> {
        let own = self.target.filter(|_| self.is_bytes)?.name();
        let target = self.foreign_target.as_deref().unwrap_or(own);
        Some(ReadNote::AsBytes(target.into()).into())
    }
}
