//! Reads the user's case files: text, or a fuzzer's bytes.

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

/// What a file or standard input holds.
pub struct FileContent {
    pub name: Message,
    path: Option<PathBuf>,
    pub bytes: Vec<u8>,
}

impl FileContent {
    /// No path, or `-`, is standard input.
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

    pub fn located(&self, error: &ReadError) -> Message {
        Message::joined(": ", [self.name.clone(), error.clone().into()])
    }

    /// The inputs that it quotes, if it is a log of libFuzzer.
    fn logged_inputs(&self) -> std::result::Result<Vec<Vec<u8>>, Message> {
        files::logged_inputs(&decode(&self.bytes))
            .map_err(|line| ReadNote::BadBase64(self.name.clone(), line).into())
    }

    /// Its cases, with a warning for each pasted or stored answer that is wrong.
    pub fn cases(&self) -> std::result::Result<Vec<Case>, Message> {
        // Where cargo-fuzz has printed the case too, that holds however the target decodes its bytes.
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

/// Every case of the files and folders in `paths`.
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

#[derive(clap::Args, Clone)]
#[command(next_help_heading = Help::FuzzerHeading.localised())]
pub struct FuzzerFlags {
    #[arg(long, help = Help::Bytes)]
    bytes: bool,
    #[arg(long, value_name = "NAME", value_parser = flags::target(), conflicts_with = "SubjectFlags", help = Help::Target)]
    target: Option<Target>,
}

pub struct CaseFile {
    pub content: FileContent,
    pub target: Option<Target>,
    /// It is a fuzzer's file, and nothing says which target's.
    pub is_target_a_guess: bool,
    /// The target whose folder it lies in, if that is none of ours.
    pub foreign_target: Option<String>,
    is_bytes: bool,
}

impl FuzzerFlags {
    pub fn open(&self, path: &Path) -> Result<CaseFile> {
        let mut content = FileContent::read(Some(path))?;
        let mut is_bytes = self.bytes || files::is_fuzzer_file(path);
        let mut folder = files::folder_in_store(path).filter(|_| is_bytes);
        let mut known = self
            .target
            .or(files::target_of_folder(path).filter(|_| is_bytes));

        // A file that the fuzzer has named is an input, whatever it holds.
        let mut inputs = if files::is_fuzzer_file(path) {
            Vec::new()
        } else {
            content.logged_inputs()?
        };
        if !inputs.is_empty() {
            folder = files::logged_target(&decode(&content.bytes));
            known = self.target.or(folder.as_deref().and_then(Target::named));
            let is_foreign = known.is_none() && folder.is_some();
            // A log of one of our targets with one input stands for that input.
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
    pub fn cases(&self) -> Result<Vec<Case>> {
        // The bytes of the parse target are text.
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

    /// A solution gets its cases in the judge's format. Where the file is otherwise, the user's own run may differ.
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

    pub fn note(&self) -> Option<Message> {
        let own = self.target.filter(|_| self.is_bytes)?.name();
        let target = self.foreign_target.as_deref().unwrap_or(own);
        Some(ReadNote::AsBytes(target.into()).into())
    }
}
