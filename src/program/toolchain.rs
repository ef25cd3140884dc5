//! Finds compilers and interpreters.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Trouble;
use super::process::{self, Launch};

#[derive(Clone, Copy)]
pub struct Tool {
    names: &'static [&'static str],
    install: &'static str,
    /// Holds a command, or the folder above `bin/` if its name ends in `_HOME`.
    variable: Option<&'static str>,
    identify: &'static [&'static str],
    /// The first line of the identity is the real program, behind any version manager's shim.
    prints_its_path: bool,
}

impl Tool {
    pub const fn new(names: &'static [&'static str], install: &'static str) -> Self {
        Self { names, install, variable: None, identify: &["--version"], prints_its_path: false }
    }

    pub const fn or_variable(self, variable: &'static str) -> Self {
        Self { variable: Some(variable), ..self }
    }

    pub const fn identified_by(self, identify: &'static [&'static str]) -> Self {
        Self { identify, ..self }
    }

    pub const fn located_by(self, identify: &'static [&'static str]) -> Self {
        Self { identify, prints_its_path: true, ..self }
    }

    /// The words that start the tool.
    fn find(&self) -> Result<Vec<OsString>, Trouble> {
        let set =
            self.variable.and_then(|name| Some((name, env::var_os(name).filter(|value| !value.is_empty())?)));
        let Some((variable, value)) = set else {
            let found = self.names.iter().find_map(locate);
            let or_set = self.variable.map(|name| format!(", or set {name}")).unwrap_or_default();
            let missing = || {
                Trouble::NotRun(format!("{} was not found: install {}{or_set}", self.names[0], self.install))
            };
            return Ok(vec![found.ok_or_else(missing)?.into()]);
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
            let (value, program) = (value.display(), words[0].display());
            Trouble::NotRun(format!(
                "{variable} is {value}, but {program} was not found: install {}, or correct {variable}",
                self.install
            ))
        })?;
        Ok(words)
    }
}

/// Absolute, since tools are started in the scratch folder.
pub fn locate(program: impl AsRef<std::ffi::OsStr>) -> Option<PathBuf> {
    std::path::absolute(which::which(program).ok()?).ok()
}

/// A language's tools, as found on this machine.
pub struct Toolchain {
    pub compiler: Vec<OsString>,
    /// Empty for native programs.
    pub runtime: Vec<OsString>,
    /// Changes when the tools do.
    pub identity: String,
}

impl Toolchain {
    pub fn find(compiler: Tool, runtime: Option<Tool>) -> Result<Self, Trouble> {
        let (compiler_words, main) = (compiler.find()?, runtime.unwrap_or(compiler));
        let mut words = main.find()?;
        let asked = words.iter().cloned().chain(main.identify.iter().map(Into::into)).collect();
        let run = process::run_tool(&Launch::new(asked, Path::new(".")))?;
        let identity = run.stdout.text() + &run.stderr.text();
        if !run.succeeded() {
            let (program, said) = (words[0].display(), identity.trim());
            return Err(Trouble::NotRun(format!(
                "{program} does not work: install {}\n{said}",
                main.install
            )));
        }
        if let Some(real) = identity.lines().next().filter(|_| main.prints_its_path).and_then(locate) {
            words[0] = real.into();
        }
        Ok(Self {
            compiler: compiler_words,
            runtime: if runtime.is_some() { words } else { Vec::new() },
            identity,
        })
    }
}
