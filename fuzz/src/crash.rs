//! What a fuzz target says when it fails: the reason, and the commands that take it further.

use std::fmt::Display;

use snakediff::internal::{CHECKOUT_COMMAND, panics};

/// Crashes if `check` fails or panics. `flags` make `repro` run the same check on `bytes`.
pub fn must_hold<E: Display>(bytes: &[u8], flags: &str, check: impl FnOnce() -> Result<(), E>) {
    let reason = match panics::catch(check) {
        Ok(Ok(())) => return,
        Ok(Err(failure)) => failure.to_string(),
        Err(panic) => panic.words().to_string(),
    };
    let arguments = format!("--bytes {flags} {}", quoted(&artifact_path(bytes)));
    eprintln!("\n{reason}\nReplay: {CHECKOUT_COMMAND} repro {arguments}");
    match flags {
        // The reader's input need not be a case.
        "--target parse" => {}
        // A mistake is wrong on purpose, so its case is no regression test.
        _ if flags.starts_with("--mistake") => {
            eprintln!("Shrink: {CHECKOUT_COMMAND} shrink {arguments}")
        }
        _ => {
            let regressions = quoted(concat!(env!("CARGO_MANIFEST_DIR"), "/../reference/cases"));
            eprintln!("Shrink: {CHECKOUT_COMMAND} shrink {arguments} --out {regressions}");
        }
    }
    // This skips the panic hook, whose backtrace would only bury the reason.
    std::panic::resume_unwind(Box::new(()))
}

/// The file that this fuzzer was given to run, or else the one it is about to write.
fn artifact_path(bytes: &[u8]) -> String {
    let arguments: Vec<String> = std::env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    let flag = |name: &str| {
        arguments
            .iter()
            .rev()
            .find_map(|word| word.strip_prefix(name))
    };
    let holds_the_bytes =
        |word: &&String| std::fs::read(word).is_ok_and(|content| content == bytes);
    if let Some(given) = arguments.iter().find(holds_the_bytes) {
        return given.clone();
    }
    if let Some(exact) = flag("-exact_artifact_path=") {
        return exact.into();
    }
    let prefix = flag("-artifact_prefix=").unwrap_or_default();
    format!("{prefix}crash-{}", sha1_smol::Sha1::from(bytes).digest())
}

fn quoted(path: &str) -> String {
    shlex::try_quote(path).map_or_else(|_| path.into(), Into::into)
}
