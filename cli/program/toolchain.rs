//! Finds a language's compiler and runtime on this machine, through an environment variable or on the `PATH`.
//! `languages` describes each [`Tool`], and `build` looks it up.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::environment;
use super::error::Obstacle;
use super::error::PrepareError;
use crate::process;
use crate::words::{Install, Message, Untestable, system_error};

/// How to find one compiler or interpreter.
#[derive(Clone, Copy)]
pub struct Tool {
    /// The names to look for on the `PATH`, in order of preference.
    names: &'static [&'static str],
    /// What the user is advised to install if the tool is missing or broken.
    install: Install,
    /// An environment variable that overrides the search. It holds a command or, if its name ends in `_HOME`, the
    /// folder above `bin/`.
    variable: Option<&'static str>,
    /// The arguments that make the tool print its version.
    identify: &'static [&'static str],
    /// Set if `identify` first prints the path of the real program, which is then used in place of any version
    /// manager's shim.
    prints_its_path: bool,
}

impl Tool {
    pub const fn new(names: &'static [&'static str], install: Install) -> Self {
        Self {
            names,
            install,
            variable: None,
            identify: &["--version"],
            prints_its_path: false,
        }
    }

    /// Lets the environment variable `variable` override the search.
    pub const fn or_variable(self, variable: &'static str) -> Self {
        Self {
            variable: Some(variable),
            ..self
        }
    }

    /// Sets the arguments that print the version, in place of `--version`.
    pub const fn identified_by(self, identify: &'static [&'static str]) -> Self {
        Self { identify, ..self }
    }

    /// Like `identified_by`, for arguments that print the tool's real path on the line before its version.
    pub const fn located_by(self, identify: &'static [&'static str]) -> Self {
        Self {
            identify,
            prints_its_path: true,
            ..self
        }
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The command that starts the first candidate. It is not run to check that it works.
    pub fn find(&self) -> Result<Vec<OsString>, PrepareError> {
        Ok(self.candidates()?.swap_remove(0))
    }

    /// The command that starts the first candidate that works, and the version text that it prints.
    ///
    /// A candidate may exist and not work: Windows has a `python` that only opens the Store.
    fn working(&self) -> Result<(Vec<OsString>, String), PrepareError> {
        let mut complaint = None;
        for mut words in self.candidates()? {
            let asked = words
                .iter()
                .cloned()
                .chain(self.identify.iter().map(Into::into))
                .collect();
            let said = match process::run_tool(&environment::for_tool(asked, Path::new("."))) {
                Ok(run) if run.succeeded() => {
                    let identity = run.stdout.text() + &run.stderr.text();
                    if let Some(real) = identity
                        .lines()
                        .next()
                        .filter(|_| self.prints_its_path)
                        .and_then(locate)
                    {
                        words[0] = real.into();
                    }
                    return Ok((words, identity));
                }
                Ok(run) => Message::quoting((run.stdout.text() + &run.stderr.text()).trim()),
                Err(error) => system_error(&error),
            };
            complaint.get_or_insert(
                Obstacle::new(Untestable::ToolBroken(
                    words[0].clone().into(),
                    self.install,
                ))
                .followed_by(said),
            );
        }
        Err(PrepareError::NotRun(
            complaint.expect("there is a candidate"),
        ))
    }

    /// The commands that may start the tool: the one in its variable if that is set, or else those on the `PATH`.
    /// Returns an error, never an empty list, if there are none.
    fn candidates(&self) -> Result<Vec<Vec<OsString>>, PrepareError> {
        let set = self
            .variable
            .and_then(|name| Some((name, env::var_os(name).filter(|value| !value.is_empty())?)));
        let Some((variable, value)) = set else {
            let found: Vec<_> = self
                .names
                .iter()
                .filter_map(locate)
                .map(|path| vec![path.into()])
                .collect();
            let missing = match self.variable {
                Some(variable) => {
                    Untestable::ToolMissingOrUnset(self.name(), self.install, variable)
                }
                None => Untestable::ToolMissing(self.name(), self.install),
            };
            return if found.is_empty() {
                Err(PrepareError::not_run(missing))
            } else {
                Ok(found)
            };
        };
        let mut words: Vec<OsString> = match value.to_str().and_then(shlex::split) {
            _ if variable.ends_with("_HOME") => {
                vec![Path::new(&value).join("bin").join(self.names[0]).into()]
            }
            Some(words) if !words.is_empty() && locate(&value).is_none() => {
                words.into_iter().map(Into::into).collect()
            }
            _ => vec![value.clone()],
        };
        words[0] = locate(&words[0]).map(Into::into).ok_or_else(|| {
            PrepareError::not_run(Untestable::WrongVariable(
                variable,
                value.into(),
                words[0].clone().into(),
                self.install,
            ))
        })?;
        Ok(vec![words])
    }
}

/// Finds `program` as a shell would. The path is absolute, since tools are started in the scratch folder.
pub fn locate(program: impl AsRef<std::ffi::OsStr>) -> Option<PathBuf> {
    std::path::absolute(which::which(program).ok()?).ok()
}

/// A language's tools, as found on this machine.
#[derive(Clone)]
pub struct Toolchain {
    pub compiler: Vec<OsString>,
    /// The command that starts the interpreter or virtual machine. Empty for native programs.
    pub runtime: Vec<OsString>,
    /// The tools' version text. It changes when the tools do, so it is part of the cache's key.
    pub identity: String,
}

impl Toolchain {
    /// Finds the tools, and runs the runtime to get its version, or the compiler if there is no runtime.
    pub fn find(compiler: Tool, runtime: Option<Tool>) -> Result<Self, PrepareError> {
        let Some(runtime) = runtime else {
            let (compiler, identity) = compiler.working()?;
            return Ok(Self {
                compiler,
                runtime: Vec::new(),
                identity,
            });
        };
        // An interpreter is its own compiler.
        let separate = (compiler.names != runtime.names)
            .then(|| compiler.find())
            .transpose()?;
        let (runtime, mut identity) = runtime.working()?;
        // A separate compiler takes seconds to print its version, so its file's path, size and date identify it.
        if let Some(real) = separate
            .as_ref()
            .and_then(|words| std::fs::canonicalize(&words[0]).ok())
        {
            let stamp = real
                .metadata()
                .ok()
                .map(|file| (file.len(), file.modified().ok()));
            identity += &format!("\n{real:?} {stamp:?}");
        }
        Ok(Self {
            compiler: separate.unwrap_or_else(|| runtime.clone()),
            runtime,
            identity,
        })
    }
}
