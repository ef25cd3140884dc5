//! From a draft to the commands that run it, in a scratch folder.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use snakediff::internal::Deadline;

use super::compile::Compilation;
use super::error::Obstacle;
use super::error::{self, PrepareError};
use super::language::{CommandParts, Helper, Language};
use super::languages::{PYPY, special_start};
use super::limits::{Limits, RunOptions};
use super::prepare::PreparedSource;
use super::toolchain::Toolchain;
use super::{complaint, environment, sanitizer, versions};
use crate::process::{Launch, Scratch};
use crate::text::pattern;
use crate::words::{Message, SourceNote, Untestable, system_error};

/// The folder, below the build's own, in which the program runs. A confined program thus cannot change its build.
const RUN_FOLDER: &str = "run";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildKind {
    AsTheJudge,
    /// Likewise, but not from the cache, to show whether the compiler works now.
    Uncached,
    Sanitized,
    /// With only the cheapest of those checks, for candidate fixes.
    Checked,
    /// Not optimised, with line numbers, and run under valgrind.
    Memcheck,
}

pub struct Build {
    /// The language in which it compiled, and the draft that did, repairs included.
    pub language: &'static Language,
    pub prepared: PreparedSource,
    pub build_kind: BuildKind,
    pub limits: Limits,
    tools: Toolchain,
    /// Whether the language's flags for the linker were given, and a fork server with them.
    is_linked_as_asked: bool,
    /// Set for a candidate fix, which is built once and thrown away.
    trial_deadline: Option<Deadline>,
    is_confined: bool,
    /// Set when its files have been written, since several threads start it.
    trial_worker: OnceLock<Option<Launch>>,
    scratch: Scratch,
}

impl Build {
    pub fn new(
        language: &'static Language,
        mut prepared: PreparedSource,
        build_kind: BuildKind,
        options: RunOptions,
    ) -> Result<Self, PrepareError> {
        let (tools, mut is_linked_as_asked) =
            (Toolchain::find(language.compiler, language.runtime)?, true);
        let complaint = loop {
            let build = Self::unbuilt(
                language,
                tools.clone(),
                prepared.clone(),
                build_kind,
                options,
                is_linked_as_asked,
            )?;
            let Some(complaint) = build.compile()? else {
                return Ok(build);
            };
            if is_linked_as_asked
                && pattern!(r"\bld\b|linker|linking|fork_server").is_match(&complaint)
            {
                is_linked_as_asked = false;
                if !cfg!(target_os = "linux") {
                    prepared.notes.push(SourceNote::SmallStack.into());
                }
            } else if !prepared.repair(&complaint) {
                break complaint.replace(
                    &format!("{}{}", build.folder().display(), std::path::MAIN_SEPARATOR),
                    "",
                );
            }
        };
        for fallback in language
            .fallbacks
            .iter()
            .filter(|fallback| (fallback.applies)(&prepared, &complaint))
        {
            let mut other = prepared.clone();
            if fallback.language.name != language.name {
                other.source.name = format!("main.{}", fallback.language.extensions[0]);
            }
            other.notes.extend(fallback.note.cloned().map(Into::into));
            match Self::new(fallback.language, other, build_kind, options) {
                // A newer standard's complaint would only be a longer form of the first one.
                Err(_) if fallback.language.name == language.name => {}
                built => return built,
            }
        }
        let said = error::quoted(&complaint.replace(&prepared.source.name, &prepared.shown_name()));
        let obstacle = match complaint::cause(&prepared, &complaint) {
            Some(cause) => Obstacle {
                whole: Message::joined("\n\n", [cause.clone(), said.whole]),
                summary: cause,
            },
            None => said,
        };
        prepared
            .notes
            .extend(versions::older_than_the_judges(language, &tools.identity).map(Message::from));
        Err(PrepareError::Compile {
            obstacle,
            notes: prepared.notes,
        })
    }

    /// The same source in another flavour.
    pub fn again(&self, build_kind: BuildKind, options: RunOptions) -> Result<Self, PrepareError> {
        Self::new(self.language, self.prepared.clone(), build_kind, options)
    }

    /// Another text of this program, to be run in a trial. The inner error is the compiler's complaint.
    pub fn for_trial(
        &self,
        text: String,
        build_kind: BuildKind,
        deadline: Deadline,
    ) -> Result<Result<Self, String>, PrepareError> {
        let mut prepared = self.prepared.clone();
        prepared.source.text = text;
        let (tools, options) = (self.tools.clone(), RunOptions::default());
        let build = Self::unbuilt(
            self.language,
            tools,
            prepared,
            build_kind,
            options,
            self.is_linked_as_asked,
        )?;
        let build = Self {
            trial_deadline: Some(deadline),
            ..build
        };
        Ok(build.compile()?.map_or(Ok(build), Err))
    }

    fn unbuilt(
        language: &'static Language,
        tools: Toolchain,
        prepared: PreparedSource,
        build_kind: BuildKind,
        options: RunOptions,
        is_linked_as_asked: bool,
    ) -> Result<Self, PrepareError> {
        let limits = options.limits(if tools.identity.contains("PyPy") {
            PYPY.limits
        } else {
            language.limits
        });
        let limits = if matches!(build_kind, BuildKind::Sanitized | BuildKind::Memcheck) {
            limits.lenient()
        } else {
            limits
        };
        let scratch = Scratch::new()
            .and_then(|scratch| fs::create_dir(scratch.path().join(RUN_FOLDER)).map(|()| scratch))
            .map_err(|error| {
                PrepareError::not_run(Untestable::NoScratchFolder(system_error(&error)))
            })?;
        Ok(Self {
            language,
            prepared,
            build_kind,
            limits,
            tools,
            is_linked_as_asked,
            trial_deadline: None,
            is_confined: options.is_confined,
            trial_worker: OnceLock::new(),
            scratch,
        })
    }

