//! Compiles a prepared source in a scratch folder, and makes the commands that run it, cold or in a worker. A `Program`
//! owns one [`Build`]. `examine` and `fix` derive others from it, for the sanitizers and for candidate fixes.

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
use crate::words::{Message, SourceNote, Untestable, system_error};

/// The subfolder of the build's folder in which the program runs, so that a confined program cannot change its build.
const RUN_FOLDER: &str = "run";

/// How a source is compiled and run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildKind {
    /// Built as the judge builds it.
    AsTheJudge,
    /// Like `AsTheJudge`, but never taken from the cache, so that it shows whether the compiler works.
    Uncached,
    /// Built with the address and undefined-behaviour sanitizers.
    Sanitized,
    /// Built with only the cheapest of the sanitizers' checks. Used for candidate fixes.
    Checked,
    /// Built with line numbers and no optimisation, and run under valgrind.
    Memcheck,
}

/// A compiled solution, in a scratch folder that is deleted when the build is dropped.
pub struct Build {
    /// The language in which the source compiled, which may be a fallback.
    pub language: &'static Language,
    /// The source that compiled, with any repairs.
    pub prepared: PreparedSource,
    pub build_kind: BuildKind,
    pub limits: Limits,
    tools: Toolchain,
    /// Whether the language's linker flags were used, and with them any fork server. False if the linker refused them.
    is_linked_as_asked: bool,
    /// When the compiler must stop. Set only for a candidate fix, which is built once and thrown away.
    trial_deadline: Option<Deadline>,
    is_confined: bool,
    /// How to start the worker for trials. Several threads start it, but its files must be written only once.
    trial_worker: OnceLock<Option<Launch>>,
    scratch: Scratch,
}

impl Build {
    /// Compiles `prepared`. On failure it tries again without the linker flags, with repairs to the source or in a
    /// fallback language, whichever the complaint calls for.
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
            if is_linked_as_asked && complaint::is_from_the_linker(&complaint) {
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
                // The complaint under a newer standard would only be a longer form of the first complaint.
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

    /// Builds the same source again, as another kind of build.
    pub fn rebuild_as(
        &self,
        build_kind: BuildKind,
        options: RunOptions,
    ) -> Result<Self, PrepareError> {
        Self::new(self.language, self.prepared.clone(), build_kind, options)
    }

    /// Builds `text`, an edited version of this source, for a trial. The inner error is the compiler's complaint.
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

    /// Works out the limits and creates the scratch folder, but compiles nothing.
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

    /// Writes the files and compiles them. Returns the compiler's complaint, or `None` on success.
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
            &[(language.compatibility_flags)(&self.tools.identity)],
        ]
        .concat();
        if self.trial_deadline.is_some() && language.is_c_like {
            // The complaint must name every edit that does not compile, and should be short.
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
        // A trial skips the syntax check of a script, since running the script reports the same errors.
        if self.trial_deadline.is_some() && self.tools.compiler == self.tools.runtime {
            compilation.write_files()?;
            return Ok(None);
        }
        compilation.run()
    }

    /// The text that identifies the compiler or runtime, including its version.
    pub(super) fn identity_of_tools(&self) -> &str {
        &self.tools.identity
    }

    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    /// How to start the program in a fresh process.
    pub fn cold(&self) -> Launch {
        self.launch(
            special_start(&self.tools.identity).unwrap_or(self.language.run),
            false,
        )
    }

    /// How to start a warm worker. `None` if the language has no worker on this system, the worker cannot be built, or
    /// the program could leave state behind in it.
    pub fn warm(&self) -> Option<Launch> {
        if !self.is_linked_as_asked || self.prepared.could_change_a_worker {
            return None;
        }
        self.with_helper(self.language.worker?).ok()
    }

    /// How to start the worker that runs candidate fixes. `None` if the language has none, or it cannot be built.
    pub fn trial_worker(&self) -> Option<Launch> {
        self.trial_worker
            .get_or_init(|| self.with_helper(self.language.trial?).ok())
            .clone()
    }

    /// Writes the helper's files, compiles them if they need it, and returns how to start the helper.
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
        Ok(self.launch(helper.run, true))
    }

    /// How to run `words` with the solution's runtime, environment and stack, and any sanitizer options or valgrind.
    fn launch(&self, words: CommandParts, is_warm: bool) -> Launch {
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

    /// How to run a compiler. Its temporary files go in the build's folder, so an interrupted run leaves none behind.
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

    /// Replaces the placeholders in `word`. `CommandParts` lists them.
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
