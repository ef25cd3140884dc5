//! From a draft to the commands that run it, in a scratch folder.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::cache::Entry;
use super::prepare::Draft;
use super::process::{self, End, Launch};
use super::toolchain::Toolchain;
use super::{Limits, Trouble, pattern, sanitizer, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    AsTheJudge,
    Sanitized,
    /// Shows whether the compiler works now.
    Uncached,
}

pub struct Build {
    /// The draft that compiled, repairs included.
    pub draft: Draft,
    pub cold: Launch,
    pub warm: Option<Launch>,
    _scratch: TempDir,
}

impl Build {
    pub fn new(mut draft: Draft, flavour: Flavour, limits: Limits) -> Result<Self, Trouble> {
        let mut quick_start = flavour == Flavour::AsTheJudge;
        let mut tools = Toolchain::find(draft.language.compiler, draft.language.runtime)?;
        loop {
            let language = draft.language;
            let scratch =
                tempfile::Builder::new().prefix("snakediff-").tempdir().map_err(Trouble::no_scratch)?;
            let folder = &std::path::absolute(scratch.path())?;
            let command = |tool: &[OsString], words: &[&str]| {
                let words = words.iter().map(|word| filled_in(word, &draft, folder, limits));
                as_on_the_judge(Launch::new(tool.iter().cloned().chain(words).collect(), folder))
            };

            let build = language.sanitize.filter(|_| flavour == Flavour::Sanitized).unwrap_or(language.build);
            let extra = if quick_start { language.quick_start } else { &[] };
            let compiler = command(&tools.compiler, &[build, extra].concat());
            let Some(complaint) = compile(&draft, &compiler, &tools.identity, flavour)? else {
                let runner = |words, warm| {
                    let launch = Launch { stack: Some(limits.stack()), ..command(&tools.runtime, words) };
                    if flavour == Flavour::Sanitized { sanitizer::configured(launch, warm) } else { launch }
                };
                let has_worker = quick_start || flavour == Flavour::Sanitized;
                let (cold, warm) = (
                    runner(language.run, false),
                    language.worker.filter(|_| has_worker).map(|(_, words)| runner(words, true)),
                );
                return Ok(Self { draft, cold, warm, _scratch: scratch });
            };

            if !extra.is_empty() && pattern!(r"\bld\b|linker|fork_server").is_match(&complaint) {
                quick_start = false;
            } else if !draft.repair(&complaint) {
                let complaint = complaint
                    .replace(&format!("{}/", folder.display()), "")
                    .replace(&draft.source.name, &draft.shown_name());
                return Err(Trouble::Compile { message: text::excerpt(&complaint), notes: draft.notes });
            } else if draft.language.name != language.name {
                tools = Toolchain::find(draft.language.compiler, draft.language.runtime)?;
            }
        }
    }
}

fn filled_in(word: &str, draft: &Draft, folder: &Path, limits: Limits) -> OsString {
    // The JVM does not start with a heap smaller than its young generation.
    let megabytes = (limits.memory >> 20).max(32).to_string();
    let word = word
        .replace("{source}", &draft.source.name)
        .replace("{entry}", &draft.entry)
        .replace("{megabytes}", &megabytes);
    match word.strip_prefix("{build}") {
        Some(rest) => [folder.as_os_str(), OsStr::new(rest)].into_iter().collect(),
        None => word.into(),
    }
}

/// Takes the user's locale and settings, some of which slow every start, out of the way.
fn as_on_the_judge(mut launch: Launch) -> Launch {
    let unset = [
        "PYTHONUNBUFFERED",
        "PYTHONINSPECT",
        "PYTHONIOENCODING",
        "JAVA_TOOL_OPTIONS",
        "_JAVA_OPTIONS",
        "NODE_OPTIONS",
        "NODE_EXTRA_CA_CERTS",
        "FORCE_COLOR",
        "RUST_BACKTRACE",
        "LANGUAGE",
    ];
    launch.environment.extend(unset.map(|name| (name, None)));
    let set = [("LC_ALL", "C.UTF-8"), ("PYTHONUTF8", "1"), ("PYTHONDONTWRITEBYTECODE", "1")];
    launch.environment.extend(set.map(|(name, value)| (name, Some(value.into()))));
    launch.environment.push(("TMPDIR", Some(launch.folder.clone().into())));
    launch
}

/// Returns what the compiler has against the draft, if anything.
fn compile(
    draft: &Draft,
    compiler: &Launch,
    identity: &str,
    flavour: Flavour,
) -> Result<Option<String>, Trouble> {
    let worker = draft.language.worker.map(|(worker, _)| [worker.file, worker.source]);
    let files: Vec<[&str; 2]> = draft.files().map(|file| [&*file.name, &*file.text]).chain(worker).collect();
    for [name, text] in &files {
        fs::write(compiler.folder.join(name), text)?;
    }
    let out = compiler.folder.join("out");
    fs::create_dir(&out)?;

    // A file included by its absolute path could change behind the cache's back.
    let self_contained = !pattern!(r#"include\w*\s*(!\s*\(\s*)?["<]/"#).is_match(&draft.source.text);
    let inputs = files.iter().flatten().chain([&identity]).map(|text| text.as_bytes());
    let entry = Entry::for_inputs(inputs.chain(compiler.words.iter().map(|word| word.as_encoded_bytes())))
        .filter(|_| self_contained && flavour != Flavour::Uncached);
    if entry.as_ref().is_some_and(|entry| entry.restore(&out).is_ok()) {
        return Ok(None);
    }
    let run = process::run_tool(compiler)?;
    match run.end {
        End::Exited(0) => {
            // A cache that cannot be written costs only time.
            let _ = entry.map(|entry| entry.store(&out));
            Ok(None)
        }
        End::Exited(_) => Ok(Some(run.stderr.text() + &run.stdout.text())),
        end => Err(Trouble::NotRun(format!("the compiler did not finish: {end}"))),
    }
}
