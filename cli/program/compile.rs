//! Runs a compiler once, or takes its result from the cache. `build` uses this for solutions and for helpers.

use std::fs;

use super::cache::CachedBuild;
use super::error::PrepareError;
use crate::process::{self, End, Launch};
use crate::text::pattern;
use crate::words::Untestable;

/// One run of a compiler, and the files that it compiles.
pub struct Compilation<'a> {
    pub compiler: Launch,
    /// Identifies the compiler, so that the cache is not used after the compiler has changed.
    pub identity: &'a str,
    /// Each file's name and text.
    pub files: Vec<(&'a str, &'a str)>,
    /// The name of the subfolder to which the compiler writes its output.
    pub out: &'a str,
    pub may_use_cache: bool,
}

impl Compilation<'_> {
    /// Writes the files into the compiler's working folder.
    pub fn write_files(&self) -> std::io::Result<()> {
        for (name, text) in &self.files {
            let path = self.compiler.folder.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, text)?;
        }
        Ok(())
    }

    /// Writes the files and compiles them. Returns the compiler's complaint, or `None` on success.
    pub fn run(self) -> Result<Option<String>, PrepareError> {
        self.write_files()?;
        let out = self.compiler.folder.join(self.out);
        fs::create_dir_all(&out)?;

        // A file that is included by its absolute path could change unnoticed, so such a build is not cached.
        let reaches_out = |text| pattern!(r#"include\w*\s*(!\s*\(\s*)?["<](/|\w:)"#).is_match(text);
        let texts = self
            .files
            .iter()
            .flat_map(|&(name, text)| [name, text])
            .chain([self.identity]);
        let inputs = texts.map(str::as_bytes).chain(
            self.compiler
                .words
                .iter()
                .map(|word| word.as_encoded_bytes()),
        );
        let cached = CachedBuild::for_inputs(inputs).filter(|_| {
            self.may_use_cache && !self.files.iter().any(|(_, text)| reaches_out(text))
        });
        if cached
            .as_ref()
            .is_some_and(|cached| cached.restore(&out).is_ok())
        {
            log::info!("from the cache: {}", self.compiler);
            return Ok(None);
        }
        let run = process::run_tool(&self.compiler)?;
        match run.end {
            End::Exited(0) => {
                // A cache that cannot be written costs only time.
                let _ = cached.map(|cached| cached.store(&out));
                Ok(None)
            }
            End::Exited(_) => Ok(Some(run.stderr.text() + &run.stdout.text())),
            end => Err(PrepareError::not_run(Untestable::CompilerStopped(
                end.to_message(),
            ))),
        }
    }
}
