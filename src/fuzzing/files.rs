//! How libFuzzer and cargo-fuzz name their files.

use std::path::Path;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
    Differential,
    Metamorphic,
    Parse,
    Shrink,
    Planted,
}

impl Target {
    pub fn of_folder(file: &Path) -> Option<Self> {
        Self::from_str(folders(file).first()?, false).ok()
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// The names of the two folders above a file, the nearer first.
fn folders(file: &Path) -> Vec<String> {
    let file = std::path::absolute(file).unwrap_or_default();
    file.iter().rev().skip(1).take(2).map(|name| name.to_string_lossy().into_owned()).collect()
}

/// Goes by name and place alone, so that a mistyped text case is never taken for bytes.
pub fn is_fuzzer_file(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let kinds = ["crash-", "leak-", "timeout-", "oom-", "slow-unit-", "minimized-from-", ""];
    let is_hash = |text: &str| text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_named_by_fuzzer = kinds.iter().any(|kind| name.strip_prefix(kind).is_some_and(is_hash));
    let is_store = |folder: &String| ["artifacts", "corpus"].contains(&folder.as_str());
    let is_stored = folders(file).get(usize::from(Target::of_folder(file).is_some())).is_some_and(is_store);
    is_named_by_fuzzer
        || is_stored && !file.extension().is_some_and(|extension| extension == "in" || extension == "txt")
}

/// The file that this fuzzer was given to run, or else the one it is about to write.
pub fn artifact_path(bytes: &[u8]) -> String {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let flag = |name: &str| arguments.iter().rev().find_map(|word| word.strip_prefix(name));
    let given = arguments.iter().find(|word| std::fs::read(word).is_ok_and(|content| content == bytes));
    let path = given.map(String::as_str).or(flag("-exact_artifact_path=")).map_or_else(
        || {
            format!(
                "{}crash-{}",
                flag("-artifact_prefix=").unwrap_or_default(),
                sha1_smol::Sha1::from(bytes).digest()
            )
        },
        str::to_owned,
    );
    shlex::try_quote(&path).map_or_else(|_| path.clone(), Into::into)
}