    fn compile(&self) -> Result<Option<String>, PrepareError> {
        let language = self.language;
        let mut files: Vec<_> = self
            .prepared
            .files()
            .map(|file| (&*file.name, &*file.text))
            .collect();
        let (flags, linking) = match self.build_kind {
            BuildKind::AsTheJudge | BuildKind::Uncached => {
                (&[][..], (language.linking)(&self.tools.identity))
            }
            BuildKind::Memcheck => (sanitizer::DEBUG_FLAGS, ""),
            BuildKind::Sanitized | BuildKind::Checked => {
                files.push(sanitizer::LIBRARY_CHECKS);
                (
                    if self.build_kind == BuildKind::Checked {
                        sanitizer::TRAP_FLAGS
                    } else {
                        sanitizer::FLAGS
                    },
                    "",
                )
            }
        };
        let mut words = [
            language.build,
            flags,
            &[(language.like_the_judge)(&self.tools.identity)],
        ]
        .concat();
        if self.trial_deadline.is_some() && language.is_c_like {
            // Every edit that does not compile is to be named, and briefly.
            let is_clang = self.tools.identity.contains("clang");
            words.push(if is_clang {
                "-ferror-limit=0 -fno-caret-diagnostics"
            } else {
                "-fno-diagnostics-show-caret"
            });
            words.push("-w -Wno-narrowing");
        }
        if self.is_linked_as_asked {
            words.push(linking);
            if let Some(server) = language.worker.filter(|worker| worker.build.is_none()) {
                files.extend(server.files);
                words.extend(language.is_c_like.then_some(server.files[0].0));
            }
        }
        let compiler = self.tool(&self.tools.compiler, &words);
        let may_use_cache = self.build_kind != BuildKind::Uncached && self.trial_deadline.is_none();
        let compiler = Launch {
            deadline: self.trial_deadline.unwrap_or(Deadline::NEVER),
            ..compiler
        };
        let compilation = Compilation {
            compiler,
            identity: &self.tools.identity,
            files,
            out: "out",
            may_use_cache,
        };
        // A script that does not compile says so when it is run.
        if self.trial_deadline.is_some() && self.tools.compiler == self.tools.runtime {
            compilation.write_files()?;
            return Ok(None);
        }
        compilation.run()
    }

    /// What the tools say of themselves, their version included.
    pub(super) fn identity_of_tools(&self) -> &str {
        &self.tools.identity
    }

    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    pub fn cold(&self) -> Launch {
        self.runner(
            special_start(&self.tools.identity).unwrap_or(self.language.run),
            false,
        )
    }

    /// `None` if the language has no worker here, or the worker cannot be built.
    pub fn warm(&self) -> Option<Launch> {
        if !self.is_linked_as_asked || self.prepared.could_change_a_worker {
            return None;
        }
        self.with_helper(self.language.worker?).ok()
    }

    pub fn trial_worker(&self) -> Option<Launch> {
        self.trial_worker
            .get_or_init(|| self.with_helper(self.language.trial?).ok())
            .clone()
    }

    fn with_helper(&self, helper: Helper) -> Result<Launch, PrepareError> {
        if let Some((tool, words)) = helper.build {
            let compiler = self.tool(&tool.find()?, words);
            let (identity, files) = (&self.tools.identity, helper.files.into());
            if let Some(complaint) = (Compilation {
                compiler,
                identity,
                files,
                out: "helper",
                may_use_cache: true,
            })
            .run()?
            {
                return Err(PrepareError::quoting(&complaint));
            }
        } else {
            helper
                .files
                .iter()
                .try_for_each(|(name, text)| fs::write(self.folder().join(name), text))?;
        }
        Ok(self.runner(helper.run, true))
    }

    fn runner(&self, words: CommandParts, is_warm: bool) -> Launch {
        let launch = Launch {
            stack: Some(self.limits.stack()),
            is_confined: self.is_confined,
            has_stand_ins: self.prepared.has_stand_ins(),
            ..environment::for_solution(
                self.command(&self.tools.runtime, words),
                &self.folder().join(RUN_FOLDER),
            )
        };
        match self.build_kind {
            BuildKind::Sanitized => sanitizer::configured(launch, is_warm),
            BuildKind::Memcheck => sanitizer::under_valgrind(launch),
            _ => launch,
        }
    }

    /// A run of a compiler. Its temporary files go in the build's folder, so that none is left if it is interrupted.
    fn tool(&self, tool: &[OsString], pieces: &[&str]) -> Launch {
        environment::for_tool(self.command(tool, pieces), self.folder()).in_scratch(self.folder())
    }

    fn command(&self, tool: &[OsString], pieces: &[&str]) -> Vec<OsString> {
        let words = pieces
            .iter()
            .flat_map(|piece| shlex::split(piece).expect("the table's quotes are closed"));
        tool.iter()
            .cloned()
            .chain(words.map(|word| self.filled_in(&word)))
            .collect()
    }

    fn filled_in(&self, word: &str) -> OsString {
        // The JVM does not start with a heap smaller than its young generation.
        let megabytes = (self.limits.memory >> 20).max(32).to_string();
        let word = word
            .replace("{source}", &self.prepared.source.name)
            .replace("{entry}", &self.prepared.entry)
            .replace("{megabytes}", &megabytes)
            .replace("{exe}", std::env::consts::EXE_SUFFIX)
            .replace("{:}", if cfg!(windows) { ";" } else { ":" });
        word.split("{build}")
            .map(OsString::from)
            .collect::<Vec<_>>()
            .join(self.folder().as_os_str())
    }
}
